"""Operations that need no state, shared by constant folding and the engine."""

import operator
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain

from playrules import _limits as limits
from playrules.program.types import Value

Items = tuple[Value, ...]


class Refused(Exception):
    """An operation has no answer. Whoever ran it knows the place in the file."""

    def __init__(self, message: str, code: str = "run-time") -> None:
        super().__init__(message)
        self.code = code


def check_length(length: int) -> None:
    if length > limits.LIST:
        raise Refused(f"This list would pass the limit of {limits.LIST:,} items.", "limit")


def _bounded(number: int) -> int:
    if not -limits.LARGEST_INT <= number <= limits.LARGEST_INT:
        raise Refused("This number overflows the limit of 64 bits.", "limit")
    return number


def _divisor(number: int) -> int:
    if number == 0:
        raise Refused("This divides by zero.")
    return number


def _range(low: int, high: int) -> Items:
    check_length(high - low + 1)
    return tuple(range(low, high + 1))


def _join(first: Items, second: Items) -> Items:
    check_length(len(first) + len(second))
    return first + second


def flattened(lists: Sequence[Items]) -> Items:
    check_length(sum(map(len, lists)))
    return tuple(chain.from_iterable(lists))


def _without(items: Items, unwanted: Items) -> Items:
    left = Counter(iter(unwanted))
    kept = []
    for item in items:
        if left.get(item):
            left[item] -= 1
        else:
            kept.append(item)
    return tuple(kept)


def _item(items: Items, position: int) -> Value:
    if not 1 <= position <= len(items):
        raise Refused(f"There is no item {position} in a list of {len(items)}. Lists count from 1.")
    return items[position - 1]


def _first_copy(cards: Value, table: Items) -> Value:
    if isinstance(cards, tuple):
        return tuple(_first_copy(card, table) for card in cards)
    return None if cards is None else table[cards]


PURE: dict[str, Callable[..., Value]] = {
    "+": lambda a, b: _bounded(a + b),
    "-": lambda a, b: _bounded(a - b),
    "*": lambda a, b: _bounded(a * b),
    "//": lambda a, b: a // _divisor(b),
    "%": lambda a, b: a % _divisor(b),
    "negate": operator.neg,
    "not": operator.not_,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, items: item in items,
    "between": lambda item, low, high: low <= high and item is not None and low <= item <= high,
    "range": _range,
    "join": _join,
    "without": _without,
    "each_list_opened": flattened,
    "each_combo_opened": lambda combos: flattened([combo[1] for combo in combos]),
    "item": _item,
    "first_copy": _first_copy,
    "abs": abs,
    "count": len,
    "empty": lambda items: len(items) == 0,
    "sum": lambda items: _bounded(sum(items)),
    "any": any,
    "all": all,
    "highest": lambda items: max(items, default=None),
    "lowest": lambda items: min(items, default=None),
    "max": max,
    "min": min,
    "first": lambda items: items[0] if len(items) else None,
    "top": lambda items: items[-1] if len(items) else None,
    "first_few": lambda items, count: items[: max(count, 0)],
    "top_few": lambda items, count: items[::-1][: max(count, 0)],
    "sorted": lambda items: tuple(sorted(items)),
    "reversed": lambda items: items[::-1],
    "distinct": lambda items: tuple(dict.fromkeys(items)),
    "after": lambda item, items: items[(items.index(item) + 1) % len(items)] if item in items else None,
    "starting_at": lambda item, items: items[items.index(item) :] if item in items else (),
    "position": lambda item, items: items.index(item) + 1 if item in items else 0,
}

# These take the same time however long their lists are, so they count as no work.
INSTANT = frozenset({"count", "empty", "first", "top", "item", "first_copy"})
