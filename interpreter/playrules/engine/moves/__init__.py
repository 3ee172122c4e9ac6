"""Which moves are legal, and their text."""
