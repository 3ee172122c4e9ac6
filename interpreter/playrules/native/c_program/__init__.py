"""Writes blocks, menus, bots and tables as C. Start at `translation`."""
