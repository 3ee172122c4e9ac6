"""Turns typed expressions into closures of a state and a frame's slots."""

from functools import cached_property

from playrules import _limits as limits
from playrules.engine.expressions import lists, operators
from playrules.engine.expressions.closures import Closure, Slots, spend
from playrules.engine.state.core import Core, fault
from playrules.engine.text.values import in_words
from playrules.program import expressions as ir
from playrules.program.expressions import Expr, Function, Template
from playrules.program.model import Program
from playrules.program.operations import Refused
from playrules.program.types import Value
from playrules.secrecy.secrets import Secrets


class Evaluator:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._closures: dict[Expr, Closure] = {}
        self.derived: dict[object, Value] = {}  # what other modules work out once from the program

    @cached_property
    def secrets(self) -> Secrets:
        return Secrets(self.program)

    def closure(self, expr: Expr) -> Closure:
        """Only for the Program's own expressions, since the result is kept."""
        known = self._closures.get(expr)
        return known or self._closures.setdefault(expr, self.compile(expr))

    def call(self, function: Function, core: Core, *arguments: Value) -> Value:
        slots = [*arguments, *[None] * (function.size - len(arguments))]
        return self.closure(function.body)(core, slots)

    def text(self, template: Template, core: Core, slots: Slots) -> str:
        def words(expr: Expr) -> str:
            return in_words(self.program, core, expr.type, self.closure(expr)(core, slots))

        return "".join(part if isinstance(part, str) else words(part) for part in template)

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
                return operators.owned_cell(self, expr)
            case ir.Attribute():
                return operators.attribute(self, expr)
            case ir.Part():
                return operators.part(self, expr)
            case ir.Apply():
                return operators.apply(self, expr)
            case ir.Pack(items=(only,)):
                item = self.compile(only)
                return lambda core, slots: (item(core, slots),)
            case ir.Pack():
                items = [self.compile(item) for item in expr.items]
                return lambda core, slots: tuple([item(core, slots) for item in items])
            case ir.Choose():
                return self._choose(expr)
            case ir.Comprehension():
                return lists.comprehension(self, expr)
            case ir.Invoke():
                return self._invoke(expr)
            case ir.Lookup():
                return self._lookup(expr)
            case ir.Rewrite():
                return self._rewrite(expr)
            case ir.Subsets():
                return lists.subsets_of(self, expr)
            case ir.Combos():
                return lists.combos_of(self, expr)
        assert isinstance(expr, ir.Fail)

        def fail(core: Core, slots: Slots) -> Value:
            raise fault(expr.at, expr.message)

        return fail

    def optional(self, expr: Expr | None) -> Closure | None:
        return self.compile(expr) if expr else None

    def _choose(self, expr: ir.Choose) -> Closure:
        test, then, otherwise = map(self.compile, (expr.condition, expr.then, expr.otherwise))
        if isinstance(expr.otherwise, ir.Const):
            fallback = expr.otherwise.value
            return lambda core, slots: then(core, slots) if test(core, slots) else fallback
        if isinstance(expr.then, ir.Const):
            settled = expr.then.value
            return lambda core, slots: settled if test(core, slots) else otherwise(core, slots)
        return lambda core, slots: then(core, slots) if test(core, slots) else otherwise(core, slots)

    def worth(self, program: Program, core: Core, category: int, seat: int) -> Value:
        scored = program.categories[category]
        if scored.points is None:
            raise Refused(f"`{scored.name}` has no points of its own. Add `worth N` to the step.")
        return self.nested(scored.points, core, [seat])

    def nested(self, function: Function, core: Core, arguments: list[Value]) -> Value:
        """Like `call`, for a function that may come back to itself, so its depth is limited."""
        body = function.body
        if core.depth + len(core.frames) >= limits.CALL_DEPTH:
            raise fault(body.at, f"Calls nest beyond the limit of {limits.CALL_DEPTH} here.", "limit")
        core.depth += 1
        try:
            spend(core, 1, body)
            return self.closure(body)(core, arguments + [None] * (function.size - len(arguments)))
        except RecursionError:
            raise fault(body.at, "Calls and expressions together nest beyond the limit.", "limit") from None
        finally:
            core.depth -= 1

    def _invoke(self, expr: ir.Invoke) -> Closure:
        function, operands = expr.function, [self.compile(argument) for argument in expr.arguments]
        blank: Slots = [None] * function.size
        passed = list(enumerate(operands))
        body: Closure | None = None

        def recurse(core: Core, slots: Slots) -> Value:
            return self.nested(function, core, [operand(core, slots) for operand in operands])

        def invoke(core: Core, slots: Slots) -> Value:
            nonlocal body
            body = body or self.closure(function.body)
            core.work += 1
            if core.work > limits.ITERATIONS:
                spend(core, 0, expr)
            own = blank.copy()
            for slot, operand in passed:
                own[slot] = operand(core, slots)
            return body(core, own)

        match function.body, operands:
            case ir.Attribute(subject=ir.Local(slot=1), table=table), [_, item]:
                # A hook that only reads a field, such as a card's suit, needs no call unless it faults.
                return lambda core, slots: (
                    invoke(core, slots) if (index := item(core, slots)) is None else table[index]
                )
        return recurse if function.recursive else invoke

    def _lookup(self, expr: ir.Lookup) -> Closure:
        key = self.compile(expr.key)
        compiled = {case: self.compile(case) for case in set(expr.cases.values())}
        cases = {value: compiled[case] for value, case in expr.cases.items()}
        otherwise = self.optional(expr.otherwise)

        def look_up(core: Core, slots: Slots) -> Value:
            value = key(core, slots)
            if (case := cases.get(value, otherwise)) is None:
                missing = in_words(self.program, core, expr.key.type, value)
                raise fault(expr.at, f"`{expr.name}` has no entry for {missing}, and no `else`.")
            return case(core, slots)

        if all(isinstance(case, ir.Const) for case in compiled) and isinstance(expr.otherwise, ir.Const):
            values = {value: case.value for value, case in expr.cases.items() if isinstance(case, ir.Const)}
            fallback = expr.otherwise.value
            return lambda core, slots: values.get(key(core, slots), fallback)
        return look_up

    def _rewrite(self, expr: ir.Rewrite) -> Closure:
        stages, slot = [self.compile(stage) for stage in expr.stages], expr.slot

        def rewrite(core: Core, slots: Slots) -> Value:
            for stage in stages:
                slots[slot] = stage(core, slots)
            return slots[slot]

        return rewrite
