"""Runs a Program: state, moves, combos, chance and observations."""
