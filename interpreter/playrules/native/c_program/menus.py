"""Lists legal moves as engine/moves/legal.py does, but counts those that it can without building them."""

from itertools import takewhile

from playrules.engine.moves.legal import WIDE_RANGE, range_ends
from playrules.native.c_expressions.bitmasks import sift
from playrules.native.c_expressions.unit import Unit, mask_of
from playrules.native.c_expressions.values import Held, Range, Seq, Word, boxed, each_bit
from playrules.native.c_expressions.writer import Writer
from playrules.native.c_program.combo_menus import ComboMenuWriter
from playrules.native.c_program.layout import Layout
from playrules.native.c_program.pick_visibility import are_in_sight
from playrules.native.optimiser.nodes import FAULT, Tabled, is_piece, is_word
from playrules.program.expressions import Combos, Const, Expr, Local, Subsets
from playrules.program.instructions import Action, Pick

Tests = list[Expr]


class ActionWriter(Writer):
    """A function about an action that has no frame yet. Its shared slots are read from the asking frame."""

    def __init__(self, unit: Unit, signature: str, action: Action) -> None:
        super().__init__(unit, signature, self._shared_slot)
        self.action = action
        self.names[0] = Word("seat", sure=True)

    def _shared_slot(self, slot: int) -> Held:
        return Word(self.out.let(f"g->frame->slots[{slot}]") if slot <= self.action.block.shared else "NONE")


