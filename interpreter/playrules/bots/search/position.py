"""All that a search is given, which is nothing of the real state but what its seat knows."""

from typing import NamedTuple

from playrules.bots.search.horizon import Horizon, Yardstick
from playrules.engine.knowledge.memory import Memory
from playrules.engine.knowledge.sampling import Beliefs, NoWorld, sample
from playrules.engine.state.core import Core
from playrules.program.model import Program


class Position(NamedTuple):
    world: Core  # one guess at the game, with the searching seat first in `waiting`
    memory: Memory
    beliefs: Beliefs
    yardstick: Yardstick
    horizon: Horizon
    playouts: int
    seed: int


def tenable(program: Program, world: Core, memory: Memory, beliefs: Beliefs) -> Beliefs:
    """Beliefs can be wrong, and are dropped if no world fits them all."""
    try:
        if beliefs:
            sample(program, world, memory, world.waiting[0], 0, beliefs)
    except NoWorld:
        return {}
    return beliefs
