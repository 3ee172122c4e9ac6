"""Lowers the steps that handle cards and dice, and the `deal` key."""

from typing import Any

from playrules import _limits as limits
from playrules._spans import Span
from playrules.checker.expressions.context import FixedField, Scope
from playrules.checker.expressions.conversion import as_pieces, convert, one_or_many
from playrules.checker.flow.blocks import Emitter
from playrules.checker.sections.zones import family
from playrules.program import instructions as ops
from playrules.program.expressions import Apply, Attribute, Const, Expr
from playrules.program.instructions import Facing
from playrules.program.types import CARD, DIE, INT, PLAYER, Type, list_of, zone_of
from playrules.source.tree import Mapping, Node, Scalar, as_items
from playrules.syntax import tree as syntax

_FACINGS = {"": Facing.AS_ZONE, "up": Facing.UP, "down": Facing.DOWN}


def lower_piece_step(writer: Emitter, step: syntax.Step) -> bool:
    """Write the step if it is one of these, and say whether it was."""
    scope, at = writer.scope, step.at
    parts: Any = step.parts
    match step.verb:
        case "move":
            pieces, (bottom, destination) = as_pieces(scope.infer(parts[0], CARD)), parts[1]
            to = scope.expect(destination, zone_of(pieces.type.element))
            writer.emit(ops.Move(at, scope.player, pieces, to, bool(bottom), _facing(parts[2])))
        case "draw":
            (up_to, count), source = parts[0], _source(writer, parts[1], at)
            bottom, destination = parts[2] or (None, _own_hand(writer, at))
            to, amount = scope.expect(destination, source.type), scope.expect(count, INT)
            writer.emit(
                ops.Draw(at, scope.player, amount, bool(up_to), source, to, bool(bottom), _facing(parts[3]))
            )
        case "deal":
            (up_to, count), source = parts[0], _source(writer, parts[1], at)
            packet = _packet(writer, at, source, parts[2], count)
            packet = packet._replace(up_to=bool(up_to), facing=_facing(parts[3]))
            writer.emit(ops.Deal(at, packet, arranged_next=not writer.flow.has_deal_key))
            if not writer.flow.has_deal_key:
                writer.emit(ops.Arrange(at))
        case "turn":
            writer.emit(ops.Turn(at, as_pieces(scope.infer(parts[0], CARD)), _facing(parts[1])))
        case "shuffle":
            writer.emit(ops.Shuffle(at, _zone(parts[0], scope)))
        case "gather":
            writer.emit(ops.Gather(at, _homes(writer, parts[0])))
        case "roll":
            writer.emit(ops.Roll(at, convert(as_pieces(scope.infer(parts[0])), list_of(DIE))))
        case "reveal":
            pieces = as_pieces(scope.infer(parts[0], CARD))
            audience = convert(one_or_many(scope.infer(parts[1])), list_of(PLAYER)) if parts[1] else None
            writer.emit(ops.Reveal(at, pieces, audience))
        case _:
            return False
    return True


def _facing(word: syntax.Name | None) -> Facing:
    return _FACINGS[word.text.removeprefix("face ") if word else ""]


def _zone(tree: syntax.Syntax, scope: Scope) -> Expr:
    zone = scope.infer(tree, zone_of(CARD))
    return zone if zone.type.kind == "zone" else convert(zone, zone_of(CARD))


def _source(writer: Emitter, tree: syntax.Syntax | None, at: Span) -> Expr:
    if tree:
        return _zone(tree, writer.scope)
    if writer.flow.places.stock is None:
        raise at.error("missing-key", "This game has no `deck` to take cards from.")
    return Const(zone_of(CARD), at, writer.flow.places.stock)


def _own_hand(writer: Emitter, at: Span) -> syntax.Syntax:
    if "hand" not in writer.context.fields["player"]:
        raise at.error("unknown-name", "Players have no `hand`, so say where the cards go: `draw 1 to ...`.")
    return syntax.Field(at, syntax.Name(at, "player"), syntax.Name(at, "hand"))


