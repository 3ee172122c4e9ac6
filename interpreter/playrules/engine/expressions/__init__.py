"""Evaluates expressions, as closures."""
