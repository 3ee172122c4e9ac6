"""Lowers triggers into the code of the events that they react to."""

from itertools import groupby

from playrules.checker.actions import lower_action
from playrules.checker.blocks import Flow, Writer, template
from playrules.checker.conversion import apply, convert, one_or_many
from playrules.checker.declarations import priority
from playrules.checker.steps import lower_steps
from playrules.checker.zones import family
from playrules.program import instructions as ops
from playrules.program.expressions import Apply, Attribute, Choose, Const, Expr, Local
from playrules.program.types import BOOL, PLAYER, list_of, zone_of
from playrules.source.tree import Mapping, Scalar, as_mapping

_MOMENTS = ("before", "after", "enters", "leaves")


def collect_triggers(flow: Flow, tree: Mapping) -> None:
    for key, node in tree.mapping("triggers"):
        entry = as_mapping(node, key.at)
        if not any(moment in entry for moment in _MOMENTS):
            flow.context.error(
                key.at, "missing-key", "A trigger needs `before`, `after`, `enters` or `leaves`."
            )
        for moment in _MOMENTS:
            for event in entry.scalars(moment):
                with flow.context.carrying_on():
                    if moment in ("before", "after"):
                        flow.phase_named(event)
                    else:
                        family(flow.places, event)
                    flow.triggers.setdefault((moment, event.text), []).append((key, entry))


def lower_firing(writer: Writer, moment: str, event: str) -> None:
    """Higher priority first, then seat order from the turn, then file order."""
    triggers = sorted(writer.flow.triggers.get((moment, event), []), key=lambda pair: -priority(pair[1]))
    for _, group in groupby(triggers, key=lambda pair: priority(pair[1])):
        at = writer.block.at
        with writer.each(Apply(list_of(PLAYER), at, "seats_from_turn")) as seat:
            for key, entry in group:
                with writer.only_if(_fires(writer, entry, seat)):
                    block = _lower_trigger(writer, key, entry, writer.block if moment == "before" else None)
                    writer.emit(ops.Call(key.at, block, seat))


def _fires(writer: Writer, entry: Mapping, seat: Local) -> Expr:
    context, scope = writer.context, writer.flow.scope_of(writer.block)
    scope.player = writer.scope.player
    owned = apply("==", BOOL, entry.at, seat, scope.player)
    if written := entry.get("for"):
        with context.carrying_on():
            owners = scope.infer(context.parse(written))
            if owners.type == PLAYER:
                owned = apply("==", BOOL, written.at, seat, owners)
            else:
                owned = apply("in", BOOL, written.at, seat, convert(one_or_many(owners), list_of(PLAYER)))
    scope.player = seat
    when = entry.get("when")
    return (
        Choose(BOOL, when.at, owned, scope.read(when, BOOL), Const(BOOL, when.at, False)) if when else owned
    )


def _lower_trigger(event: Writer, key: Scalar, entry: Mapping, cancels: ops.Block | None) -> ops.Block:
    flow = event.flow
    block = flow.new_block(key.text, "trigger", key.at, entry, event.block)
    writer = Writer(flow, block, flow.scope_of(block), cancels=cancels)
    if entry.flag("optional") or "pick" in entry:
        block.prompt = template(entry.scalar("prompt"), writer.scope)
        actions = [lower_action(writer, key, entry, with_when=False)]
        if entry.flag("optional"):
            actions.append(lower_action(writer, Scalar(key.at, "pass"), Mapping(key.at)))
        writer.emit(ops.Ask(key.at, one_or_many(writer.scope.player), block, actions))
    else:
        for unused in ("must", "must_if_able"):
            if unused in entry:
                flow.context.error(
                    entry.key(unused).at, "misplaced-key", f"`{unused}` needs a `pick`. Use `when`."
                )
        lower_steps(writer, entry.get("do"))
    writer.close()
    return block


def lower_move_triggers(flow: Flow, moment: str) -> dict[str, ops.Block]:
    """One block for each kind of zone that is watched. `player` is the zone's owner, if it has one."""
    blocks = {}
    for (watched_moment, name), triggers in flow.triggers.items():
        if watched_moment != moment:
            continue
        at = triggers[0][0].at
        block = blocks[name] = flow.new_block(name, "dispatch", at, Mapping(at))
        zone = flow.places.zones[flow.places.families[name][0]]
        moved = "cards" if zone.piece.kind == "card" else "dice"
        block.slots += [ops.Slot(moved, list_of(zone.piece)), ops.Slot("zone", zone_of(zone.piece))]
        block.shared = 2
        writer = Writer(flow, block, flow.scope_of(block))
        if zone.player is not None:
            owners = tuple(each.player for each in flow.places.zones)
            writer.scope.player = Attribute(PLAYER, at, "owner", owners, Local(zone_of(zone.piece), at, 2))
        lower_firing(writer, moment, name)
        writer.close()
    return blocks
