"""Reads `combos` into patterns."""

from playrules import _limits as limits
from playrules.checker.expressions.context import Context
from playrules.checker.expressions.conversion import as_many
from playrules.checker.sections.zones import Places
from playrules.program.expressions import Const
from playrules.program.model import Kickers, Pattern
from playrules.program.types import BOOL, CARD, DIE, INT, Type, list_of
from playrules.source.tree import Mapping, Node, Scalar
from playrules.syntax.tree import Number

_SHAPES = ("run", "groups", "cards", "size")


def declare_combo_kinds(context: Context, tree: Mapping, places: Places) -> None:
    context.name_sets.setdefault("combo_kind", [])
    for key, entry in tree.sections("combos"):
        context.add_name("combo_kind", key.text, key.at, entry.text("about"))
        default = CARD if places.decks else DIE
        context.pattern_pieces.append({"cards": CARD, "dice": DIE}.get(entry.text("made_of"), default))


def read_patterns(context: Context, tree: Mapping, places: Places) -> tuple[Pattern, ...]:
    patterns = []
    for (key, entry), piece in zip(tree.sections("combos"), context.pattern_pieces, strict=True):
        with context.log.carrying_on():
            patterns.append(_pattern(context, key, entry, piece, places))
    return tuple(patterns)


def _values(context: Context, node: Node | None, element: Type) -> tuple[int, ...]:
    if node is None:
        return ()
    value = as_many(context.scope(node.at).infer(node, element), element)
    if not isinstance(value, Const) or None in value.value:
        raise node.at.error("not-constant", "This must be known before play: use numbers, ranks and options.")
    return tuple(value.value)


def _counts(context: Context, node: Node | None) -> tuple[int, ...]:
    counts = _values(context, node, INT)
    if node and not (counts and all(1 <= count <= limits.CARDS for count in counts)):
        message = f"Give a number from 1 to {limits.CARDS:,}, or a range such as `3..5`."
        raise node.at.error("wrong-value", message)
    return counts


def _pattern(context: Context, key: Scalar, entry: Mapping, piece: Type, places: Places) -> Pattern:
    shapes = [shape for shape in _SHAPES if shape in entry]
    if "of_a_kind" in entry and shapes != ["run"]:
        shapes.append("of_a_kind")
    if len(shapes) != 1:
        message = "A combo needs one of `of_a_kind`, `run` (or both), `groups`, `cards` and `size`."
        raise key.at.error("missing-key", message)
    if "size" in entry and ("kickers" in entry or "wild" in entry):
        raise key.at.error("wrong-value", "`size` takes any cards, so it has no use for `kickers` or `wild`.")
    rank = context.rank_type(piece)
    everything = sorted({face for die in places.dice for face in die.faces})
    if piece == CARD:
        everything = list(range(len(context.name_sets["rank"])))
    order = _values(context, entry.get("order"), rank) or tuple(everything)
    run, groups, size = (_counts(context, entry.get(shape)) for shape in ("run", "groups", "size"))
    exact = _values(context, entry.get("cards"), rank)
    pieces = list_of(piece)
    wild, where = entry.get("wild"), entry.get("where")
    parts = {"cards" if piece == CARD else "dice": pieces, "length": INT, "body": pieces, "kickers": pieces}
    return Pattern(
        name=key.text,
        about=entry.text("about"),
        piece=piece,
        order=order,
        allowed=frozenset(_values(context, entry.get("ranks"), rank) or order),
        of_a_kind=_counts(context, entry.get("of_a_kind")) or (1,),
        run=run,
        groups=tuple(sorted(groups, reverse=True)),
        exact=exact,
        size=size,
        same_suit=entry.flag("same_suit") and piece == CARD,
        kickers=_kickers(context, entry.mapping("kickers"), run or (len(groups) or len(set(exact)) or 1,)),
        wild=wild and context.function(key.text, wild, BOOL, **{piece.kind: piece}),
        where=where and context.function(key.text, where, BOOL, **parts),
    )


def _kickers(context: Context, entry: Mapping, lengths: tuple[int, ...]) -> Kickers | None:
    if not entry.entries:
        return None
    counts = dict.fromkeys(lengths, 1)
    if written := entry.get("count"):
        for length in lengths:
            scope = context.scope(written.at)
            scope.bindings["length"] = Number(written.at, length)
            counts[length] = scope.constant(written, INT)
            if counts[length] is None or not 0 <= counts[length] <= limits.CARDS:
                raise written.at.error("wrong-value", f"Give a count from 0 to {limits.CARDS:,}.")
    size = context.whole_number(entry.get("of_a_kind"), 1, limits.CARDS)
    return Kickers(size, counts, context.whole_number(entry.get("most_of_one_rank"), 1, limits.CARDS))
