"""Runs instructions, and records what each seat could see happen."""
