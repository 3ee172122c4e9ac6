"""The ways of setting up a game that `check` tries."""

from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from typing import NamedTuple

from playrules._game import Game
from playrules._limits import LARGEST_INT
from playrules.authoring.dump import written
from playrules.program.model import Option

_EVERY_NUMBER = 16  # A range of no more than this many is tried whole.
_MOST_PAIRS = 2_000


class Change(NamedTuple):
    """One difference from the default, as its flag gives it."""

    flag: str
    name: str
    value: int | bool | str | None = None
    is_number: bool = False  # from an option's range, where a game may rightly be very long
    is_paired: bool = True

    @property
    def words(self) -> list[str]:
        if self.flag == "--set":
            return [self.flag, f"{self.name}={written(self.value)}"]
        return [self.flag, self.name or str(self.value)]

    @property
    def setting(self) -> tuple[str, str]:
        return self.flag, self.name


class Setup(NamedTuple):
    changes: tuple[Change, ...] = ()

    @property
    def words(self) -> list[str]:
        return [word for change in self.changes for word in change.words]

    @property
    def players(self) -> int | None:
        return next((int(each.value or 0) for each in self.changes if each.flag == "--players"), None)

    @property
    def options(self) -> dict[str, object]:
        return {each.name: each.value for each in self.changes if each.flag == "--set"}

    @property
    def packs(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Those added, and those left out."""
        added = tuple(each.name for each in self.changes if each.flag == "--pack")
        return added, tuple(each.name for each in self.changes if each.flag == "--without-pack")

    @property
    def has_numbers(self) -> bool:
        return any(change.is_number for change in self.changes)

    def without(self, change: Change) -> "Setup":
        return Setup(tuple(each for each in self.changes if each != change))


def is_tried_whole(option: Option) -> bool:
    return not option.range or option.range[1] - option.range[0] < _EVERY_NUMBER


def changes_of(game: Game) -> list[Change]:
    """With those likeliest to go wrong first."""
    counts = game.player_counts
    ends = (counts[-1], counts[0])
    found = [Change("--players", "", count, is_paired=count in ends) for count in counts[::-1]]
    found = [change for change in found if change.value != len(game.seats)]
    found += [Change("--without-pack" if is_on else "--pack", pack) for pack, is_on in game.packs.items()]
    for option in game.options.values():
        found += [change for change in _values(option) if change.value != option.value]
    return sorted(dict.fromkeys(found), key=lambda change: (not change.is_paired, change.is_number))


def _values(option: Option) -> Iterator[Change]:
    if not option.range:
        yield from (Change("--set", option.name, value) for value in option.values or (True, False))
        return
    (low, high), usual = option.range, int(option.value)
    ends = [end for end in (low, high) if abs(end) != LARGEST_INT]
    # With no range stated, the author has promised nothing of 0.
    near = [each for each in (usual - 1, usual + 1) if (low <= each <= high if ends else each * usual > 0)]
    numbers = range(low, high + 1) if is_tried_whole(option) else [*ends, *near]
    yield from (Change("--set", option.name, each, True, each in ends) for each in numbers)


def pairs_of(changes: Iterable[Change]) -> Iterator[tuple[Change, Change]]:
    paired = [change for change in changes if change.is_paired]
    return (pair for pair in combinations(paired, 2) if pair[0].setting != pair[1].setting)


def covering(changes: list[Change], most: int) -> list[Setup]:
    """Set-ups with every pair of changes among them. A third change may hide a fault, so each has few."""
    pairs = list(islice(pairs_of(changes[:200]), _MOST_PAIRS))
    for width in (2, 3, 4, 6, 9, 14, len(changes)):
        if len(found := list(islice(_covering(pairs, width), most + 1))) <= most:
            break
    return found[:most]


def _covering(pairs: list[tuple[Change, Change]], width: int) -> Iterator[Setup]:
    left = dict.fromkeys(map(frozenset, pairs))
    changes = list(dict.fromkeys(change for pair in pairs for change in pair))
    while left:
        chosen = [change for change in changes if change in next(iter(left))]
        while len(chosen) < width:
            free = (each for each in changes if all(each.setting != other.setting for other in chosen))
            gains = {each: sum(frozenset((each, other)) in left for other in chosen) for each in free}
            if not any(gains.values()):
                break
            chosen.append(max(gains, key=gains.__getitem__))
        for pair in combinations(chosen, 2):
            left.pop(frozenset(pair), None)
        yield Setup(tuple(sorted(chosen, key=changes.index)))


def least_usual(changes: list[Change]) -> Setup:
    """Every choice made otherwise, with the most players. No pack is left out."""
    chosen: dict[tuple[str, str], Change] = {}
    for change in changes:
        if not change.is_number and change.flag != "--without-pack":
            chosen.setdefault(change.setting, change)
    return Setup(tuple(chosen.values()))
