"""Arithmetic on whole columns. The native engine does it in C, so that no game costs a step of Python."""

from array import array
from collections import Counter
from itertools import repeat
from operator import eq, mul, ne
from typing import Protocol

from playrules.engine.ledger import Column


class Arithmetic(Protocol):
    def histogram(self, column: Column, /) -> dict[int, int]: ...

    def dot(self, column: Column, other: Column, /) -> int: ...

    def masked(self, keys: Column, wanted: int, values: Column, /, equal: bool = True) -> Column:
        """The values, with 0 wherever the key is not the wanted one; or with `equal=False`, is."""


class Plain:
    def histogram(self, column: Column) -> dict[int, int]:
        return Counter(column)

    def dot(self, column: Column, other: Column) -> int:
        return sum(map(mul, column, other))

    def masked(self, keys: Column, wanted: int, values: Column, equal: bool = True) -> Column:
        return array("q", map(mul, values, map(eq if equal else ne, keys, repeat(wanted))))