def _homes(writer: Emitter, tree: syntax.Syntax | None) -> tuple[int, ...]:
    homes = tuple(dict.fromkeys(deck.home for deck in writer.flow.places.decks))
    if tree is None:
        return homes
    zone = _zone(tree, writer.scope)
    if not isinstance(zone, Const) or zone.value not in homes:
        raise tree.at.error(
            "wrong-value", "Name the zone where a deck starts. To move other cards, use `move`."
        )
    return (zone.value,)


def _targets(writer: Emitter, tree: syntax.Syntax, zone_type: Type) -> Expr:
    """The bare name of a zone that each player or team has stands for all of them."""
    if isinstance(tree, syntax.Name) and tree.text not in (*writer.scope.bindings, *writer.context.symbols):
        for owner in ("player", "team"):
            symbol = writer.context.fields[owner].get(tree.text)
            if symbol and symbol.kind == "zone" and isinstance(symbol.meaning, FixedField):
                symbol.used = True
                zones = writer.flow.places.families[tree.text]
                found = list_of(zone_of(writer.flow.places.zones[zones[0]].piece))
                every = convert(Const(found, tree.at, tuple(zones)), list_of(zone_type))
                return Apply(every.type, tree.at, "of_active", (every,))
    if isinstance(tree, syntax.Name) and tree.text not in writer.scope.bindings:
        known = [*writer.flow.places.families, *writer.context.symbols, *writer.context.builtins]
        if tree.text not in known:
            family(writer.flow.places, Scalar(tree.at, tree.text))
    return convert(one_or_many(writer.scope.infer(tree, zone_type)), list_of(zone_type))


def _packet(writer: Emitter, at: Span, source: Expr, to: syntax.Syntax, count: syntax.Syntax) -> ops.Packet:
    """The count can use the `zone` that it is for, and `player` is that zone's owner."""
    targets, scope = _targets(writer, to, source.type), writer.scope.child()
    zone = scope.add("zone", source.type, at)
    if isinstance(targets, Apply) and targets.operation == "of_active":
        owners = tuple(each.player for each in writer.flow.places.zones)
        scope.player = Attribute(PLAYER, at, "owner", owners, zone)
    deals_all = isinstance(count, syntax.Name) and count.text == "all"
    return ops.Packet(at, source, targets, zone.slot, None if deals_all else scope.expect(count, INT))


def lower_deal(writer: Emitter, node: Node, *, regather: bool) -> None:
    packets = []
    if isinstance(node, Mapping):
        for key, count in node:
            with writer.context.carrying_on():
                to, amount = writer.context.parse(key), writer.context.parse(count)
                packets.append(_packet(writer, key.at, _source(writer, None, key.at), to, amount))
    else:
        for item in as_items(node):
            assert isinstance(item, Mapping)
            with writer.context.carrying_on():
                packets.append(_listed_packet(writer, item))
    if regather:
        sources = {packet.source.value for packet in packets if isinstance(packet.source, Const)}
        homes = tuple(home for home in _homes(writer, None) if home in sources)
        writer.emit(ops.Gather(node.at, homes, reshuffle=True))
    for packet in packets:
        writer.emit(ops.Deal(packet.at, packet))
    writer.emit(ops.Arrange(node.at, before_reset=regather))


def _listed_packet(writer: Emitter, item: Mapping) -> ops.Packet:
    context = writer.context
    written, count, packets = item.get("from"), item.get("count"), item.get("at_a_time")
    source = _source(writer, written and context.parse(written), item.at)
    amount = context.parse(count) if count else syntax.Number(item.at, 1)
    packet = _packet(writer, item.at, source, context.parse(item.entries["to"][1]), amount)
    at_a_time = context.whole_number(packets, 1, limits.CARDS) if packets else 1
    return packet._replace(at_a_time=at_a_time, facing=_FACINGS[item.text("face")])
