"""Turns typed expressions into closures of a state and a frame's slots."""

from collections.abc import Callable
from itertools import combinations, islice
from math import comb
from operator import itemgetter

from playrules import _limits as limits
from playrules._errors import PlayError
from playrules.engine.combos import ComboFinder
from playrules.engine.core import Core, fault
from playrules.engine.kinship import count_subsets, families, subsets
from playrules.engine.queries import QUERIES
from playrules.engine.wording import in_words
from playrules.program import expressions as ir
from playrules.program.expressions import Expr, Function, Template
from playrules.program.model import Program
from playrules.program.operations import INSTANT, PURE, Refused, check_length
from playrules.program.types import BOOL, CARD, DIE, Value

Slots = list[Value]
Closure = Callable[[Core, Slots], Value]


def spend(core: Core, work: int, expr: Expr) -> None:
    core.work += work
    if core.work > limits.ITERATIONS:
        message = f"This passes the limit of {limits.ITERATIONS:,} loop iterations between two decisions."
        raise fault(expr.at, message, "limit")


def none_fault(expr: Expr, need: str = "a value") -> PlayError:
    return fault(expr.at, f"`{expr.at.text[:60]}` is none, but {need} is needed here.")


def _refusal(expr: Expr, error: Exception) -> PlayError:
    """Python refuses to add, order or iterate over None, which saves testing for it everywhere."""
    if isinstance(error, Refused):
        return fault(expr.at, str(error), error.code)
    return fault(expr.at, f"`{expr.at.text[:60]}` meets `none` where it needs a value.")


