"""A game in progress as plain data, with its chance and what each seat sees of it."""
