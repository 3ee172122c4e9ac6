"""A rule file's bots as C, following bots/strategy.py."""

from playrules.native.c_expressions.loops import ranking, ranking_type
from playrules.native.c_expressions.protocol import as_word, equal, ordered
from playrules.native.c_expressions.unit import Unit
from playrules.native.c_expressions.values import Word
from playrules.native.c_program.layout import Layout
from playrules.native.c_program.menus import ActionWriter
from playrules.program.expressions import Function
from playrules.program.model import BotRule


class RuleWriter(ActionWriter):
    """Stacks the places in the menu of the moves that one rule likes."""

    def __init__(self, unit: Unit, layout: Layout, rule: BotRule, name: str) -> None:
        super().__init__(unit, f"static void {name}(Game *g, V seat)", rule.action)
        self._rule, self._number = rule, layout.actions[rule.action]

    def write(self) -> None:
        out, rule, body_of = self.out, self._rule, self.unit.simplifier.body_of
        out.line(f"V base = 0; const Segment *s = first_segment(g, {self._number}, &base);")
        out.line("if (!s) return;")
        out.line("V *liked = g->stack_top, values[SOME(PICKS)];")
        wanted = {slot: self.word(body_of(function)).code for slot, function in rule.picks}
        with out.block(f"for (; s < g->menu_end && s->action == {self._number}; base += s++->count)"):
            out.line("V n = 0, end = s->count;")
            if rule.action.picks and (last := wanted.get(rule.action.picks[-1].slot)):
                out.line(f"if (s->form == EACH_NUMBER) narrow_to(s, {last}, &n, &end);")
            with out.block("for (; n < end; n++)"), out.releasing():
                self._bind_picks()
                with out.block("do"):
                    for pick in rule.action.picks:
                        if pick.slot in wanted:
                            own = as_word(out, self.names[pick.slot]).code
                            type_ = self.unit.type_number(pick.type)
                            out.line(f"if (!same_pick(g, {type_}, {own}, {wanted[pick.slot]})) break;")
                    liked = self.truth(body_of(rule.when)) if rule.when else "1"
                    out.line(f"if ({liked}) stack_item(g, base + n);")
        if rule.rating:
            self._keep_the_best(rule.rating)
        out.finish()

    def _bind_picks(self) -> None:
        """Gives the picks the values of move `n` of segment `s`."""
        self.out.line("restart_meter(g), read_move(g, s, n, values);")
        self.out.allocations += 1
        for number, pick in enumerate(self.action.picks):
            self.names[pick.slot] = Word(self.out.let(f"values[{number}]"))

    def _keep_the_best(self, rating: Function) -> None:
        out, key = self.out, self.unit.simplifier.body_of(rating)
        type_ = ranking_type(self, key)
        out.line("if (g->stack_top - liked < 2) return;")
        out.line("V best = 0, *kept = liked;")
        with out.block("for (V *place = liked, *end = g->stack_top; place < end; place++)"):
            out.line("V n = *place; s = segment_of(g, &n);")
            self._bind_picks()
            mark = as_word(out, ranking(self, key))
            with out.block("if (place > liked)"):
                better = ordered(self, type_, mark, ">" if self._rule.prefers_highest else "<", Word("best"))
                out.line(f"if ({better}) kept = liked;")
                with out.block("else"):
                    out.line(f"if (!{equal(out, type_, mark, Word('best'))}) continue;")
            out.line(f"best = {mark.code}, *kept++ = *place;")
        out.line("g->stack_top = kept;")
