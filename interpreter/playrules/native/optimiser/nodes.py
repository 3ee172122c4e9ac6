"""The two kinds of expression that simplifying adds, and facts about expressions and types."""

from playrules.program.expressions import Expr, Local, children
from playrules.program.types import Type, Value

FAULT = object()


class Let(Expr):
    slot: int
    value: Expr
    body: Expr
    operands = ("value", "body")


class Tabled(Expr):
    """Worked out in advance for every value of `subject`, and last for `none`. An entry may be FAULT."""

    subject: Expr
    entries: list[Value]
    operands = ("subject",)


def is_slot(expr: Expr, slot: int) -> bool:
    return isinstance(expr, Local) and expr.slot == slot


def size_of(expr: Expr) -> int:
    return 1 + sum(map(size_of, children(expr)))


def is_word(type_: Type) -> bool:
    return type_.kind not in ("list", "tuple", "record", "combo")


def is_piece(type_: Type) -> bool:
    return type_.kind in ("card", "die")
