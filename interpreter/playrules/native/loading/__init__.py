"""Builds, caches and loads the generated C."""
