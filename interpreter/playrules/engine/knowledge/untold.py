"""Forgets which card a running action picked from a hand, where a seat knows the hand but not the pick."""

from playrules.engine.knowledge.history import History
from playrules.engine.state.core import Core
from playrules.engine.state.events import Chose
from playrules.engine.text.values import map_pieces, pieces_in
from playrules.program.model import Program
from playrules.program.visibility import follows_order, sees


def forget_untold_picks(program: Program, world: Core, history: History, seat: int) -> None:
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
        action = frame.block.action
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
