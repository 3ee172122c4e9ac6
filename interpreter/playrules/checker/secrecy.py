"""Finds where an expression reads what a seat cannot see. When in doubt, it says that it does."""

from collections.abc import Iterable
from typing import NamedTuple

from playrules.checker.flow.blocks import Flow
from playrules.program import builtins
from playrules.program import expressions as ir
from playrules.program import instructions as ops
from playrules.program.expressions import Expr, Function, children
from playrules.program.model import everyone
from playrules.program.types import Value

_OPENINGS = ("contents", "zones_opened")
_WHEREABOUTS = ("zone", "moved_by", "face_up", "holder")


class Fact(NamedTuple):
    """What is known of a value before play."""

    secret: Expr | None = None  # the read that makes the value itself a secret
    unseen: Expr | None = None  # the read that may have put unseen pieces in it
    mine: bool = False  # it is the viewer, or the viewer's team or zone
    zones: frozenset[int] | None = None  # the zones that it can be
    named: bool = False  # it holds cards named in the file, which may lie anywhere

    @property
    def cause(self) -> Expr | None:
        return self.secret or self.unseen


Facts = dict[int, Fact]
VIEWER = Fact(mine=True)


def merged(facts: Iterable[Fact]) -> Fact:
    every = list(facts)
    zones = [fact.zones for fact in every]
    return Fact(
        secret=next((fact.secret for fact in every if fact.secret), None),
        unseen=next((fact.unseen for fact in every if fact.unseen), None),
        mine=bool(every) and all(fact.mine for fact in every),
        zones=frozenset(z for each in zones for z in each or ()) if zones and None not in zones else None,
        named=any(fact.named for fact in every),
    )


def _zones_in(value: Value) -> frozenset[int]:
    if isinstance(value, tuple):
        return frozenset(zone for item in value for zone in _zones_in(item))
    return frozenset() if value is None else frozenset([value])


def _is_opening(expr: Expr) -> bool:
    return isinstance(expr, ir.Apply) and expr.operation.name in _OPENINGS


def _keeps_face_up(condition: Expr | None, slot: int) -> bool:
    """Whether a condition is `card.face_up`, or starts `card.face_up and`."""
    match condition:
        case ir.Apply(operation=builtins.FACE_UP, arguments=(ir.Local() as card,)):
            return card.slot == slot
        case ir.Choose(otherwise=ir.Const(value=False)):
            return _keeps_face_up(condition.condition, slot)
    return False


