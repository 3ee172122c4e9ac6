"""Counts of whole numbers in a bounded number of bins."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

MOST_BINS = 128


class Histogram(NamedTuple):
    """Bins are 2**shift wide and start at multiples of that, so the order of merging cannot matter."""

    least: int
    most: int
    shift: int
    counts: Mapping[int, int]

    @classmethod
    def of(cls, counts: Mapping[int, int]) -> "Histogram":
        return _joined(cls(min(counts), max(counts), 0, counts))

    def merged(self, other: "Histogram") -> "Histogram":
        return _joined(self, other)

    def to_dict(self) -> dict[str, Any]:
        first, last = self.least >> self.shift, self.most >> self.shift
        return {
            "min": self.least,
            "max": self.most,
            "start": first << self.shift,
            "width": 1 << self.shift,
            "counts": [self.counts.get(place, 0) for place in range(first, last + 1)],
        }


def _joined(*parts: Histogram) -> Histogram:
    least, most = min(part.least for part in parts), max(part.most for part in parts)
    shift = 0
    while (most >> shift) - (least >> shift) >= MOST_BINS:
        shift += 1
    counts: Counter[int] = Counter()
    for part in parts:
        for place, count in part.counts.items():
            counts[place >> shift - part.shift] += count
    return Histogram(least, most, shift, counts)
