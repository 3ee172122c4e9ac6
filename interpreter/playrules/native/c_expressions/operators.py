"""Operators and built-in functions as C. `operations.PURE` and `queries.QUERIES` say what each means."""

from collections.abc import Callable

from playrules import _limits as limits
from playrules.native.c_expressions import list_operators as lists
from playrules.native.c_expressions.protocol import Writing, as_word, equal, ordered, wider
from playrules.native.c_expressions.values import (
    Built,
    Contents,
    Held,
    Range,
    Stream,
    Visit,
    Word,
    boxed,
    kept,
)
from playrules.native.optimiser.nodes import is_word
from playrules.program.expressions import Apply, Const, Expr
from playrules.program.types import Type, zone_of

# C for those whose operands must all be there, and whether the result then always is.
_ON_WORDS = {
    "+": ("add(g, {}, {})", True),
    "-": ("subtract(g, {}, {})", True),
    "*": ("multiply(g, {}, {})", True),
    "//": ("divide(g, {}, {})", True),
    "%": ("modulo(g, {}, {})", True),
    "negate": ("-(V)({})", True),
    "abs": ("MAX((V)({0}), -(V)({0}))", True),
    "turn": ("g->turn", True),
    "to_move": ("g->to_move", False),
    "over": ("g->ending >= 0", True),
    "ending": ("g->ending < 0 ? NONE : g->ending", False),
    "holder": ("ZONE[g->where[{0}]].player < 0 ? NONE : ZONE[g->where[{0}]].player", False),
    "sheet": ("or_zero(g->cells[CATEGORIES[{1}].boxes + {0}])", True),
    ".zone": ("g->where[{}]", True),
    ".moved_by": ("g->moved_by[{0}] < 0 ? NONE : g->moved_by[{0}]", False),
    ".face": ("FACES[g->face[{}]]", True),
    ".face_up": ("seats_seeing(g, {}) == EVERYONE", True),
    ".payoff": ("g->payoffs[within(g, {}, g->paid ? SEATS : 0)]", True),
}
_MAKING_LISTS = {
    "winners": "winners(g)",
    "seats_from_turn": "seats_from(g, g->turn, 0)",
    "around": "seats_from(g, {}, 1)",
    "unscored": "unscored(g, {})",
}


def apply(writer: Writing, expr: Apply) -> Held:
    out, operation = writer.out, expr.operation
    if operation in _ON_WORDS:
        pattern, sure = _ON_WORDS[operation]
        return Word(out.let(pattern.format(*[writer.needed(each).code for each in expr.arguments])), sure)
    if operation in _MAKING_LISTS:
        call = _MAKING_LISTS[operation].format(*[writer.needed(each).code for each in expr.arguments])
        most = writer.unit.domain(expr.type.element) or 0
        return Built(expr.type.element, out.allocate(call), sure=True, most=most)
    return (_OTHERS.get(operation) or lists.OPERATORS[operation])(writer, expr)


def _operands(writer: Writing, expr: Apply) -> tuple[Type, Held, Held]:
    one, other = (kept(writer.out, writer.value(each)) for each in expr.arguments)
    return wider(*[each.type for each in expr.arguments]), one, other


def _equality(writer: Writing, expr: Apply) -> Held:
    return Word("!" * (expr.operation == "!=") + equal(writer.out, *_operands(writer, expr)), sure=True)


def _order(writer: Writing, expr: Apply) -> Held:
    type_, one, other = _operands(writer, expr)
    return Word(ordered(writer, type_, one, expr.operation, other), sure=True)


def _greater_or_lesser(writer: Writing, expr: Apply) -> Held:
    type_, *both = _operands(writer, expr)
    one, other = (as_word(writer.out, held) for held in both)
    second_wins = ordered(writer, type_, other, ">" if expr.operation == "max" else "<", one)
    return Word(writer.out.let(f"{second_wins} ? {other.code} : {one.code}"), sure=True)


def _range(writer: Writing, expr: Apply) -> Held:
    low, high = (writer.needed(end).code for end in expr.arguments)
    most = writer.unit.domain(expr.type.element) or limits.LIST
    return Range(expr.type.element, f"(V){low}", writer.out.let(f"range_length(g, {low}, {high})"), most=most)


def _between(writer: Writing, expr: Apply) -> Held:
    item, low, high = writer.word(expr.arguments[0]), *map(writer.needed, expr.arguments[1:])
    return Word(f"({low.code} <= {item.code} && {item.code} <= {high.code})", sure=True)


def contents(writer: Writing, zone: Word, element: Type) -> Contents:
    code = writer.present(zone, zone_of(element)).code
    bits = writer.out.let(f"g->set[{code}]", "Bits") if writer.unit.has_few_pieces else None
    return Contents(element, code, zone.zones, most=writer.unit.pieces, bits=bits)


def _each_zone_opened(writer: Writing, expr: Apply) -> Held:
    out, element = writer.out, expr.type.element
    return lists.flattened(writer, expr, lambda zone: contents(writer, as_word(out, zone), element))


def _of_active(writer: Writing, expr: Apply) -> Held:
    out, zones = writer.out, writer.seq(expr.arguments[0])

    def produce(visit: Visit, in_order: bool) -> None:
        def if_active(item: Held) -> None:
            zone = writer.present(as_word(out, item), zones.element)
            with out.block(f"if (ZONE[{zone.code}].player < 0 || is_active(g, ZONE[{zone.code}].player))"):
                visit(zone)

        zones.each(out, if_active, in_order=in_order)

    return Stream(zones.element, produce, most=zones.most)


def _next(writer: Writing, expr: Apply) -> Held:
    seat, *places = (writer.needed(each).code for each in expr.arguments)
    return Word(writer.out.let(f"next_player(g, {seat}, {places[0] if places else 1})"))


def _worth(writer: Writing, expr: Apply) -> Held:
    category, seat = writer.needed(expr.arguments[0]), writer.word(expr.arguments[1])
    return Word(writer.out.let(f"worth(g, {category.code}, {seat.code})"))


def _first_copy(writer: Writing, expr: Apply) -> Held:
    cards, table = expr.arguments
    assert isinstance(table, Const)
    out, name = writer.out, writer.unit.table_of(list(table.value))

    def first(card: Held) -> Word:
        code = boxed(out, card)
        return Word(out.let(f"{code} == NONE ? NONE : {name}[within(g, {code}, CARDS)]"))

    whole = writer.word(cards)
    if is_word(cards.type):
        return first(whole)
    result, items = out.let("NONE"), Built(cards.type.element, whole.code)
    with out.block(f"if ({whole.code} != NONE)"):
        mapped = Stream(items.element, lambda visit, _: items.each(out, lambda card: visit(first(card))))
        out.line(f"{result} = {mapped.built(out)};")
    return Word(result)


def _only(expr: Apply) -> Expr:
    return expr.arguments[0]


_OTHERS: dict[str, Callable[[Writing, Apply], Held]] = {
    **dict.fromkeys(("==", "!="), _equality),
    **dict.fromkeys(("<", "<=", ">", ">="), _order),
    **dict.fromkeys(("max", "min"), _greater_or_lesser),
    "not": lambda writer, expr: Word(f"!{writer.truth(_only(expr))}", sure=True),
    "between": _between,
    "range": _range,
    "contents": lambda writer, expr: contents(writer, writer.word(_only(expr)), expr.type.element),
    "each_zone_opened": _each_zone_opened,
    "of_active": _of_active,
    "next": _next,
    "worth": _worth,
    "first_copy": _first_copy,
}
