"""A game in progress as plain data, with its chance and its events."""
