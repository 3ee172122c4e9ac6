"""Many games between bots, summed up as they are played."""

from playrules.simulation.runner import simulate

__all__ = ["simulate"]
