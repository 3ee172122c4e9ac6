"""Compiles a Program to C, for playouts and search."""
