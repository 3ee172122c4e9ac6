"""The Python of the built-ins that are too long to stand in their records."""

from collections.abc import Sequence
from itertools import chain

from playrules import _limits as limits
from playrules.program.model import Program
from playrules.program.types import Value
from playrules.program.visibility import Now

Items = tuple[Value, ...]


class Refused(Exception):
    """An operation has no answer. Whoever ran it knows the place in the file."""

    def __init__(self, message: str, code: str = "run-time") -> None:
        super().__init__(message)
        self.code = code


def check_length(length: int) -> None:
    if length > limits.LIST:
        raise Refused(f"This list would pass the limit of {limits.LIST:,} items.", "limit")


def bounded(number: int) -> int:
    if not -limits.LARGEST_INT <= number <= limits.LARGEST_INT:
        raise Refused("This number overflows the limit of 64 bits.", "limit")
    return number


def divisor(number: int) -> int:
    if number == 0:
        raise Refused("This divides by zero.")
    return number


def numbers(low: int, high: int) -> Items:
    check_length(high - low + 1)
    return tuple(range(low, high + 1))


def join(first: Items, second: Items) -> Items:
    check_length(len(first) + len(second))
    return first + second


def flattened(lists: Sequence[Items]) -> Items:
    check_length(sum(map(len, lists)))
    return tuple(chain.from_iterable(lists))


def without(items: Items, unwanted: Items) -> Items:
    left, kept = dict.fromkeys(unwanted, 0), []  # Making a Counter takes longer than all the rest.
    for each in unwanted:
        left[each] += 1
    for each in items:
        if left.get(each):
            left[each] -= 1
        else:
            kept.append(each)
    return tuple(kept)


def item(items: Items, position: int) -> Value:
    if not 1 <= position <= len(items):
        raise Refused(f"There is no item {position} in a list of {len(items)}. Lists count from 1.")
    return items[position - 1]


def first_copy(cards: Value, table: Items) -> Value:
    if isinstance(cards, tuple):
        return tuple(first_copy(card, table) for card in cards)
    return None if cards is None else table[cards]


def between(number: int | None, low: int, high: int) -> bool:
    return low <= high and number is not None and low <= number <= high


def position(sought: Value, items: Items) -> int:
    return items.index(sought) + 1 if sought in items else 0


def after(sought: Value, items: Items) -> Value:
    return items[(items.index(sought) + 1) % len(items)] if sought in items else None


def sheet(program: Program, now: Now, seat: int, category: int) -> int:
    return now.cells[program.categories[category].boxes.base + seat] or 0


def seats_from(program: Program, now: Now, first: int) -> tuple[int, ...]:
    """Every seat in the direction of play."""
    count = len(program.seats)
    step = -1 if (now.cells[program.direction.base] or 1) < 0 else 1
    return tuple([(first + step * places) % count for places in range(count)])


def around(program: Program, now: Now, first: int) -> tuple[int, ...]:
    active, cells = program.active.base, now.cells
    return tuple([seat for seat in seats_from(program, now, first) if cells[active + seat]])


def next_player(program: Program, now: Now, seat: int, places: int = 1) -> int | None:
    order = around(program, now, seat)
    if not order or places == 0:
        return seat if places == 0 else None
    # An inactive player stands just before the first of `order`.
    return order[(places - (order[0] != seat and places > 0)) % len(order)]


def unscored(program: Program, now: Now, seat: int) -> tuple[int, ...]:
    once = [index for group in program.score_groups if group.once_each for index in group.categories]
    return tuple([index for index in once if now.cells[program.categories[index].boxes.base + seat] is None])


def of_active(program: Program, now: Now, zones: tuple[int, ...]) -> tuple[int, ...]:
    active = (None, *around(program, now, 0))
    return tuple(zone for zone in zones if program.zones[zone].player in active)


def payoff(_: Program, now: Now, seat: int) -> int:
    if now.outcome is None or not now.outcome.payoffs:
        raise Refused("Payoffs are known only once the game is over.")
    return int(now.outcome.payoffs[seat])
