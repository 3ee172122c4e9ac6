"""The front ends: the commands, the terminal and browser tables, and the language server."""