class Evaluator:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._closures: dict[Expr, Closure] = {}

    def closure(self, expr: Expr) -> Closure:
        """Only for the Program's own expressions, since the result is kept."""
        known = self._closures.get(expr)
        return known or self._closures.setdefault(expr, self.compile(expr))

    def call(self, function: Function, core: Core, *arguments: Value) -> Value:
        slots = [*arguments, *[None] * (function.size - len(arguments))]
        return self.closure(function.body)(core, slots)

    def text(self, template: Template, core: Core, slots: Slots) -> str:
        return "".join(
            part
            if isinstance(part, str)
            else in_words(self.program, core, part.type, self.closure(part)(core, slots))
            for part in template
        )

    def compile(self, expr: Expr) -> Closure:
        match expr:
            case ir.Const(value=value):
                return lambda core, slots: value
            case ir.Local(slot=slot):
                return lambda core, slots: slots[slot]
            case ir.Read(owner=None):
                base = expr.variable.base
                return lambda core, slots: core.cells[base]
            case ir.Read():
                return self._owned_cell(expr)
            case ir.Attribute():
                return self._attribute(expr)
            case ir.Part():
                return self._part(expr)
            case ir.Apply():
                return self._apply(expr)
            case ir.Pack():
                items = [self.compile(item) for item in expr.items]
                return lambda core, slots: tuple([item(core, slots) for item in items])
            case ir.Choose():
                return self._choose(expr)
            case ir.Comprehension():
                return self._comprehension(expr)
            case ir.Invoke():
                return self._invoke(expr)
            case ir.Lookup():
                return self._lookup(expr)
            case ir.Rewrite():
                return self._rewrite(expr)
            case ir.Subsets():
                return self._subsets(expr)
            case ir.Combos():
                return self._combos(expr)
        assert isinstance(expr, ir.Fail)
        message = expr.message

        def fail(core: Core, slots: Slots) -> Value:
            raise fault(expr.at, message)

        return fail

    def _optional(self, expr: Expr | None) -> Closure | None:
        return self.compile(expr) if expr else None

    def _owned_cell(self, expr: ir.Read) -> Closure:
        assert expr.owner
        owner_expr, owner, base = expr.owner, self.compile(expr.owner), expr.variable.base

        def read(core: Core, slots: Slots) -> Value:
            if (index := owner(core, slots)) is None:
                raise none_fault(owner_expr, owner_expr.type.described)
            return core.cells[base + index]

        return read

    def _attribute(self, expr: ir.Attribute) -> Closure:
        subject, table = self.compile(expr.subject), expr.table

        def attribute(core: Core, slots: Slots) -> Value:
            if (index := subject(core, slots)) is None:
                raise none_fault(expr.subject, expr.subject.type.described)
            return table[index]

        return attribute

    def _part(self, expr: ir.Part) -> Closure:
        subject, position = self.compile(expr.subject), expr.position

        def part(core: Core, slots: Slots) -> Value:
            if (whole := subject(core, slots)) is None:
                raise none_fault(expr.subject, expr.subject.type.described)
            return whole[position]

        return part

    def _choose(self, expr: ir.Choose) -> Closure:
        test, then, otherwise = map(self.compile, (expr.condition, expr.then, expr.otherwise))
        if isinstance(expr.otherwise, ir.Const):
            fallback = expr.otherwise.value
            return lambda core, slots: then(core, slots) if test(core, slots) else fallback
        if isinstance(expr.then, ir.Const):
            settled = expr.then.value
            return lambda core, slots: settled if test(core, slots) else otherwise(core, slots)
        return lambda core, slots: then(core, slots) if test(core, slots) else otherwise(core, slots)

    def _apply(self, expr: ir.Apply) -> Closure:
        program, name = self.program, expr.operation
        operands = [self.compile(argument) for argument in expr.arguments]
        if name == "turn":
            return lambda core, slots: core.turn
        if name in ("==", "!=") and isinstance(expr.arguments[1], ir.Const):
            left, right = operands[0], expr.arguments[1].value
            if name == "==":
                return lambda core, slots: left(core, slots) == right
            return lambda core, slots: left(core, slots) != right
        if name not in PURE:
            query = self._worth if name == "worth" else QUERIES[name]

            def ask_state(core: Core, slots: Slots) -> Value:
                values = [operand(core, slots) for operand in operands]
                try:
                    return query(program, core, *values)
                except (TypeError, Refused) as error:
                    raise _refusal(expr, error) from None

            return ask_state
        return self._pure(expr, operands)

    def _pure(self, expr: ir.Apply, operands: list[Closure]) -> Closure:
        operation, first, second = PURE[expr.operation], operands[0], operands[-1]
        lists = [value for value in (expr, *expr.arguments) if value.type.kind == "list"]

        def metered(core: Core, slots: Slots) -> Value:
            values = [operand(core, slots) for operand in operands]
            try:
                result = operation(*values)
            except (TypeError, Refused) as error:
                raise _refusal(expr, error) from None
            spend(
                core,
                max([len(value) for value in (result, *values) if type(value) is tuple], default=0),
                expr,
            )
            return result

        def unary(core: Core, slots: Slots) -> Value:
            try:
                return operation(first(core, slots))
            except (TypeError, Refused) as error:
                raise _refusal(expr, error) from None

        def binary(core: Core, slots: Slots) -> Value:
            try:
                return operation(first(core, slots), second(core, slots))
            except (TypeError, Refused) as error:
                raise _refusal(expr, error) from None

        if expr.operation not in INSTANT and not all(isinstance(value, ir.Const) for value in lists):
            return metered
        return unary if len(operands) == 1 else binary

    def _worth(self, program: Program, core: Core, category: int, seat: int) -> Value:
        points = program.categories[category].points
        if points is None:
            raise Refused(
                f"`{program.categories[category].name}` has no points of its own. Add `worth N` to the step."
            )
        return self._nested(points, core, [seat, *[None] * (points.size - 1)])

    def _nested(self, function: Function, core: Core, slots: Slots) -> Value:
        """Run a function that may come back to itself."""
        if core.depth + len(core.frames) >= limits.CALL_DEPTH:
            raise fault(
                function.body.at, f"Calls nest beyond the limit of {limits.CALL_DEPTH} here.", "limit"
            )
        core.depth += 1
        try:
            spend(core, 1, function.body)
            return self.closure(function.body)(core, slots)
        except RecursionError:
            raise fault(
                function.body.at, "Calls and expressions together nest beyond the limit.", "limit"
            ) from None
        finally:
            core.depth -= 1

    def _invoke(self, expr: ir.Invoke) -> Closure:
        function, operands = expr.function, [self.compile(argument) for argument in expr.arguments]
        padding = [None] * (function.size - len(operands))
        body: Closure | None = None

        def recurse(core: Core, slots: Slots) -> Value:
            return self._nested(function, core, [operand(core, slots) for operand in operands] + padding)

        def invoke(core: Core, slots: Slots) -> Value:
            nonlocal body
            body = body or self.closure(function.body)
            spend(core, 1, expr)
            return body(core, [operand(core, slots) for operand in operands] + padding)

        return recurse if function.recursive else invoke

    def _lookup(self, expr: ir.Lookup) -> Closure:
        key, compiled = (
            self.compile(expr.key),
            {case: self.compile(case) for case in set(expr.cases.values())},
        )
        cases = {value: compiled[case] for value, case in expr.cases.items()}
        otherwise = self._optional(expr.otherwise)

        def look_up(core: Core, slots: Slots) -> Value:
            value = key(core, slots)
            if (case := cases.get(value, otherwise)) is None:
                missing = in_words(self.program, core, expr.key.type, value)
                raise fault(expr.at, f"`{expr.name}` has no entry for {missing}, and no `else`.")
            return case(core, slots)

        return look_up

    def _rewrite(self, expr: ir.Rewrite) -> Closure:
        stages, slot = [self.compile(stage) for stage in expr.stages], expr.slot

        def rewrite(core: Core, slots: Slots) -> Value:
            for stage in stages:
                slots[slot] = stage(core, slots)
            return slots[slot]

        return rewrite

    def _comprehension(self, expr: ir.Comprehension) -> Closure:
        element, key = self.compile(expr.element), self._optional(expr.key)
        if expr.reduce in ("any", "all"):
            return self._search(expr, element, sought=expr.reduce == "any")
        collect = (lambda core, slots: (key(core, slots), element(core, slots))) if key else element
        for depth, loop in enumerate(reversed(expr.loops)):
            collect = self._loop(expr, loop, collect, innermost=depth == 0)
        extreme = {"highest": max, "lowest": min}.get(expr.reduce)

        def comprehend(core: Core, slots: Slots) -> Value:
            found = collect(core, slots)
            try:
                if extreme and key:
                    return extreme(found, key=itemgetter(0), default=(None, None))[1]
                if extreme:
                    return extreme(found, default=None)
                return tuple([item for _, item in sorted(found, key=itemgetter(0))] if key else found)
            except TypeError as error:
                raise _refusal(expr, error) from None

        return comprehend

    def _items(self, expr: Expr, source_expr: Expr) -> Closure:
        source = self.compile(source_expr)

        def items(core: Core, slots: Slots) -> Value:
            if (found := source(core, slots)) is None:
                raise none_fault(source_expr, "a list")
            spend(core, len(found), expr)
            return found

        return items

    def _loop(self, expr: Expr, loop: ir.Loop, inner: Closure, *, innermost: bool) -> Closure:
        items, slot = self._items(expr, loop.source), loop.slot
        test = self._optional(loop.condition)

        def collect(core: Core, slots: Slots) -> Value:
            found: list[Value] = []
            add = found.append if innermost else found.extend
            for item in items(core, slots):
                slots[slot] = item
                if test is None or test(core, slots):
                    add(inner(core, slots))
                    if len(found) > limits.LIST:
                        raise fault(
                            expr.at, f"This list would pass the limit of {limits.LIST:,} items.", "limit"
                        )
            return found

        return collect

    def _search(self, expr: ir.Comprehension, element: Closure, *, sought: bool) -> Closure:
        def level(loop: ir.Loop, inner: Closure) -> Closure:
            items, slot = self._items(expr, loop.source), loop.slot
            test = self._optional(loop.condition)

            def search(core: Core, slots: Slots) -> Value:
                for item in items(core, slots):
                    slots[slot] = item
                    if (test is None or test(core, slots)) and bool(inner(core, slots)) is sought:
                        return sought
                return not sought

            return search

        for loop in reversed(expr.loops):
            element = level(loop, element)
        return element

    def _subsets(self, expr: ir.Subsets) -> Closure:
        sizes, items = self._items(expr, expr.sizes), self._items(expr, expr.items)
        of_pieces = expr.items.type.element in (CARD, DIE)
        merges = expr.distinct and of_pieces

        def build(core: Core, slots: Slots) -> Value:
            pool, asked = items(core, slots), sizes(core, slots)
            if of_pieces and None in pool:
                raise none_fault(expr.items)
            try:
                wanted = [size for size in dict.fromkeys(asked) if 0 <= size <= len(pool)]
                groups = families(self.program, core, pool) if merges else []
                total = 0
                for size in wanted:
                    ways = (
                        count_subsets(groups, size)
                        if merges
                        else comb(len(pool), min(size, len(pool) - size, 64))
                    )
                    check_length(total := total + ways)
                    spend(core, ways * max(size, 1), expr)
            except (TypeError, Refused) as error:
                raise _refusal(expr, error) from None
            if merges:
                return tuple([subset for size in wanted for subset in subsets(groups, size)])
            # In deck order, so that a subset tells nothing of the order of a hand.
            pool = sorted(pool) if of_pieces else pool
            return tuple([subset for size in wanted for subset in combinations(pool, size)])

        return build

    def _combos(self, expr: ir.Combos) -> Closure:
        player, length = self.compile(expr.player), self._optional(expr.length)
        pieces, kinds = self._items(expr, expr.pieces), self._items(expr, expr.kinds)
        piece_type, patterns = expr.pieces.type.element, self.program.patterns

        def build(core: Core, slots: Slots) -> Value:
            seat, pool = player(core, slots), pieces(core, slots)
            if None in pool:
                raise none_fault(expr.pieces)

            def call(function: Function, values: tuple[Value, ...]) -> Value:
                return self._nested(
                    function, core, [seat, *values, *[None] * (function.size - 1 - len(values))]
                )

            finder = ComboFinder(
                self.program, core, pool, expr.distinct, call, lambda work: spend(core, work, expr)
            )
            wanted_length = length(core, slots) if length else None
            found: list[Value] = []
            for kind in dict.fromkeys(kinds(core, slots)):
                if kind is not None and patterns[kind].piece == piece_type:
                    found += islice(
                        finder.find(kind, wanted_length), 1 if expr.type == BOOL else limits.LIST + 1
                    )
                    if found and expr.type == BOOL:
                        return True
                    if len(found) > limits.LIST:
                        raise fault(
                            expr.at, f"This list would pass the limit of {limits.LIST:,} items.", "limit"
                        )
            return False if expr.type == BOOL else tuple(found)

        return build
