"""Plays a file's games, to find faults, games that never end, and rules that never apply."""
