"""Building expressions: the conversions between types, and constant folding."""

from dataclasses import replace

from playrules._spans import Span
from playrules.program import builtins, expressions, types
from playrules.program.expressions import Apply, Attribute, Builtin, Choose, Const, Expr, Pack, Part
from playrules.program.operations import Refused
from playrules.program.types import BOOL, COMBO_FIELDS, NONE, Type, Value, list_of

_LONGEST_FOLDED_LIST = 1_024
_OPENERS = {"zone": builtins.ZONES_OPENED, "list": builtins.LISTS_OPENED, "combo": builtins.COMBOS_OPENED}


def apply(operation: Builtin, result: Type, at: Span, *arguments: Expr) -> Expr:
    values = [argument.value for argument in arguments if isinstance(argument, Const)]
    if isinstance(operation, expressions.Pure) and len(values) == len(arguments):
        try:
            if operation is not builtins.RANGE or values[1] - values[0] < _LONGEST_FOLDED_LIST:
                value = operation.python(*values)
                if not isinstance(value, tuple) or len(value) <= _LONGEST_FOLDED_LIST:
                    return Const(result, at, value)
        except (Refused, TypeError):
            pass  # It may stand in a branch that these options never take.
    return Apply(result, at, operation, arguments)


def pack(result: Type, at: Span, items: list[Expr]) -> Expr:
    values = tuple(item.value for item in items if isinstance(item, Const))
    if len(values) == len(items) and sum(map(_weight, values)) <= _LONGEST_FOLDED_LIST:
        return Const(result, at, values)
    return Pack(result, at, tuple(items))


def _weight(value: Value) -> int:
    return 1 + sum(map(_weight, value)) if isinstance(value, tuple) else 1


def attribute(
    name: str, result: Type, at: Span, table: tuple[Value, ...], subject: Expr, lacking: str
) -> Expr:
    if isinstance(subject, Const) and subject.value is not None:
        return Const(result, at, table[subject.value])
    return Attribute(result, at, name, table, subject, lacking)


def choose(at: Span, condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    result = types.common(then.type, otherwise.type) or then.type
    if isinstance(condition, Const):
        return replace(then if condition.value else otherwise, type=result)
    return Choose(result, at, condition, then, otherwise)


def negation(condition: Expr) -> Expr:
    return apply(builtins.NOT, BOOL, condition.at, condition)


def opened(value: Expr) -> Expr:
    """A zone or a combo as the list of its pieces; anything else as it is."""
    if value.type.kind == "zone":
        return Apply(list_of(value.type.element), value.at, builtins.CONTENTS, (value,))
    if value.type.kind == "combo":
        position = COMBO_FIELDS.index("cards")
        return Part(value.type.parts[position], value.at, value, position)
    return value


def as_list(value: Expr) -> Expr:
    value = opened(value)
    if value.type.kind != "list":
        raise value.at.error("wrong-type", f"Expected a list or a zone, but this is {value.type.described}.")
    return value


def one_or_many(value: Expr) -> Expr:
    """A list as it is, and one value as a list of one."""
    return value if value.type.kind == "list" else pack(list_of(value.type), value.at, [value])


def as_many(value: Expr, element: Type) -> Expr:
    """One value of that type, or a list of them, as a list."""
    return convert(one_or_many(value), list_of(element))


def as_pieces(value: Expr) -> Expr:
    """One piece, a zone, a combo, or a list of any of those."""
    if isinstance(value, expressions.Subsets):
        message = "`N of ...` is every way to choose N, as a pick wants. To take N, write `first(..., N)`."
        raise value.at.error("wrong-type", message)
    pieces = one_or_many(opened(value))
    while pieces.type.element.kind in _OPENERS:
        inner = pieces.type.element
        flat = inner if inner.kind == "list" else opened(Const(inner, value.at, None)).type
        pieces = Apply(flat, value.at, _OPENERS[inner.kind], (pieces,))
    if pieces.type.element not in (types.CARD, types.DIE):
        raise value.at.error("wrong-type", f"Expected cards or dice, but this is {value.type.described}.")
    return pieces


def convert(value: Expr, wanted: Type) -> Expr:
    for candidate in (value, opened(value)):
        if types.common(candidate.type, wanted) == wanted:
            return candidate if candidate.type == wanted else replace(candidate, type=wanted)
    message = f"Expected {wanted.described}, but `{value.at.text[:60]}` is {value.type.described}."
    raise value.at.error("wrong-type", message + _advice(value.type, wanted))


def _advice(found: Type, wanted: Type) -> str:
    if wanted == BOOL and found.kind in ("list", "zone"):
        return " Use `any(...)`, `all(...)` or `not empty(...)`."
    if wanted == types.INT and found.kind in ("list", "zone"):
        return " Use `count(...)` or `sum(...)`."
    if wanted == list_of(types.INT) and found in (list_of(types.DIE), types.zone_of(types.DIE)):
        return " Take their faces: `die.face for die in ...`."
    if wanted == types.PLAYER and found.kind == "name":
        return f" For the next {found}, use `after(..., {found}s)`."
    if wanted == types.INT and found == types.RANK:
        return " Use its `.number`, or give ranks their points in a lookup table."
    if found == types.CARD and wanted in (types.RANK, types.SUIT, types.KIND):
        return f" Add `.{wanted}`."
    if wanted == NONE or wanted == list_of(NONE):
        return " Give the name a type where it is declared."
    if found in (list_of(wanted), types.zone_of(wanted)):
        return " Take one with `first(...)` or `top(...)`."
    return ""


def unify(values: list[Expr]) -> tuple[Type, list[Expr]]:
    """Bring values to one type, opening zones and combos only if that is what it takes."""
    for candidates in (values, [opened(value) for value in values]):
        shared: Type | None = NONE
        for candidate in candidates:
            shared = shared and types.common(shared, candidate.type)
        if shared:
            return shared, [convert(candidate, shared) for candidate in candidates]
    known = [value for value in values if value.type != NONE]
    odd = next((value for value in known if not types.common(value.type, known[0].type)), known[-1])
    found = ", but ".join(f"`{each.at.text[:60]}` is {each.type.described}" for each in (odd, known[0]))
    advice = _advice(known[0].type, odd.type) or _advice(odd.type, known[0].type)
    raise odd.at.error("wrong-type", f"{found}.{advice}")
