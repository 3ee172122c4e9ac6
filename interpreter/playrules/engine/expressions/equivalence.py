"""Which pieces are alike for the purpose of a move, and subsets that count look-alikes once."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations

from playrules.engine.state.core import Core
from playrules.program.model import Program
from playrules.program.types import Value
from playrules.program.visibility import seats_seeing

Pieces = tuple[int, ...]


def _sortable(value: Value) -> tuple[Value, ...]:
    if isinstance(value, tuple):
        return (len(value), *map(_sortable, value))
    return () if value is None else (value,)


def kin(program: Program, core: Core, piece: int) -> tuple[object, ...]:
    """Equal for pieces that no rule of the move could tell apart. It sorts in deck order."""
    look = program.kin_of[piece] if piece < program.card_count else core.faces[piece]
    plain = (look, core.where[piece], program.kin_of[piece])
    if program.telling_cells and piece < program.card_count:
        return (*plain, *[_sortable(core.cells[base + piece]) for base in program.telling_cells])
    return plain


def spending_order(core: Core, piece: int) -> tuple[bool, int]:
    """A card that everyone has seen goes first, then the longest held. Suit order would leak."""
    return not core.shown[piece], core.zones[core.where[piece]].index(piece)


def families(program: Program, core: Core, pieces: Sequence[int]) -> list[Pieces]:
    """Groups of look-alikes in deck order, each in spending order. Those that nobody sees go by place."""
    groups: dict[tuple[object, ...], list[int]] = {}
    for piece in sorted(pieces, key=lambda piece: spending_order(core, piece)):
        # A face-down card is picked by its place, so it is like no other.
        zone = program.zones[core.where[piece]]
        place = piece if core.facing[piece] or zone.is_on_table else -1
        key: tuple[object, ...] = (0, kin(program, core, piece), place)
        if place >= 0 and program.version > 1 and (zone.outward or not seats_seeing(program, core, piece)):
            key = (1, core.where[piece], core.zones[core.where[piece]].index(piece))
        groups.setdefault(key, []).append(piece)
    return [tuple(groups[key]) for key in sorted(groups)]


def count_subsets(groups: Sequence[Pieces], size: int) -> int:
    ways = [1] + [0] * size
    for group in groups:
        ways = [sum(ways[max(0, total - len(group)) : total + 1]) for total in range(size + 1)]
    return ways[size]


def subsets(groups: Sequence[Pieces], size: int) -> Iterator[Pieces]:
    """Each way to take `size` pieces, taking from the front of each group."""
    if size <= 0:
        return iter([()] if size == 0 else [])
    pieces = tuple(chain.from_iterable(groups))
    if len(pieces) == len(groups):
        return combinations(pieces, size)
    return _subsets_of_alike(groups, size, len(pieces))


def _subsets_of_alike(groups: Sequence[Pieces], size: int, after: int) -> Iterator[Pieces]:
    for position, group in enumerate(groups):
        if after < size:
            return
        after -= len(group)
        for taken in range(min(size, len(group)), max(size - after, 1) - 1, -1):
            if taken == size:
                yield group[:taken]
            else:
                for rest in _subsets_of_alike(groups[position + 1 :], size - taken, after):
                    yield group[:taken] + rest
