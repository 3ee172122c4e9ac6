"""All that a search is given, which is nothing of the real state but what its seat knows."""

from typing import NamedTuple

from playrules.bots.forgetting import forget_held_secrets
from playrules.bots.outlook import Horizon, Yardstick
from playrules.checker.holding import Holding
from playrules.engine.chance import derive
from playrules.engine.core import Core
from playrules.engine.events import Chose
from playrules.engine.history import History
from playrules.engine.memory import Memory
from playrules.engine.menu import Menu
from playrules.engine.sampling import Hunches, NoWorld, sample
from playrules.engine.sight import follows_order, sees
from playrules.engine.wording import map_pieces, pieces_in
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
    _forget_picks(program, world, history, seat)
    return Guess(world, forget_held_secrets(holding, menu.evaluator, world, seat, derive(seed, 2)))


def tenable(program: Program, world: Core, memory: Memory, hunches: Hunches) -> Hunches:
    """Hunches can be wrong, and are dropped if no world fits them all."""
    try:
        if hunches:
            sample(program, world, memory, world.waiting[0], 0, hunches)
    except NoWorld:
        return {}
    return hunches


def _forget_picks(program: Program, world: Core, history: History, seat: int) -> None:
    """A sample keeps a card that the seat knows to be in a hand, and so would keep its being picked there."""
    untold = _untold_picks(program, world, history, seat)
    # The sample has shuffled these hands, so their first cards are a random few.
    hands = {world.where[card]: iter(world.zones[world.where[card]]) for card in untold}
    instead = {card: next(hands[world.where[card]]) for card in untold}
    for frame in world.frames if instead else ():
        frame.slots = [
            map_pieces(slot.type, value, ("card",), lambda card: instead.get(card, card))
            for slot, value in zip(frame.block.slots, frame.slots, strict=True)
        ]


def _untold_picks(program: Program, world: Core, history: History, seat: int) -> list[int]:
    """The cards in other hands that a running action picked, and that the seat did not hear named."""
    untold: list[int] = []
    for frame in world.frames:
        action = getattr(frame.block.code[0], "action", None)
        hidden = [
            card
            for pick in (action.picks if action else ())
            for card in pieces_in(pick.type, frame.slots[pick.slot])
            if 0 <= card < program.card_count
            and not sees(program, world, seat, card)
            and not follows_order(program, seat, world.where[card])
        ]
        if action and hidden and frame.pc:
            heard = _words_heard(history, seat, frame.slots[0], action.name)
            untold += [card for card in hidden if program.move_word(program.design(card)) not in heard]
    return list(dict.fromkeys(untold))


def _words_heard(history: History, seat: int, chooser: int, action: str) -> list[str]:
    for event in reversed(history.observations(seat)):
        if isinstance(event, Chose) and (event.seat, event.action) == (chooser, action):
            return [word.text for word in event.words]
    return []
