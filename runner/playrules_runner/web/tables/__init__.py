"""Tables in play: their games, their storage, their bots and their connections."""