class Secrecy:
    def __init__(self, flow: Flow, *, strict: bool, seat: int | None = None) -> None:
        """Unless `strict`, the top of a pile on the table is taken to be face up, as it nearly always is.

        Without a `seat`, the answers hold whichever seat is looking.
        """
        self._strict, self._seat = strict, seat
        self._flow = flow
        self._zones = flow.places.zones
        self._everyone = everyone(flow.context.owner_counts["player"])
        self._calls: dict[object, Fact] = {}
        self.holding_unseen: set[ir.Variable] = set()
        self._viewer: ir.Variable | None = None
        self._viewer_has_turn = False
        self._revealed: frozenset[int] = frozenset()
        self._face_down: set[int] = set()
        # For each block, the zones that its slots may hold. Blocks inside a routine share its inputs'.
        self._held: dict[tuple[ops.Block, int], frozenset[int]] = {}
        while any([self._follow_zones(block) for block in flow.blocks]):  # noqa: C419
            pass
        for block in flow.blocks:
            for step in block.code:
                self._face_down |= self._lays_face_down(step, self.zone_facts(block))
        self._calls.clear()

    def _place(self, block: ops.Block, slot: int) -> tuple[ops.Block, int]:
        return block.root if 0 < slot <= block.shared else block, slot

    def zone_facts(self, block: ops.Block) -> Facts:
        return {
            slot: Fact(zones=self._held.get(self._place(block, slot), frozenset()))
            for slot, (_, type_) in enumerate(block.slots)
            if type_.mentions("zone")
        }

    def _follow_zones(self, block: ops.Block) -> bool:
        """Widen what each slot may hold by one pass over a block, and say whether anything grew."""
        facts = self.zone_facts(block)
        flows: list[tuple[ops.Block, int, Fact]] = []
        if block.kind == "dispatch":
            flows.append((block, 2, Fact(zones=frozenset(self._flow.places.families[block.name]))))
        for step in block.code:
            match step:
                case ops.Store() if step.slot in facts:
                    flows.append((block, step.slot, self.fact(step.value, facts)))
                case ops.Advance() if step.item.slot in facts:
                    flows.append((block, step.item.slot, facts[step.items.slot]))
                case ops.Announce() if facts:
                    picked = self.picks(step.action, facts)
                    flows += [(block, pick.slot, picked[pick.slot]) for pick in step.action.picks]
                case ops.Call():
                    given = [
                        (slot, value)
                        for slot, value in enumerate(step.inputs, 1)
                        if value.type.mentions("zone")
                    ]
                    flows += [(step.block, slot, self.fact(value, facts)) for slot, value in given]
                    flows += [(block, step.into, Fact())] if step.into else []
        grew = False
        for owner, slot, fact in flows:
            if owner.slots[slot].type.mentions("zone"):
                before = self._held.get(place := self._place(owner, slot), frozenset())
                self._held[place] = before | self._possible(fact)
                grew |= self._held[place] != before
        return grew

    def _lays_face_down(self, step: ops.Instruction, facts: Facts) -> frozenset[int]:
        match step:
            case ops.Carry(facing=ops.Facing.DOWN) | ops.Draw(facing=ops.Facing.DOWN):
                return self._possible(self.fact(step.to, facts))
            case ops.Deal(packet=ops.Packet(facing=ops.Facing.DOWN)):
                return self._possible(self.fact(step.packet.targets, facts))
            case ops.Turn(facing=ops.Facing.DOWN):
                return self._possible(Fact())
        return frozenset()

    def _possible(self, fact: Fact) -> frozenset[int]:
        return frozenset(range(len(self._zones))) if fact.zones is None else fact.zones

    def picks(self, action: ops.Action, facts: Facts) -> Facts:
        facts = dict(facts)
        for pick in action.picks:
            facts[pick.slot] = self.fact(pick.choices, facts)
        return facts

    def look_as(self, viewer: Expr | None) -> None:
        """Start afresh. `viewer` is `turn` or a variable, when that is known to be who is looking."""
        self._viewer = viewer.variable if isinstance(viewer, ir.Read) and not viewer.owner else None
        self._viewer_has_turn = isinstance(viewer, ir.Apply) and viewer.operation.name == "turn"
        self._revealed = frozenset()

    def hold_unseen(self, variable: ir.Variable) -> None:
        self.holding_unseen.add(variable)
        self._calls.clear()

    def reveal(self, pieces: Expr, facts: Facts) -> None:
        """After whole zones are shown, reading them tells nobody anything new."""
        if isinstance(pieces, ir.Apply) and pieces.operation.name in _OPENINGS:
            self._revealed |= self._possible(self.fact(pieces.arguments[0], facts))
        elif isinstance(pieces, ir.Apply) and pieces.operation.name == "join":
            for part in pieces.arguments:
                self.reveal(part, facts)

    def shows_arrivals(self, target: Fact) -> bool:
        zones = [self._zones[zone] for zone in self._possible(target)]
        return all(zone.viewers == self._everyone or zone.face_up for zone in zones)

    def fact(self, expr: Expr, facts: Facts) -> Fact:
        found = self._fact(expr, facts)
        if not (expr.type.mentions("card") or expr.type.mentions("die")):
            found = found._replace(secret=found.cause, unseen=None, named=False)
        return found if expr.type.mentions("zone") or found.zones is None else found._replace(zones=None)

    def _fact(self, expr: Expr, facts: Facts) -> Fact:
        match expr:
            case ir.Const():
                zones = _zones_in(expr.value) if expr.type.mentions("zone") else None
                named = expr.type.mentions("card") and expr.value not in ((), None)
                mine = expr.type.kind == "player" and self._seat is not None and expr.value == self._seat
                return Fact(mine=mine, zones=zones, named=named)
            case ir.Local():
                return facts.get(expr.slot, Fact())
            case ir.Read():
                owner = self.fact(expr.owner, facts) if expr.owner else Fact()
                visible = not expr.variable.viewers or (any(expr.variable.viewers) and owner.mine)
                unseen = expr if expr.variable in self.holding_unseen else None
                return Fact(owner.cause or (None if visible else expr), unseen, expr.variable is self._viewer)
            case ir.Attribute():
                subject = self.fact(expr.subject, facts)
                mine = subject.mine and (expr.type.mentions("zone") or expr.name == "team")
                return Fact(
                    subject.cause, None, mine, _zones_in(expr.table) if expr.type.mentions("zone") else None
                )
            case ir.Part() if not expr.type.mentions("card") and expr.subject.type.kind == "record":
                return Fact(self.fact(expr.subject, facts).secret)
            case ir.Choose():
                condition = self.fact(expr.condition, facts)
                either = merged([self.fact(expr.then, facts), self.fact(expr.otherwise, facts)])
                return either._replace(secret=condition.cause or either.secret)
            case ir.Comprehension():
                return self._comprehension(expr, dict(facts))
            case ir.Rewrite():
                so_far = Fact()
                for stage in expr.stages:
                    so_far = merged([so_far, self.fact(stage, facts | {expr.slot: so_far})])
                return so_far
            case ir.Invoke():
                return self._call(expr.function, tuple(self.fact(value, facts) for value in expr.arguments))
            case ir.Combos():
                pieces = merged(self.fact(child, facts) for child in children(expr))
                tests = [self._call(f, (self.fact(expr.player, facts),)) for f in self._flow.pattern_tests]
                return Fact(merged([pieces, *tests]).cause, named=pieces.named)
            case ir.Apply():
                return self._apply(expr, [self.fact(value, facts) for value in expr.arguments], facts)
        return merged(self.fact(child, facts) for child in children(expr))._replace(mine=False)

    def _comprehension(self, expr: ir.Comprehension, facts: Facts) -> Fact:
        deciding = []
        for loop in expr.loops:
            facts[loop.slot] = self.fact(loop.source, facts)
            deciding.append(Fact(facts[loop.slot].secret))
            if _keeps_face_up(loop.condition, loop.slot):
                facts[loop.slot] = facts[loop.slot]._replace(unseen=None)
            deciding += [self.fact(loop.condition, facts)] if loop.condition else []
        deciding += [self.fact(expr.key, facts)] if expr.key else []
        element = self.fact(expr.element, facts)
        by_own_order = expr.reduce in ("highest", "lowest") and not expr.key
        return element._replace(
            secret=merged(deciding).cause or (element.cause if by_own_order else element.secret)
        )

    def _call(self, function: Function, arguments: tuple[Fact, ...]) -> Fact:
        key = (function, arguments, self._viewer, self._viewer_has_turn, self._revealed)
        if key not in self._calls:
            self._calls[key] = merged(arguments)  # What a recursive use sees.
            self._calls[key] = self.fact(function.body, dict(enumerate(arguments)))
        return self._calls[key]

    def _apply(self, expr: ir.Apply, arguments: list[Fact], facts: Facts) -> Fact:
        operation, joined = expr.operation.name, merged(arguments)
        if operation == "turn":
            return Fact(mine=self._viewer_has_turn)
        if operation in _OPENINGS:
            return Fact(joined.secret, None if self._sees_into(joined) else expr)
        if operation in ("count", "empty"):
            return Fact(joined.secret)
        if (
            (
                (operation == "top" and not expr.arguments[1:])
                or (operation == "top" and expr.arguments[1:] and getattr(expr.arguments[1], "value", 0) == 1)
            )
            and isinstance(inner := expr.arguments[0], ir.Apply)
            and inner.operation.name == "contents"
        ):
            zones = self._possible(self.fact(inner.arguments[0], facts))
            on_table = not self._strict and self.shows_arrivals(Fact(zones=zones))
            if on_table or all(self._zones[zone].face_up for zone in zones):
                return Fact(joined.secret)
        if operation == "in" and _is_opening(expr.arguments[1]) and not arguments[1].cause:
            return Fact(joined.secret)  # Whatever lies in an open zone is seen, wherever it came from.
        if operation in _WHEREABOUTS:
            return Fact(joined.secret or (expr if joined.named else None))
        if operation in ("==", "!=") and any(
            (isinstance(value, ir.Const) and value.value is None)
            # Whoever sees a card can tell whether it is the one in some other place.
            or (value.type.kind in ("card", "die") and not (fact.cause or fact.named))
            for value, fact in zip(expr.arguments, arguments, strict=True)
        ):
            return Fact(joined.secret)
        if operation == "worth":
            return Fact(
                merged([joined, *(self._call(f, (arguments[1],)) for f in self._flow.category_points)]).cause
            )
        if operation in ("item", "first", "top", "of_active"):
            return arguments[0]._replace(secret=joined.secret)
        if operation in ("sorted", "highest", "lowest", "max", "min", "first_copy"):
            return joined._replace(secret=joined.cause, mine=False)
        places = [
            fact for fact, value in zip(arguments, expr.arguments, strict=True) if value.type.mentions("zone")
        ]
        return joined._replace(mine=False, zones=merged(places).zones)

    def _sees_into(self, fact: Fact) -> bool:
        viewers = self._everyone if self._seat is None else 1 << self._seat
        return all(
            zone not in self._face_down
            and (self._zones[zone].viewers & viewers == viewers or (fact.mine and self._zones[zone].viewers))
            for zone in self._possible(fact) - self._revealed
        )
