"""Which pieces a told value is about, so that `check` need not warn of a card that is then seen anyway.

After `let n = top(stock).number`, `n` is about that one card. If the card is face up by the time that anybody
has to decide, saying `n` has given nothing away.
"""

from collections.abc import Iterable
from contextlib import suppress

from playrules._errors import PlayError
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.state.core import Core, Frame
from playrules.engine.text.values import pieces_in
from playrules.program import expressions as ir
from playrules.program import instructions as ops

Pieces = frozenset[int] | None  # None if the value may be about something else as well


class Subjects:
    """Follows one game, a step at a time."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._of_slots: dict[tuple[int, int], Pieces] = {}  # by the frame's depth, and the slot

    def watch(self, core: Core, frame: Frame) -> None:
        step, depth = frame.block.code[frame.pc], len(core.frames)
        if not frame.pc:
            self._of_slots = {key: pieces for key, pieces in self._of_slots.items() if key[0] < depth}
        if isinstance(step, ops.Store):
            self._of_slots[depth, step.slot] = self.of([step.value], core)

    def of(self, exprs: Iterable[ir.Expr], core: Core) -> Pieces:
        found = [self._of(expr, core) for expr in exprs]
        return None if None in found else frozenset().union(*filter(None, found))

    def _of(self, expr: ir.Expr, core: Core) -> Pieces:
        if isinstance(expr, ir.Const):
            return frozenset()
        if expr.type.holds_pieces:
            with suppress(PlayError):
                value = self._evaluator.closure(expr)(core, core.frames[-1].slots.copy())
                return frozenset(pieces_in(expr.type, value))
            return None
        match expr:
            case ir.Local():
                unset = frozenset[int]() if expr.type.kind == "player" else None
                return self._of_slots.get((len(core.frames), expr.slot), unset)
            case ir.Apply() if expr.operation.reads in ("location", "mover", "points"):
                return None
            case ir.Read():
                return None if expr.variable.viewers else self.of(ir.children(expr), core)
            case ir.Comprehension(loops=(loop,)) if _reads_only_its_inputs(expr.element, loop.condition):
                return self._of(loop.source, core)
            case ir.Invoke() if _reads_only_its_inputs(expr.function.body):
                return self.of(expr.arguments, core)
            case ir.Comprehension() | ir.Invoke() | ir.Rewrite():
                return None
        return self.of(ir.children(expr), core)


def _reads_only_its_inputs(*bodies: ir.Expr | None) -> bool:
    parts = (each for body in bodies if body for each in ir.within(body))
    return not any(
        (isinstance(each, ir.Read) and each.variable.viewers)
        or (isinstance(each, ir.Apply) and each.operation.reads in ("contents", "points"))
        for each in parts
    )
