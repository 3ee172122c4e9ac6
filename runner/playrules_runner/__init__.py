"""What people touch: the command line and the terminal table. It uses only the public API of playrules."""
