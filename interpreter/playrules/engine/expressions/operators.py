"""Closures for fields, operators and built-in functions.

A Python call costs more than most operations, so the commonest operands, a local name or a constant,
are read in place.
"""

from collections.abc import Callable

from playrules import _limits as limits
from playrules.engine.expressions.closures import Closure, Compiler, Slots, none_fault, refusal, spend
from playrules.engine.state.core import Core
from playrules.program import builtins
from playrules.program import expressions as ir
from playrules.program.operations import Refused
from playrules.program.types import Value


def _slot_of(expr: ir.Expr) -> int:
    return expr.slot if isinstance(expr, ir.Local) else -1


def owned_cell(compiler: Compiler, expr: ir.Read) -> Closure:
    assert expr.owner
    whose, base = expr.owner, expr.variable.base
    owner, slot = compiler.compile(whose), _slot_of(whose)

    def read(core: Core, slots: Slots) -> Value:
        if (index := slots[slot] if slot >= 0 else owner(core, slots)) is None:
            raise none_fault(whose, whose.type.described)
        return core.cells[base + index]

    return read


def attribute(compiler: Compiler, expr: ir.Attribute, *, opening_zone: bool = False) -> Closure:
    subject, slot, table = compiler.compile(expr.subject), _slot_of(expr.subject), expr.table

    def look_up(core: Core, slots: Slots) -> Value:
        if (index := slots[slot] if slot >= 0 else subject(core, slots)) is None:
            raise none_fault(expr.subject, expr.subject.type.described)
        return core.zones[table[index]] if opening_zone else table[index]

    return look_up


def part(compiler: Compiler, expr: ir.Part) -> Closure:
    subject, slot, position = compiler.compile(expr.subject), _slot_of(expr.subject), expr.position

    def take(core: Core, slots: Slots) -> Value:
        if (whole := slots[slot] if slot >= 0 else subject(core, slots)) is None:
            raise none_fault(expr.subject, expr.subject.type.described)
        return whole[position]

    return take


def apply(compiler: Compiler, expr: ir.Apply) -> Closure:
    match expr.operation, expr.arguments:
        case builtins.TURN, _:
            return lambda core, slots: core.turn
        case builtins.CONTENTS, (ir.Const(value=int() as zone),):
            return lambda core, slots: core.zones[zone]
        case builtins.CONTENTS, (ir.Attribute() as owned,) if None not in owned.table:
            return attribute(compiler, owned, opening_zone=True)
        case builtins.NOT, (condition,):
            test = compiler.compile(condition)
            return lambda core, slots: not test(core, slots)
        case builtins.EQUAL | builtins.UNEQUAL, (left, right):
            return _equality(compiler, left, right, equal=expr.operation is builtins.EQUAL)
        case builtins.IN, (sought, ir.Const(value=tuple() as listed)):
            item, members = compiler.compile(sought), frozenset(listed)
            return lambda core, slots: item(core, slots) in members
    operands = [compiler.compile(argument) for argument in expr.arguments]
    return _pure(expr, operands) if isinstance(expr.operation, ir.Pure) else _query(compiler, expr, operands)


def _equality(compiler: Compiler, one: ir.Expr, other: ir.Expr, *, equal: bool) -> Closure:
    left, right = compiler.compile(one), compiler.compile(other)
    if isinstance(other, ir.Const):
        value = other.value
        return lambda core, slots: (left(core, slots) == value) is equal
    if not one.type.mentions("list"):
        return lambda core, slots: (left(core, slots) == right(core, slots)) is equal

    def compare_lists(core: Core, slots: Slots) -> Value:
        items = left(core, slots)
        spend(core, len(items or ()), one)
        return (items == right(core, slots)) is equal

    return compare_lists


def _query(compiler: Compiler, expr: ir.Apply, operands: list[Closure]) -> Closure:
    program, builtin = compiler.program, expr.operation
    query: Callable[..., Value] = compiler.worth if builtin is builtins.WORTH else builtin.python
    only = operands[0] if len(operands) == 1 else None

    def ask_state(core: Core, slots: Slots) -> Value:
        try:
            if only:
                return query(program, core, only(core, slots))
            return query(program, core, *[operand(core, slots) for operand in operands])
        except (TypeError, Refused) as error:
            raise refusal(expr, error) from None

    return ask_state


def _pure(expr: ir.Apply, operands: list[Closure]) -> Closure:
    operation, first = expr.operation.python, operands[0]
    second = operands[1] if len(operands) > 1 else None

    def compute(core: Core, slots: Slots) -> Value:
        try:
            if second:
                return operation(first(core, slots), second(core, slots))
            return operation(first(core, slots))
        except (TypeError, Refused) as error:
            raise refusal(expr, error) from None

    def compute_metered(core: Core, slots: Slots) -> Value:
        values = (first(core, slots), second(core, slots)) if second else (first(core, slots),)
        try:
            result = operation(*values)
        except (TypeError, Refused) as error:
            raise refusal(expr, error) from None
        for value in values if expr.operation is not builtins.RANGE else (result,):
            if type(value) is tuple:
                core.work += len(value)
        if core.work > limits.ITERATIONS:
            spend(core, 0, expr)
        return result

    def compute_many(core: Core, slots: Slots) -> Value:
        try:
            return operation(*[operand(core, slots) for operand in operands])
        except (TypeError, Refused) as error:
            raise refusal(expr, error) from None

    if len(operands) > 2:
        return compute_many
    handles_lists = any(value.type.kind == "list" for value in (expr, *expr.arguments))
    return compute_metered if handles_lists and not expr.operation.instant else compute
