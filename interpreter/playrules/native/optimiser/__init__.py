"""Simplifies expressions before any C is written."""
