"""Works out what a move that `discloses` says of a hand, by playing it again with other cards there."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from playrules._errors import PlayError, SetupError
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.flow.machine import Machine
from playrules.engine.flow.recorder import Recorder
from playrules.engine.knowledge.history import Disclosure
from playrules.engine.knowledge.memory import Memory
from playrules.engine.knowledge.redraw import Guess
from playrules.engine.knowledge.sampling import unknown_cards
from playrules.engine.moves.legal import Menu
from playrules.engine.state import events
from playrules.engine.state.chance import derive
from playrules.engine.state.core import Core
from playrules.program.visibility import follows_order

_GUESSES = 30
# A card can misfit one world by chance, so it is ruled out only if it misfits several.
_WORLDS = 4
_STAND_INS = 3

Seen = tuple[events.Event, ...]


class Finding(NamedTuple):
    """About the unknown cards in a hand, just before the move. The sets are of designs."""

    cards: int
    none_of: frozenset[int]
    one_of: frozenset[int]  # empty if nothing is known


def shown_cards(observation: events.Event) -> Iterator[tuple[int | None, events.Spot]]:
    """The design of each card that moved or came into sight, if it was seen, and where it lay."""
    if isinstance(observation, events.Moved):
        yield from ((piece.look, origin) for piece, origin, _ in observation.transfers if piece.die is None)
    elif isinstance(observation, events.Sighted):
        yield from ((p.look, at) for p, at in observation.pieces if p.die is None and p.look is not None)


def _swapped(world: Core, one: int, other: int) -> Core:
    twin, swaps = world.copy(), {one: other, other: one}
    for zone in {world.where[one], world.where[other]}:
        twin.zones[zone] = tuple([swaps.get(card, card) for card in world.zones[zone]])
    for column in (twin.where, twin.facing):
        column[one], column[other] = column[other], column[one]
    return twin


class _World(NamedTuple):
    core: Core
    loose: list[int]  # the unknown cards that the move did not show


class Inference:
    """`memory` is the seat's before the move, and `seen` is what it observed of the move."""

    def __init__(self, evaluator: Evaluator, move: Disclosure, seat: int, memory: Memory, seen: Seen) -> None:
        self._evaluator, self._program = evaluator, evaluator.program
        self._move, self._seat, self._memory, self._seen = move, seat, memory, seen

    def findings(self) -> dict[int, Finding]:
        guesses = (self._guess(derive(self._move.core.decisions, number)) for number in range(_GUESSES))
        worlds = list(islice((world for world in guesses if self._fits(world.core)), _WORLDS))
        if len(worlds) < _WORLDS:
            return {}
        core, loose = worlds[0]
        zones = sorted({core.where[card] for card in loose})
        hands = [zone for zone in zones if not follows_order(self._program, self._seat, zone)]
        return {hand: self._finding(worlds, hand) for hand in hands}

    def _guess(self, seed: int) -> _World:
        """A world from before the move, with the cards that it was to show already in their places."""
        program, designs = self._program, self._program.design_of
        core = Guess(self._evaluator, self._move.core, self._memory, self._seat, seed).world
        unknown, _ = unknown_cards(program, core, self._memory.copy(), self._seat)
        loose = [card for cards in unknown.values() for card in cards]
        for design, (zone, place) in (shown for event in self._seen for shown in shown_cards(event)):
            card = next((card for card in loose if designs[card] == design), None)
            there = core.zones[zone] if place is None else core.zones[zone][place : place + 1]
            gap = card if card in there else next((other for other in there if other in loose), None)
            if card is not None and gap is not None:
                core = _swapped(core, card, gap)
                loose.remove(card)
        return _World(core, loose)

    def _fits(self, world: Core) -> bool:
        program, core, (_, mover, choice, *_) = self._program, world.copy(), self._move
        recorder = Recorder(program)
        try:
            if mover != self._seat and choice not in iter(Menu(self._evaluator, core, mover)):
                return False
            Machine(self._evaluator, core, recorder).choose(mover, choice)
        except (PlayError, SetupError):
            return False
        return self._seen == tuple([events.observed(program, event, self._seat) for event in recorder.events])

    def _finding(self, worlds: list[_World], hand: int) -> Finding:
        designs, one_of = self._program.design_of, frozenset[int]()
        suspects = {designs[card] for card in worlds[0].loose}
        for number, (core, loose) in enumerate(worlds):
            held = [card for card in loose if core.where[card] == hand]
            outside = {designs[card]: card for card in loose if core.where[card] != hand}
            spare = None
            for card in held:
                stand_ins = islice(outside.values(), _STAND_INS)
                if any(self._fits(_swapped(core, card, other)) for other in stand_ins):
                    spare = card
                    if number > 1 or one_of:
                        break
                elif not one_of:
                    alike = {designs[card], *self._fitting(core, card, outside)}
                    one_of = frozenset(alike if 2 * len(alike) < len(outside) else ())
            if spare is None:
                suspects.clear()
                break
            suspects -= {designs[card] for card in held}
            suspects -= self._fitting(core, spare, {d: card for d, card in outside.items() if d in suspects})
            if not suspects and (number or one_of):
                break
        return Finding(len(held), frozenset(suspects), one_of)

    def _fitting(self, core: Core, card: int, stand_ins: dict[int, int]) -> set[int]:
        return {design for design, other in stand_ins.items() if self._fits(_swapped(core, card, other))}
