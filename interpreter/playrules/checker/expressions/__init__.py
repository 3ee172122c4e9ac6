"""Resolves names and gives expressions their types."""
