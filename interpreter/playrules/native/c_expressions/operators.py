"""Writes a built-in as C: from the pattern in its record, or by the function that the record names."""

from collections.abc import Callable

from playrules import _limits as limits
from playrules.native.c_expressions import list_operators as lists
from playrules.native.c_expressions import values
from playrules.native.c_expressions.protocol import Writing, as_word, equal, ordered, wider
from playrules.native.c_expressions.values import Built, Contents, Held, Stream, Visit, Word, boxed, kept
from playrules.native.optimiser.nodes import is_word
from playrules.program import builtins
from playrules.program.expressions import Apply, Builtin, Const
from playrules.program.types import Type, zone_of


def apply(writer: Writing, expr: Apply) -> Held:
    out, builtin = writer.out, expr.operation
    if builtin.c.isidentifier():
        return writer_of(builtin)(writer, expr)
    code = builtin.c.format(*[writer.needed(each).code for each in expr.arguments])
    if is_word(expr.type):
        return Word(out.let(code), sure=not builtin.optional)
    most = writer.unit.domain(expr.type.element) or limits.LIST
    return Built(expr.type.element, out.allocate(code), sure=True, most=most)


def writer_of(builtin: Builtin) -> Callable[[Writing, Apply], Held]:
    found: Callable[[Writing, Apply], Held] = (vars(lists) | globals())[f"write_{builtin.c}"]
    return found


def _operands(writer: Writing, expr: Apply) -> tuple[Type, Held, Held]:
    one, other = (kept(writer.out, writer.value(each)) for each in expr.arguments)
    return wider(*[each.type for each in expr.arguments]), one, other


def write_equality(writer: Writing, expr: Apply) -> Held:
    same = equal(writer.out, *_operands(writer, expr))
    return Word(f"!{same}" if expr.operation is builtins.UNEQUAL else same, sure=True)


def write_order(writer: Writing, expr: Apply) -> Held:
    type_, one, other = _operands(writer, expr)
    return Word(ordered(writer, type_, one, expr.operation.name, other), sure=True)


def write_greater_or_lesser(writer: Writing, expr: Apply) -> Held:
    type_, *both = _operands(writer, expr)
    one, other = (as_word(writer.out, held) for held in both)
    second_wins = ordered(writer, type_, other, ">" if expr.operation is builtins.MAX else "<", one)
    return Word(writer.out.let(f"{second_wins} ? {other.code} : {one.code}"), sure=True)


def write_number_range(writer: Writing, expr: Apply) -> Held:
    low, high = (writer.needed(end).code for end in expr.arguments)
    most = writer.unit.domain(expr.type.element) or limits.LIST
    length = writer.out.let(f"range_length(g, {low}, {high})")
    return values.Range(expr.type.element, f"(V){low}", length, most=most)


def write_between(writer: Writing, expr: Apply) -> Held:
    item, low, high = writer.word(expr.arguments[0]), *map(writer.needed, expr.arguments[1:])
    return Word(f"({low.code} <= {item.code} && {item.code} <= {high.code})", sure=True)


def contents(writer: Writing, zone: Word, element: Type) -> Contents:
    code = writer.present(zone, zone_of(element)).code
    bits = writer.out.let(f"g->set[{code}]", "Bits") if writer.unit.has_few_pieces else None
    return Contents(element, code, zone.zones, most=writer.unit.pieces, bits=bits)


def write_zones_opened(writer: Writing, expr: Apply) -> Held:
    out, element = writer.out, expr.type.element
    return lists.flattened(writer, expr, lambda zone: contents(writer, as_word(out, zone), element))


def write_of_active(writer: Writing, expr: Apply) -> Held:
    out, zones = writer.out, writer.seq(expr.arguments[0])

    def produce(visit: Visit, in_order: bool) -> None:
        def if_active(item: Held) -> None:
            zone = writer.present(as_word(out, item), zones.element)
            with out.block(f"if (ZONE[{zone.code}].player < 0 || is_active(g, ZONE[{zone.code}].player))"):
                visit(zone)

        zones.each(out, if_active, in_order=in_order)

    return Stream(zones.element, produce, most=zones.most)


def write_worth(writer: Writing, expr: Apply) -> Held:
    category, seat = writer.needed(expr.arguments[0]), writer.word(expr.arguments[1])
    return Word(writer.out.let(f"worth(g, {category.code}, {seat.code})"))


def write_first_copy(writer: Writing, expr: Apply) -> Held:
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


def write_negation(writer: Writing, expr: Apply) -> Held:
    return Word(f"!{writer.truth(expr.arguments[0])}", sure=True)


def write_zone_contents(writer: Writing, expr: Apply) -> Held:
    return contents(writer, writer.word(expr.arguments[0]), expr.type.element)
