"""All that a search is given, which is nothing of the real state but what its seat knows."""

from typing import NamedTuple

from playrules._forgetting import forget_held_secrets
from playrules.bots.outlook import Horizon, Yardstick
from playrules.checker.holding import Holding
from playrules.engine.core import Core
from playrules.engine.history import History
from playrules.engine.memory import Memory
from playrules.engine.menu import Menu
from playrules.engine.sampling import Hunches, NoWorld, sample
from playrules.program.model import Program


class Position(NamedTuple):
    world: Core  # one guess at the game, with the searching seat first in `waiting`
    memory: Memory
    hunches: Hunches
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


def tenable(program: Program, world: Core, memory: Memory, hunches: Hunches) -> Hunches:
    """Hunches can be wrong, and are dropped if no world fits them all."""
    try:
        if hunches:
            sample(program, world, memory, world.waiting[0], 0, hunches)
    except NoWorld:
        return {}
    return hunches
