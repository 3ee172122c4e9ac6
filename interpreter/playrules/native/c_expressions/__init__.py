"""Writes expressions as C."""
