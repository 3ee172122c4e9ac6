"""Finds what a seat may not know, from the rules alone. Start at `dataflow`."""
