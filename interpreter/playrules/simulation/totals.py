"""What a run of games adds up to. Its size does not grow with their number."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Protocol, Self, TypeVar

from playrules.simulation.cards.totals import RowTotals
from playrules.simulation.faults import Fault
from playrules.simulation.histogram import Histogram
from playrules.simulation.tally import Products, Tally

Path = tuple[str, ...]  # the keys that lead to a figure in the summary


class _Merging(Protocol):
    def merged(self, other: Self, /) -> Self: ...


Key = TypeVar("Key", bound=Hashable)
Part = TypeVar("Part", bound=_Merging)


def merged(first: Mapping[Key, Part], later: Mapping[Key, Part]) -> dict[Key, Part]:
    joined = {key: first[key].merged(part) for key, part in later.items() if key in first}
    return {**first, **later, **joined}


@dataclass(frozen=True)
class Totals:
    """Of one variant."""

    tallies: dict[Path, Tally] = field(default_factory=dict)
    pairings: dict[Path, Products] = field(default_factory=dict)  # with the first variant's figures
    histograms: dict[Path, Histogram] = field(default_factory=dict)
    faults: dict[Hashable, Fault] = field(default_factory=dict)
    uptake: dict[int, RowTotals] = field(default_factory=dict)  # by row of the table of cards

    def merged(self, later: "Totals") -> "Totals":
        return Totals(**{name: merged(own, vars(later)[name]) for name, own in vars(self).items()})


@dataclass(frozen=True)
class Batch:
    """Merging makes a new one, so Ctrl-C cannot leave a batch half counted."""

    games: int = 0
    seconds: float = 0.0
    variants: dict[int, Totals] = field(default_factory=dict)
    # A variant's number, and the index of a game that calls for a lower limit. The batch then has no games.
    overrun: tuple[int, int] | None = None
    handed_back: Counter[str] = field(default_factory=Counter)  # by the native engine, under each reason

    def merged(self, later: "Batch") -> "Batch":
        if self.overrun or later.overrun:
            return Batch(overrun=self.overrun or later.overrun)
        variants = merged(self.variants, later.variants)
        games, seconds = self.games + later.games, self.seconds + later.seconds
        return Batch(games, seconds, variants, handed_back=self.handed_back + later.handed_back)
