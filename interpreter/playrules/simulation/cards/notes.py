"""Notes what each seat of an interpreted game is offered and takes, as native/runtime/uptake.c does."""

from array import array
from collections import Counter
from collections.abc import Iterator

from playrules.engine.ledger import Column
from playrules.engine.moves.legal import Menu, Stretch
from playrules.engine.state.core import Choice
from playrules.engine.uptake import WHOLE, Note, Rows, has_kinds, parts_with_kinds
from playrules.program.instructions import Action
from playrules.program.types import CARD, KIND, Type, Value
from playrules.program.visibility import sees


class Notebook:
    """For a run of games."""

    def __init__(self, rows: Rows, games: int) -> None:
        self.words: Column = array("q", [0]) * (games * rows.game_words)
        self._rows = rows
        self._picks: dict[Action, list[int]] = {}

    def clear(self, entry: int) -> None:
        size = self._rows.game_words
        self.words[entry * size : (entry + 1) * size] = array("q", [0]) * size

    def note(self, entry: int, menu: Menu, choice: Choice, decisions: int) -> None:
        if len(menu) < 2:
            return
        moves, taken = Counter[int](), self._rows_of(menu, choice)
        for offer in menu.entries:
            for row in self._rows_of(menu, offer):
                moves[row] += len(offer.numbers) if isinstance(offer, Stretch) else 1
        for row, count in moves.items():
            start, chance = self._rows.place(entry, menu.seat, row), count * WHOLE // len(menu)
            place = slice(start, start + len(Note._fields))
            old = Note(*self.words[place])
            is_deciding = not old.taken and old.chance < WHOLE
            new = Note(
                offered=old.offered + 1,
                taken=old.taken + (row in taken),
                chance=old.chance + chance,
                eagerness=old.eagerness + is_deciding * ((row in taken) * WHOLE - chance),
                first_offer=old.first_offer if old.offered else decisions,
            )
            self.words[place] = array("q", new)

    def _rows_of(self, menu: Menu, move: Choice | Stretch) -> set[int]:
        action = move.action
        if action not in self._picks:
            self._picks[action] = [place for place, pick in enumerate(action.picks) if has_kinds(pick.type)]
        row = self._rows.of_action[action.name]
        picked = (self._kinds(menu, action.picks[at].type, move.values[at]) for at in self._picks[action])
        return {row, *(row + 1 + kind for kinds in picked for kind in kinds)}

    def _kinds(self, menu: Menu, type_: Type, value: Value) -> Iterator[int]:
        if value is None:
            return
        if type_ == KIND:
            yield value
        elif type_ == CARD:
            # To pick a card unseen is not to choose its kind.
            if sees(menu.program, menu.core, menu.seat, value):
                yield self._rows.kind_of[value]
        elif type_.kind == "list":
            for item in value:
                yield from self._kinds(menu, type_.element, item)
        else:
            for place in parts_with_kinds(type_):
                yield from self._kinds(menu, type_.parts[place], value[place])
