"""Finds the fact of an expression from those of its slots."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import assert_never

from playrules.program import builtins
from playrules.program import expressions as ir
from playrules.program.expressions import Expr, Function, Variable
from playrules.program.instructions import Block
from playrules.program.model import Program
from playrules.program.types import CARD, PLAYER, Type, Value, list_of
from playrules.program.visibility import shows_top
from playrules.secrecy.facts import ANY_ZONE, BLIND, HIDDEN, LOST, PUBLIC, SECRET, UNPLACED, UNSEEN, Fact

Facts = Sequence[Fact]  # by slot


def joined(facts: Iterable[Fact]) -> Fact:
    return reduce(or_, facts, 0)


def zones_in(value: Value) -> Fact:
    return joined(map(zones_in, value)) if isinstance(value, tuple) else 0 if value is None else 32 << value


def _looked_at(fact: Fact) -> Fact:
    return fact | SECRET if fact & UNSEEN else fact


@dataclass
class Habits:
    """What the rules may do at some time, which holds for every block and seat."""

    face_down: Fact = 0  # zones where a piece may lie face down
    shuffled: Fact = field(default=0, compare=False)  # zones that a step shuffles
    anonymous: Fact = 0  # the same, if any rule asks who moved a piece
    unsigned: Fact = 0  # zones to which a piece may be moved by nobody knows whom
    holding_unseen: set[Variable] = field(default_factory=set)
    set_unseen: set[Variable] = field(default_factory=set)  # those of each card, set on one out of sight
    # The phases whose `next_turn` may depend on a secret.
    secret_turns: set[Block] = field(default_factory=set, compare=False)
    leaving_secretly: set[Block] = field(default_factory=set, compare=False)


class FactFinder:
    """With no `seat`, its answers hold for every seat. `asked` is a name that is known to mean the seat."""

    def __init__(self, program: Program, habits: Habits, seat: int | None, asked: object = None) -> None:
        self._program, self._habits, self._seat, self._asked = program, habits, seat, asked
        self._calls: dict[tuple[Function, tuple[Fact, ...]], Fact] = {}
        zones = list(enumerate(program.zones))
        # The zones that the seat sees into: first of those that are its own, then of any.
        self._open = [
            zones_in(tuple(i for i, z in zones if self._sees(z.viewers, z.player, z.team, own)))
            for own in (True, False)
        ]
        self._on_table = zones_in(tuple(index for index, zone in zones if zone.is_on_table))
        self._open_topped = zones_in(tuple(index for index, zone in zones if shows_top(zone)))
        self._zones, dice = zones_in(tuple(range(len(zones)))), tuple(i for i, z in zones if z.piece != CARD)
        self._dice_hide = zones_in(dice) & (~self._open[1] | habits.face_down)

    def _sees(self, viewers: int, player: int | None, team: int | None, own: bool) -> bool:
        teams = enumerate(self._program.team_of)
        owners = sum(1 << seat for seat, its in teams if seat == player or (team is not None and its == team))
        seats = self._program.everyone if self._seat is None else 1 << self._seat
        wanted = owners if own and owners else seats
        return viewers & wanted == wanted

    def can_hide(self, type_: Type) -> bool:
        return type_.mentions("card") or (bool(self._dice_hide) and type_.mentions("die"))

    def shows(self, zones: Fact, *, top: bool = False) -> bool:
        """Whether the seat sees these zones' pieces, or with `top` the top one, unless face down."""
        return not zones & self._zones & ~(self._open[bool(zones & PUBLIC)] | self._open_topped * top)

    def follows(self, zones: Fact) -> bool:
        return self.shows(zones & ~self._on_table)

    def contents(self, zones: Fact, *, top: bool = False) -> Fact:
        is_seen = self.shows(zones, top=top) and not zones & self._habits.face_down
        is_placed = self.follows(zones) and not zones & self._habits.anonymous
        return zones & SECRET | PUBLIC | UNSEEN * (not is_seen) | UNPLACED * (not is_placed)

    def fact(self, expr: Expr, slots: Facts) -> Fact:
        fact = self._fact(expr, slots)
        if fact & (LOST | BLIND) and not self.can_hide(expr.type):
            fact &= ~(LOST | BLIND)
        return fact if expr.type.mentions("zone") else fact & ~ANY_ZONE

    def _fact(self, expr: Expr, slots: Facts) -> Fact:
        match expr:
            case ir.Const(value=value):
                is_seats = expr.type in (PLAYER, list_of(PLAYER)) and self._seat is not None
                own = is_seats and value in (self._seat, (self._seat,))
                zones = zones_in(value) if _is_zones(expr.type) else ANY_ZONE
                return PUBLIC * (not own) | UNPLACED * (value not in (None, ())) | zones
            case ir.Local():
                return slots[expr.slot]
            case ir.Read():
                return self._read(expr, self.fact(expr.owner, slots) if expr.owner else PUBLIC)
            case ir.Attribute():
                subject, is_zones = _looked_at(self.fact(expr.subject, slots)), _is_zones(expr.type)
                own = (is_zones or expr.type.kind == "team") and expr.subject.type.kind in ("player", "team")
                zones = zones_in(expr.table) if is_zones else 0
                return subject & (SECRET | PUBLIC) | PUBLIC * (not own) | zones
            case ir.Part():
                whole = self.fact(expr.subject, slots) | PUBLIC
                is_reading = expr.subject.type.kind == "combo" and not expr.type.holds_pieces
                return _looked_at(whole) if is_reading else whole
            case ir.Pack() if expr.type.kind == "list":
                return joined(self.fact(item, slots) for item in expr.items)
            case ir.Choose():
                then = self.fact(expr.then, _given(expr.condition, slots))
                return self.fact(expr.condition, slots) & SECRET | then | self.fact(expr.otherwise, slots)
            case ir.Comprehension():
                return self._comprehension(expr, list(slots))
            case ir.Rewrite():
                own_slots = list(slots)
                for stage in expr.stages:
                    own_slots[expr.slot] = self.fact(stage, own_slots)
                return own_slots[expr.slot]
            case ir.Invoke():
                return self.call(expr.function, tuple(self.fact(each, slots) for each in expr.arguments))
        operands = [self.fact(child, slots) for child in ir.children(expr)]
        match expr:
            case ir.Apply():
                return 0 if expr.operation is self._asked else self._apply(expr, operands, slots) | PUBLIC
            case ir.Pack():
                return joined(operands) | PUBLIC
            case ir.Subsets():
                # Deck order tells of the faces, but a pick lists unseen pieces by place.
                by_face = joined(operands) & UNSEEN and not (expr.distinct and self._program.version > 1)
                return joined(operands) | PUBLIC | UNPLACED * bool(by_face)
            case ir.Combos():
                given = (operands[0], *[operands[1]] * 4)
                operands += [self.call(test, given[: test.size]) for test in self._program.pattern_tests]
        return _looked_at(joined(operands)) | PUBLIC

    def _read(self, expr: ir.Read, owner: Fact) -> Fact:
        variable, habits = expr.variable, self._habits
        cells = enumerate(variable.viewers)
        owners = ((v, None, cell) if variable.per == "team" else (v, cell, None) for cell, v in cells)
        is_seen = all(self._sees(v, player, team, not owner & PUBLIC) for v, player, team in owners)
        doubt = SECRET | UNSEEN | UNPLACED * (variable in habits.set_unseen)
        fact = UNPLACED | UNSEEN * (variable in habits.holding_unseen)
        fact |= PUBLIC * (variable is not self._asked)
        return ANY_ZONE | (fact if is_seen and not owner & doubt else HIDDEN | PUBLIC)

    def _comprehension(self, expr: ir.Comprehension, slots: list[Fact]) -> Fact:
        deciding = 0
        for slot, source, condition in expr.loops:
            slots[slot] = self.fact(source, slots)
            deciding |= slots[slot] & SECRET
            if condition:
                deciding |= self.fact(condition, slots)
                slots = list(_given(condition, slots))
        element = self.fact(expr.element, slots)
        if expr.key or expr.reduce:
            deciding |= _looked_at(self.fact(expr.key, slots) if expr.key else element)
        return element | deciding & SECRET | PUBLIC

    def call(self, function: Function, arguments: tuple[Fact, ...]) -> Fact:
        if (key := (function, arguments)) not in self._calls:
            # Assume that a use of itself hides no more than the arguments. If that fails, it hides all.
            assumed = self._calls[key] = joined(arguments) | PUBLIC | ANY_ZONE
            before = len(self._calls)
            fact = self.fact(function.body, [*arguments, *[PUBLIC] * (function.size - len(arguments))])
            if fact & ~assumed and function.recursive:
                self._calls, fact = dict(list(self._calls.items())[:before]), assumed | HIDDEN
            self._calls[key] = fact
        return self._calls[key]

    def _apply(self, expr: ir.Apply, operands: list[Fact], slots: Facts) -> Fact:
        fact, reads = joined(operands), expr.operation.reads
        fact |= UNPLACED * bool(fact & BLIND and reads != "location")
        match reads:
            case "values":
                return _looked_at(fact)
            case "length":
                return fact & SECRET
            case "order":
                return fact
            case "top":
                match expr.arguments:
                    case (ir.Apply(operation=builtins.CONTENTS) as pile, *rest) if _at_most_one(rest):
                        return self.contents(self.fact(pile.arguments[0], slots), top=True)
                return fact
            case "identity":
                with_none = any(isinstance(each, ir.Const) and each.value is None for each in expr.arguments)
                return fact | SECRET if fact & LOST == LOST and not with_none else fact
            case "contents":
                return self.contents(fact)
            case "location" | "mover":
                is_unsigned = reads == "mover" and self._habits.unsigned
                return SECRET * bool(fact & (SECRET | UNPLACED) or is_unsigned) | ANY_ZONE
            case "face":
                return SECRET * bool(fact & HIDDEN)
            case "points":
                points = self._program.category_points
                return fact | joined(self.call(each, (operands[1],)) for each in points)
        assert_never(reads)


def _at_most_one(counts: list[Expr]) -> bool:
    return all(isinstance(count, ir.Const) and count.value == 1 for count in counts)


def _is_zones(type_: Type) -> bool:
    return _is_zones(type_.element) if type_.kind == "list" else type_.kind == "zone"


def _given(condition: Expr, slots: Facts) -> Facts:
    """The facts where a condition holds: after `card.face_up and ...`, the seat sees that card."""
    match condition:
        case ir.Apply(operation=builtins.FACE_UP, arguments=(ir.Local(slot=slot),)):
            return [*slots[:slot], slots[slot] & ~UNSEEN, *slots[slot + 1 :]]
        case ir.Choose(otherwise=ir.Const(value=False)):
            return _given(condition.then, _given(condition.condition, slots))
    return slots
