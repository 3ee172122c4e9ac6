"""How far a playout goes in a game, and what the place where it stops is worth."""

from math import isqrt
from typing import NamedTuple

from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.state.core import Core
from playrules.program.expressions import Function
from playrules.program.instructions import Gather
from playrules.program.model import Program
from playrules.program.types import INT

LONGEST_PLAYOUT = 1_000
# Beside a win or a loss, the margin counts for this much. It tells apart moves that both lose.
MARGIN = 0.25


class Yardstick(NamedTuple):
    """Measures a seat's standing in an unfinished game: by what will decide the winner, or by its score."""

    judge: Function | None
    sign: int
    paid: bool  # the file sets its own payoffs, and a lead is taken to be in the same coin
    spread: int = 0  # a large lead in this game; 0 if nobody ever leads

    def standings(self, evaluator: Evaluator, core: Core) -> list[int]:
        if not self.judge:
            return evaluator.program.scores(core.cells)
        core.work = 0
        return [evaluator.call(self.judge, core, seat) or 0 for seat in range(len(evaluator.program.seats))]

    def values(self, evaluator: Evaluator, core: Core) -> list[float]:
        """What this state is worth to each seat."""
        if core.outcome and self.paid:
            return list(map(float, core.outcome.payoffs))
        standings = self.standings(evaluator, core)
        par = sum(standings) / len(standings) if len(standings) > 1 else 0
        leads = [self.sign * (standing - par) for standing in standings]
        if self.paid:
            return leads
        edges = [lead / (abs(lead) + max(self.spread, 1)) for lead in leads]
        if core.outcome:
            return [payoff + MARGIN * edge for payoff, edge in zip(core.outcome.payoffs, edges, strict=True)]
        return edges


def yardstick_of(program: Program) -> Yardstick:
    ranked = [ending for ending in program.endings if ending.rule in ("highest", "lowest")]
    if not ranked:
        return Yardstick(None, 1, any(ending.payoff for ending in program.endings))
    judge, last = ranked[-1].judge, ranked[-1]
    numeric = judge if judge and judge.body.type == INT else None
    return Yardstick(numeric, 1 if last.rule == "highest" else -1, last.payoff is not None)


def deal_counter(core: Core) -> int | None:
    """The cell that counts the passes of the outermost running phase that deals afresh."""
    for frame in core.frames:
        if frame.block.counter and any(isinstance(step, Gather) for step in frame.block.code):
            return frame.block.counter.base
    return None


def stride_for(playouts: int) -> int:
    """Fewer playouts can average out less luck, so they look less far."""
    return min(max(2 * isqrt(playouts), 12), 200)


class Horizon(NamedTuple):
    """A playout stops when `counter` changes, or after any `stride` decisions that change the standings."""

    counter: int | None
    stride: int


def horizon_at(core: Core, yardstick: Yardstick, playouts: int) -> Horizon:
    counter = deal_counter(core) if yardstick.spread else None
    by_standings = yardstick.spread and counter is None
    return Horizon(counter, stride_for(playouts) if by_standings else LONGEST_PLAYOUT)
