"""Works out in advance whatever depends on one card, name or player alone, or on nothing."""

from collections.abc import Callable, Sequence

from playrules.native.optimiser.nodes import FAULT, Tabled
from playrules.program import builtins
from playrules.program.expressions import Apply, Const, Expr, Fail, Local, Pack, Read
from playrules.program.model import Program
from playrules.program.operations import Refused
from playrules.program.types import Value

# A rule file is untrusted, so the time and space that its tables take are bounded.
_WORK = 3_000_000
_WORDS_IN_A_TABLE = 4_096

Compute = Callable[..., Value]


def name_of(expr: Expr) -> object:
    """Equal for two expressions that only read the same place. None for any that does more."""
    match expr:
        case Local():
            return expr.slot
        case Read(owner=None):
            return expr.variable
        case Apply(operation=builtins.TURN):
            return expr.operation
    return None


def strictly(compute: Compute) -> Compute:
    """A fault in any operand is a fault in the whole."""
    return lambda *values: FAULT if any(value is FAULT for value in values) else compute(*values)


def _words(value: Value) -> int:
    return 1 + sum(map(_words, value)) if isinstance(value, tuple) else 1


class Tabulator:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._work = 0

    def fold(self, expr: Expr, operands: Sequence[Expr], compute: Compute, *, eagerly: bool = False) -> Expr:
        """A constant or a table in place of `expr`, if one can be made.

        `eagerly` makes a table even over a subject that has first to be worked out.
        """
        leaves = [leaf for operand in operands for leaf in _leaves(operand)]
        varying = [leaf for leaf in leaves if not isinstance(leaf, Const | Fail)]
        subjects = [leaf.subject if isinstance(leaf, Tabled) else leaf for leaf in varying]
        rows = 1
        if subjects:
            names = set(map(name_of, subjects))
            size = self._program.domain(subjects[0].type)
            is_new = subjects[0] is varying[0] and not isinstance(subjects[0], Local)
            if size is None or (len(subjects) > 1 and (len(names) > 1 or None in names)):
                return expr
            if is_new and len(subjects) == 1 and not eagerly:
                return expr
            rows = size + 1
        weight = rows * sum(_words(leaf.value) if isinstance(leaf, Const) else 1 for leaf in leaves)
        if self._work + weight > _WORK:
            return expr
        self._work += weight
        entries = [_attempt(compute, row) for row in zip(*(_column(o, rows) for o in operands), strict=True)]
        if expr.type.kind in ("list", "tuple", "record") and sum(map(_words, entries)) > _WORDS_IN_A_TABLE:
            return expr
        if subjects:
            return Tabled(expr.type, expr.at, subjects[0], entries)
        return Fail(expr.type, expr.at, "") if entries[0] is FAULT else Const(expr.type, expr.at, entries[0])


def _leaves(expr: Expr) -> list[Expr]:
    return [leaf for item in expr.items for leaf in _leaves(item)] if isinstance(expr, Pack) else [expr]


def _column(expr: Expr, rows: int) -> list[Value]:
    match expr:
        case Const():
            return [expr.value] * rows
        case Fail():
            return [FAULT] * rows
        case Tabled():
            return expr.entries
        case Pack():
            columns, pack = [_column(item, rows) for item in expr.items], strictly(lambda *items: items)
            return [pack(*[column[row] for column in columns]) for row in range(rows)]
    return [*range(rows - 1), None]


def _attempt(compute: Compute, values: Sequence[Value]) -> Value:
    try:
        return compute(*values)
    except (Refused, TypeError):
        return FAULT
