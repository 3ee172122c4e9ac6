"""Many games between bots, summed up as they are played."""
