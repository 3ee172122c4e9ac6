"""`combos` and `has`. Whether there are sets or runs is read from bit masks of the ranks held."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from playrules.native.c_expressions.bitmasks import moved_bits
from playrules.native.c_expressions.protocol import Writing, as_word
from playrules.native.c_expressions.unit import mask_of
from playrules.native.c_expressions.values import Built, Held, Seq, Stream, Visit, Word
from playrules.program.expressions import Combos, Const
from playrules.program.model import Pattern, Program
from playrules.program.types import BOOL, DIE

_DEEPEST_TALLY = 8


def constant_kinds(program: Program, expr: Combos) -> list[int] | None:
    if not isinstance(expr.kinds, Const) or expr.kinds.value is None:
        return None
    kinds = [kind for kind in dict.fromkeys(expr.kinds.value) if kind is not None]
    return [kind for kind in kinds if program.patterns[kind].piece == expr.pieces.type.element]


def _places(order: tuple[int, ...], rank: int | None) -> list[int]:
    return [place for place, each in enumerate(order) if each == rank]


def has_tallied_body(pattern: Pattern) -> bool:
    """Whether rank counts alone settle which bodies there are, leaving aside suits."""
    if pattern.wild or pattern.size or pattern.groups or len(pattern.order) > 63:
        return False
    if pattern.exact:
        return set(pattern.exact) <= set(pattern.order) and len(pattern.exact) <= _DEEPEST_TALLY
    # A run may not come round to a rank that it already has.
    places = [_places(pattern.order, rank) for rank in pattern.order]
    closest = min((b - a for some in places for a, b in pairwise(some)), default=64)
    return max(pattern.of_a_kind) <= _DEEPEST_TALLY and max(pattern.run, default=1) <= closest


class Tallies:
    """For each order of ranks, masks of the places at which at least 1, 2, ... pieces are held."""

    def __init__(self, writer: Writing, pieces: Seq, patterns: Sequence[Pattern]) -> None:
        out, unit = writer.out, writer.unit
        depths: dict[tuple[int, ...], int] = {}
        for pattern in patterns:
            needs = [*pattern.of_a_kind, *Counter(pattern.exact).values()]
            needs += [min(pattern.kickers.size, _DEEPEST_TALLY)] if pattern.kickers else []
            depths[pattern.order] = max(depths.get(pattern.order, 0), *needs)
        self._masks = {order: [out.let("0", "Bits") for _ in range(depth)] for order, depth in depths.items()}
        self._writer, self._pieces = writer, pieces
        if (bits := pieces.bits) and pieces.element != DIE:
            ranks = unit.program.rank_of
            moves = {order: moved_bits(bits, [_places(order, rank) for rank in ranks]) for order in depths}
            if all(moves.values()):
                for order, layers in moves.items():
                    for layer in layers:
                        self._add(order, layer)
                return

        def tally(item: Held) -> None:
            for order in depths:
                self._add(order, self._places_of(order, item))

        pieces.each(out, tally, in_order=False)

    def _places_of(self, order: tuple[int, ...], item: Held) -> str:
        unit, element = self._writer.unit, self._pieces.element
        piece = self._writer.present(as_word(self._writer.out, item), element).code
        ranks = unit.faces if element == DIE else unit.program.rank_of
        places = [mask_of(_places(order, rank)) for rank in ranks]
        return f"{unit.table('Bits', places)}[{f'g->face[{piece}]' if element == DIE else piece}]"

    def _add(self, order: tuple[int, ...], places: str) -> None:
        out, masks = self._writer.out, self._masks[order]
        more = out.let(places, "Bits")
        steps = [f"{deeper} |= {mask} & {more}" for mask, deeper in pairwise(masks)]
        out.line(", ".join([*reversed(steps), f"{masks[0]} |= {more};"]))

    def useful_pieces(self, patterns: Sequence[Pattern]) -> Seq:
        """Leaves out the pieces of any rank that is held too few times to be in a body."""
        out = self._writer.out
        if any(pattern.kickers or pattern.exact for pattern in patterns):
            return self._pieces

        def produce(visit: Visit, in_order: bool) -> None:
            def if_useful(item: Held) -> None:
                tests = [f"({self._places_of(p.order, item)} & {self.usable(p)})" for p in patterns]
                with out.block(f"if ({' | '.join(dict.fromkeys(tests))})"):
                    visit(item)

            self._pieces.each(out, if_useful, in_order=in_order)

        return Stream(self._pieces.element, produce, most=self._pieces.most)

    def at_least(self, pattern: Pattern, need: int) -> str:
        return self._masks[pattern.order][need - 1]

    def usable(self, pattern: Pattern, need: int = 0) -> str:
        """The allowed places at which `need` pieces are held: by default, the fewest that make a set."""
        allowed = [place for place, rank in enumerate(pattern.order) if rank in pattern.allowed]
        return f"({self.at_least(pattern, need or min(pattern.of_a_kind))} & {mask_of(allowed)})"

    def has_body(self, pattern: Pattern, length: str = "NONE") -> str:
        if pattern.exact:
            needs = Counter(pattern.exact)
            tests = [f"{self.at_least(pattern, n)} >> {pattern.order.index(r)} & 1" for r, n in needs.items()]
            return f"({' && '.join(tests)} && ({length} == NONE || {length} == {len(needs)}))"
        usable, lengths = self.usable(pattern), pattern.run or (1,)
        is_a_length = f"(uint64_t){length} < 64 && {mask_of(n for n in lengths if n < 64)} >> {length} & 1"
        shortest = f"run_tops({usable}, {min(*lengths, 64)}) != 0"
        of_length = f"{is_a_length} && run_tops({usable}, {length})"
        return f"({shortest})" if length == "NONE" else f"({length} == NONE ? {shortest} : {of_length})"


def combos(writer: Writing, expr: Combos) -> Held:
    out, unit, program = writer.out, writer.unit, writer.unit.program
    seat, pieces = writer.word(expr.player).code, writer.seq(expr.pieces)
    length = writer.word(expr.length).code if expr.length else "NONE"
    kinds = constant_kinds(program, expr)
    patterns = [program.patterns[kind] for kind in kinds or ()]
    may_have = "1"
    if patterns and all(map(has_tallied_body, patterns)):
        pieces = pieces.lasting(out)
        tallies = Tallies(writer, pieces, patterns)
        may_have = out.let(" || ".join([tallies.has_body(pattern, length) for pattern in patterns]))
        if expr.type == BOOL and not any(each.same_suit or each.kickers or each.where for each in patterns):
            return Word(may_have, sure=True)
        pieces = tallies.useful_pieces(patterns)
    if kinds is None:
        listed = f"distinct(g, WORD_TYPE, {writer.seq(expr.kinds).built(out)})"
    else:
        listed = unit.constant(tuple(kinds))
    found = out.allocate("(V)EMPTY_LIST")
    with out.block(f"if ({may_have})"):
        flags = f"{pieces.element == DIE:d}, {expr.distinct:d}, {expr.type == BOOL:d}"
        pool = pieces.built(out, in_order=False)
        out.line(f"{found} = combos_of(g, {seat}, {pool}, {listed}, {length}, {flags});")
    if expr.type == BOOL:
        return Word(f"(LENGTH({found}) > 0)", sure=True)
    return Built(expr.type.element, found, sure=True)
