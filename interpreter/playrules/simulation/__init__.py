"""Many games between bots, summed up as they are played."""

from playrules.simulation.runner import compare, simulate

__all__ = ["compare", "simulate"]
