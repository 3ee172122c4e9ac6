"""The server's side of the rule editor."""
