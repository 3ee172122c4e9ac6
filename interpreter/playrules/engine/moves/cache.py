"""Remembers what is worked out about moves that pick no piece, which holds at every decision."""

from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from playrules.program.instructions import Action
from playrules.program.types import Value

T = TypeVar("T")

_MOST_FOR_AN_ACTION = 2_000


class Lasting(Generic[T]):
    def __init__(self) -> None:
        self._known: WeakKeyDictionary[Action, dict[tuple[Value, ...], T]] = WeakKeyDictionary()

    def of(self, action: Action) -> dict[tuple[Value, ...], T]:
        """By the values picked, for the caller to add to."""
        known = self._known.setdefault(action, {})
        if len(known) > _MOST_FOR_AN_ACTION:
            known.clear()
        return known
