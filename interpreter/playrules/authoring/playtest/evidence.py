"""What play must show before a condition is called impossible, and not merely rare or hard to bring about.

Never having held proves little: random players never win at patience, and seldom roll five sixes. So each
comparison in the condition is gauged by how far it is from holding, and the condition is impossible only if
play keeps coming to the same nearest point and never gets past it.

`at_stake < 0` reads `at_stake + 1`. It comes to 1 at every turn and never to 0, so it has met a wall.
`count(home) == 52` reads 30 in a few games, 29 in fewer and 27 in one. That is a tail, and proves nothing.
`a and b` is impossible if `a` is, or if `b` is wherever `a` holds. `a or b` needs both to be.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from playrules._spans import Span
from playrules.authoring.playtest.meters import Meters
from playrules.checker.expressions.conversion import apply, choose, negation
from playrules.engine.gauges import NOT_TRIED, Gauge, Readings
from playrules.program import builtins
from playrules.program import expressions as ir
from playrules.program.expressions import Apply, Comprehension, Const, Expr, Function, Invoke, Local, Loop
from playrules.program.types import BOOL, INT

# One step further is seldom 200 times as rare, so after this many arrivals it would have been seen.
_ARRIVALS, _ARRIVAL_GAMES = 1_000, 100
# Where a reading never varies there is no wall to see, and only the number of tries can speak.
_PLAIN_TRIES, _PLAIN_GAMES = 20_000, 500
_OPAQUE_TRIES = 2_000_000
_MOST_PARTS = 60

_MINUS = builtins.OPERATORS["-"]
_ABS = next(each for each in builtins.FUNCTIONS if each.name == "abs")
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_ORDERED = ("int", "name", "player", "team", "card")


class Criterion(NamedTuple):
    """One test inside a condition, and what play has found if it bars the way. A constant has no gauge."""

    at: Span
    finding: str
    gauge: Gauge | None = None
    is_plain: bool = False  # it searches no cards or dice, so it cannot be one in a million

    def is_walled(self, tally: Readings, share: float) -> bool:
        """With a `share` below 1, on that much of the evidence."""
        if tally.is_met:
            return False
        if tally.farthest > tally.closest:
            return min(tally.arrivals / _ARRIVALS, tally.arrival_games / _ARRIVAL_GAMES) >= share
        tries = _PLAIN_TRIES if self.is_plain else _OPAQUE_TRIES
        return min(tally.tries / tries, tally.games / _PLAIN_GAMES) >= share


class Needs(NamedTuple):
    """The condition holds only if all of these do, or only if any does."""

    which: Literal["all", "any"]
    parts: tuple["Criterion | Needs", ...] = ()


Evidence = Criterion | Needs
UNKNOWN = Needs("all")


def parts_of(evidence: Evidence) -> Iterator[Criterion]:
    if isinstance(evidence, Criterion):
        yield evidence
    else:
        for each in evidence.parts:
            yield from parts_of(each)


def obstacles(
    evidence: Evidence, tallies: Mapping[Gauge, Readings], share: float = 1
) -> list[Criterion] | None:
    """The parts that make the condition impossible, or None if play does not show that it is."""
    if isinstance(evidence, Criterion):
        tally = evidence.gauge and tallies.get(evidence.gauge)
        return [evidence] if not evidence.gauge or (tally and evidence.is_walled(tally, share)) else None
    found = [obstacles(each, tallies, share) for each in evidence.parts]
    if evidence.which == "all":
        return next((each for each in found if each is not None), None)
    return None if None in found else [part for each in found for part in each or ()]


def number(value: int, at: Span) -> Const:
    return Const(INT, at, value)


def yes_or_no(condition: Expr, wanted: bool = True) -> Expr:
    """A reading of 0 where the condition is as wanted, and otherwise 1."""
    at = condition.at
    return choose(at, condition, number(int(not wanted), at), number(int(wanted), at))


def both(one: Expr, other: Expr) -> Expr:
    return choose(other.at, one, other, Const(BOOL, one.at, False))


def some(loop: Loop, test: Expr) -> Expr:
    return Comprehension(BOOL, loop.source.at, (loop,), test, reduce="any")


def _with(values: tuple[Expr, ...], body: Callable[..., Expr]) -> Expr:
    """`body` of these values, each worked out once."""
    result = body(*[Local(value.type, value.at, slot) for slot, value in enumerate(values)])
    return Invoke(result.type, result.at, Function("gauge", result, len(values)), values)


def _is_none(value: Expr) -> Expr:
    return Apply(BOOL, value.at, builtins.EQUAL, (value, Const(value.type, value.at, None)))


def _gap(sign: str, left: Expr, right: Expr) -> Expr:
    at = left.at
    low, high = (right, left) if sign[0] == ">" else (left, right)
    gap = apply(_MINUS, INT, at, low, high)
    if sign != "==":
        return gap if sign[1:] else apply(builtins.ADD, INT, at, gap, number(1, at))
    one_none = choose(at, _is_none(right), number(0, at), number(NOT_TRIED, at))
    neither = choose(at, _is_none(right), number(NOT_TRIED, at), apply(_ABS, INT, at, gap))
    return choose(at, _is_none(left), one_none, neither)


def _reading(test: Expr, wanted: bool) -> Expr:
    match test:
        case Apply(operation=operation, arguments=(left, right)) if operation.name in _OPPOSITES:
            sign = operation.name if wanted else _OPPOSITES[operation.name]
            has_none = any(isinstance(side, Const) and side.value is None for side in (left, right))
            if sign != "!=" and left.type.kind in _ORDERED and not has_none:
                return _with((left, right), lambda one, other: _gap(sign, one, other))
        case Apply(operation=operation, arguments=(items,)) if operation.name == "empty" and wanted:
            return apply(builtins.COUNT, INT, test.at, items)
    return yes_or_no(test, wanted)


def _is_plain(test: Expr) -> bool:
    parts = list(ir.within(test))
    searches = any(isinstance(each, Comprehension | ir.Combos | ir.Subsets) for each in parts)
    is_worked_out_earlier = any(isinstance(each, Local) and each.type == BOOL for each in parts)
    return not (is_worked_out_earlier or (searches and any(each.type.holds_pieces for each in parts)))


def _never(test: Expr, wanted: bool) -> str:
    """`a not in b` is held as the opposite of an `in` that has the same text."""
    is_turned = (
        isinstance(test, Apply)
        and test.operation in (builtins.IN, builtins.BETWEEN)
        and " not in " in test.at.text
    )
    return f"never {str(wanted != is_turned).lower()}"


Path = Callable[[Expr], Expr]  # makes a reading that is NOT_TRIED unless play gets as far as its part


class Gauging:
    """Takes one condition apart, and adds a gauge for each part beside that of the whole."""

    def __init__(self, meters: Meters, whole: Gauge) -> None:
        self._meters, self._whole, self._room = meters, whole, _MOST_PARTS

    def _gauge(self, reading: Expr) -> Gauge:
        return self._meters.add(Gauge(self._whole.steps, reading, self._whole))

    def evidence(self, test: Expr, wanted: bool = True, path: Path = lambda reading: reading) -> Evidence:
        self._room -= 1
        if self._room < 0:
            return UNKNOWN
        match test:
            case Const():
                return UNKNOWN if bool(test.value) == wanted else Criterion(test.at, _never(test, wanted))
            case Apply(operation=builtins.NOT, arguments=(inner,)):
                return self.evidence(inner, not wanted, path)
            case ir.Choose():
                return self._either_way(test, wanted, path)
            case Invoke(function=function) if not function.recursive:

                def called(reading: Expr) -> Expr:
                    return path(replace(test, type=INT, function=replace(function, body=reading)))

                return self.evidence(function.body, wanted, called)
            case Comprehension(reduce="any" | "all") if wanted == (test.reduce == "any"):
                return self._some_item(test.loops, test.element if wanted else negation(test.element), path)
        return Criterion(
            test.at, _never(test, wanted), self._gauge(path(_reading(test, wanted))), _is_plain(test)
        )

    def _either_way(self, test: ir.Choose, wanted: bool, path: Path) -> Evidence:
        def way(taken: bool, result: Expr) -> Evidence:
            def after(reading: Expr) -> Expr:
                sides = (reading, number(NOT_TRIED, test.at))
                return path(choose(test.at, test.condition, *(sides if taken else sides[::-1])))

            first = self.evidence(test.condition, taken, path)
            return Needs("all", (first, self.evidence(result, wanted, after)))

        sides = [(True, test.then), (False, test.otherwise)]
        open_ = [side for side in sides if not isinstance(side[1], Const) or bool(side[1].value) == wanted]
        if not open_:
            return Criterion(test.at, _never(test, wanted))
        return Needs("any", tuple(way(*side) for side in open_))

    def _some_item(self, loops: tuple[Loop, ...], test: Expr, path: Path) -> Evidence:
        loop, at = loops[0], test.at
        if loops[1:]:
            test = Comprehension(BOOL, at, loops[1:], test, reduce="any")
        test = both(loop.condition, test) if loop.condition else test

        def nearest(reading: Expr) -> Expr:
            least = Comprehension(INT, at, (loop._replace(condition=None),), reading, reduce="lowest")
            return path(_with((least,), lambda n: choose(at, _is_none(n), number(NOT_TRIED, at), n)))

        return Needs("all", (self._any_items(loop.source, path), self.evidence(test, True, nearest)))

    def _any_items(self, items: Expr, path: Path) -> Evidence:
        at = items.at
        match items:
            case Const() | ir.Pack():
                return UNKNOWN
            case Comprehension(reduce=""):
                return self._some_item(items.loops, Const(BOOL, at, True), path)
        filled = apply(builtins.UNEQUAL, BOOL, at, apply(builtins.COUNT, INT, at, items), number(0, at))
        return Criterion(at, "always empty", self._gauge(path(yes_or_no(filled))), _is_plain(items))
