"""Reads the sections that declare things: seats, decks, zones, variables, combos and scoring."""
