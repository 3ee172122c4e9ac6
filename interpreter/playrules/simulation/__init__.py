"""Many games between bots, summed up as they are played."""

from playrules.simulation.entry_points import compare, simulate

__all__ = ["compare", "simulate"]
