"""All that a search is given, which is nothing of the real state but what its seat knows."""

from typing import NamedTuple

from playrules._forgetting import forget_held_secrets
from playrules.bots.search.horizon import Horizon, Yardstick
from playrules.checker.holding import Holding
from playrules.engine.knowledge.history import History
from playrules.engine.knowledge.memory import Memory
from playrules.engine.knowledge.sampling import Beliefs, NoWorld, sample
from playrules.engine.moves.legal import Menu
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


class Guess(NamedTuple):
    world: Core
    holds_secrets: bool  # in its running rules, where dealing another world from it leaves them as they are


def guess(holding: Holding, menu: Menu, history: History, seed: int) -> Guess:
    program, seat = menu.program, menu.seat
    world = sample(program, menu.core, history.memory(seat), seat, seed)
    world.waiting = (seat, *[other for other in world.asked if other != seat])
    return Guess(world, forget_held_secrets(holding, menu.evaluator, world, history, seat, seed))


def tenable(program: Program, world: Core, memory: Memory, beliefs: Beliefs) -> Beliefs:
    """Beliefs can be wrong, and are dropped if no world fits them all."""
    try:
        if beliefs:
            sample(program, world, memory, world.waiting[0], 0, beliefs)
    except NoWorld:
        return {}
    return beliefs
