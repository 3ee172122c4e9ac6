"""The table in the terminal. It draws whatever a view holds, and knows no game."""