class MenuWriter(ActionWriter):
    def __init__(self, unit: Unit, layout: Layout, action: Action) -> None:
        self._number = layout.actions[action]
        super().__init__(unit, f"INLINE void offer{self._number}(Game *g, V seat)", action)
        self._picks = [
            pick._replace(choices=self.simple(pick.choices), when=pick.when and self.simple(pick.when))
            for pick in action.picks
        ]
        self._if_able = [self.simple(condition.test) for condition in action.must_if_able]
        of_pieces = [pick for pick in self._picks if pick.type.holds_pieces]
        self._in_sight = all(are_in_sight(unit, pick.choices) for pick in of_pieces)
        has_look_alikes = len(set(unit.program.kin_of[: unit.program.card_count])) < unit.program.card_count
        has_dice = any(pick.type.mentions("die") for pick in of_pieces)
        # Then a card's number is its key, and where it lies in its zone decides nothing.
        self._is_plain = not of_pieces or (self._in_sight and not has_look_alikes and not has_dice)
        # Whether the moves so far come out distinct and in order.
        self._is_sorted = True
        if not self._is_plain:
            unit.ordering.read(None)
        if not self._in_sight and unit.program.has_private_zones:
            layout.blind.add(action)

    def write(self) -> None:
        out, action = self.out, self.action
        for test in [*filter(None, [action.when]), *(gate.test for gate in action.gates)]:
            out.line(f"if (!{self.truth(self.simple(test))}) return;")
        out.line("Segment *first = g->menu_end;")
        self._pick(0, [self.simple(condition.test) for condition in action.must])
        for test in self._if_able:
            with out.loop("for (Segment *s = first; s < g->menu_end; s++)", "g->menu_end - first", 65):
                for place, pick in enumerate(self._picks):
                    self.names[pick.slot] = Word(out.let(f"s->values[{place}]"))
                out.line(f"s->detail = {self.truth(test)};")
            out.line("keep_if_able(g, first);")
        if not self._is_sorted:
            out.line("merge_moves(g, first);")
        out.finish()

    def offer(self, form: str = "ONE_MOVE", count: str = "1", last: str = "", detail: str = "") -> None:
        fixed = [boxed(self.out, self.names[pick.slot]) for pick in self._picks[: -1 if last else None]]
        segment = self.out.let(f"offer(g, {self._number}, {form}, {count})", "Segment *")
        for place, code in enumerate([*fixed, *filter(None, [last])]):
            self.out.line(f"{segment}->values[{place}] = {code};")
        if detail:
            self.out.line(f"{segment}->detail = {detail};")

    def _pick(self, depth: int, musts: Tests) -> None:
        out = self.out
        if depth == len(self._picks):
            with out.block("do"):
                for test in musts:
                    out.line(f"if (!{self.truth(test)}) break;")
                return self.offer()
        pick = self._picks[depth]
        if not pick.when:
            return self._choices(depth, musts)
        blank = Word("(V)EMPTY_LIST" if pick.type.kind == "list" else "NONE")
        if depth + 1 < len(self._picks):
            # One loop serves for both cases, so that the code does not double with each such pick.
            choices = out.let(self.unit.constant(((),) if pick.type.kind == "list" else (None,)))
            with out.block(f"if ({self.truth(pick.when)})"):
                out.line(f"{choices} = {self.seq(pick.choices).built(out)};")
            self.names[pick.slot] = Word(choices)
            either = self.seq(Local(pick.choices.type, pick.choices.at, pick.slot))
            return self._each_choice(depth, either, musts)
        with out.block(f"if ({self.truth(pick.when)})"):
            self._choices(depth, musts)
        with out.block("else"):
            self.names[pick.slot] = blank
            self._pick(depth + 1, musts)

    def _choices(self, depth: int, musts: Tests) -> None:
        out, pick, is_last = self.out, self._picks[depth], depth + 1 == len(self._picks)
        # Only moves that are sure to be in order, and that nothing will test one by one, can be counted.
        counts = is_last and self._is_sorted and not self._if_able
        if counts and not musts and self._counted_subsets(pick):
            return
        is_of_combos = self._in_sight and isinstance(pick.choices, Combos)
        if counts and is_of_combos and ComboMenuWriter(self, pick, musts).write():
            return
        choices = self.seq(pick.choices)
        if is_last and range_ends(self.action, self.action.picks[-1]) and isinstance(choices, Range):
            with out.block("if (1)" if counts else f"if ({choices.length} >= {WIDE_RANGE})"):
                self.offer("EACH_NUMBER", choices.length, choices.first)
            with out.block("else"):
                self._each_choice(depth, choices, musts)
        elif bits := self._bits(pick, choices):
            self._each_bit(depth, bits, musts)
        else:
            self._each_choice(depth, choices, musts)

    def _bits(self, pick: Pick, choices: Seq) -> str | None:
        if not self.unit.fits_in_bits(pick.type) or (is_piece(pick.type) and not self._is_plain):
            return None
        if isinstance(pick.choices, Const) and pick.choices.value and None not in pick.choices.value:
            return mask_of(pick.choices.value)
        return choices.bits

    def _each_bit(self, depth: int, bits: str, musts: Tests) -> None:
        pick, later = self._picks[depth], self._picks[depth + 1 :]
        undecided = {each.slot for each in later}
        early = list(takewhile(lambda test: undecided.isdisjoint(test.slots), musts))
        early = early if all(map(_is_harmless, later)) else []
        for test in early:
            bits = sift(self, test, pick.slot, bits)
        if len(self._picks) == 1 and not pick.when:
            for test in self._if_able:
                met = sift(self, test, pick.slot, bits)
                bits = self.out.let(f"{met} ? {met} : {bits}", "Bits")
            self._if_able = []
        if not later and self._is_sorted and not self._if_able:
            return self.offer("EACH_BIT", f"COUNT({bits})", f"(V){bits}")
        each_bit(self.out, bits, 64, lambda item: self._with(depth, item, musts[len(early) :]))

    def _each_choice(self, depth: int, choices: Seq, musts: Tests) -> None:
        self._is_sorted &= isinstance(choices, Range) and not is_piece(choices.element)
        choices.each(self.out, lambda item: self._with(depth, item, musts))

    def _with(self, depth: int, item: Held, musts: Tests) -> None:
        pick, sure = self._picks[depth], isinstance(item, Word) and item.sure
        self.names[pick.slot] = item if is_word(pick.type) else Word(boxed(self.out, item), sure)
        self._pick(depth + 1, musts)

    def _counted_subsets(self, pick: Pick) -> bool:
        source = pick.choices
        is_plain = self._is_plain and self.unit.has_few_pieces
        if not (isinstance(source, Subsets) and is_piece(pick.type.element) and is_plain):
            return False
        out, items = self.out, self.seq(source.items)
        if not items.bits:
            return False
        self.unit.features.add("COUNTS_SUBSETS")
        sizes, size = out.let("0", "Bits"), out.name("size")

        def note(item: Held) -> None:
            wanted = out.let(f"needed(g, {boxed(out, item)})")
            out.line(f"if ((uint64_t){wanted} < 64) {sizes} |= BIT({wanted});")
            out.check(f"{wanted} != 64")

        self.seq(source.sizes).each(out, note, in_order=False)
        with out.block(f"for (; {sizes}; {sizes} &= {sizes} - 1)"):
            out.line(f"V {size} = LOWEST({sizes});")
            self.offer("EACH_SUBSET", f"ways(COUNT({items.bits}), {size})", f"(V){items.bits}", size)
        return True


def _is_harmless(pick: Pick) -> bool:
    """Whether it always has a choice and never faults, so that a test may be made before it."""
    when = pick.when
    is_safe = isinstance(when, Tabled) and isinstance(when.subject, Local) and FAULT not in when.entries[:-1]
    return (when is None or is_safe) and isinstance(pick.choices, Const) and bool(pick.choices.value)
