"""A short spell of random play, from a fixed seed, that tells the search what kind of game it is in."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from playrules._errors import PlayError, SetupError
from playrules.bots.search.horizon import LONGEST_PLAYOUT, Yardstick, deal_counter, stride_for, yardstick_of
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.flow.machine import Machine
from playrules.engine.moves.legal import Menu
from playrules.engine.state.chance import Generator, seeded
from playrules.engine.state.core import Core, new_core
from playrules.program.instructions import Assign, Score
from playrules.program.model import Program

# Work is counted, not timed, so that games repeat. A unit is about a microsecond of the interpreter's.
_DECISION, _STEP, _ITERATION, _ENTRY, _SAMPLED_CARD = 30, 3, 1, 6, 3
_TRIAL_WORK = 100_000
_SECOND = {"interpreter": 1_000_000, "native": 250_000_000}
_FEWEST, _MOST = 8, 30_000


class Calibration(NamedTuple):
    yardstick: Yardstick
    decision_work: int
    sampling_work: int
    length: int  # of a deal, or of a game that is not played in deals
    in_deals: bool

    def default_playouts(self, engine: str) -> int:
        """As many as take about a second, to two figures."""
        count = _MOST
        while count > _FEWEST and count * self._playout_work(count) > _SECOND[engine]:
            count = count * 9 // 10
        return max(int(float(f"{count:.2g}")), _FEWEST)

    def _playout_work(self, playouts: int) -> int:
        cut_short = self.yardstick.spread and not self.in_deals
        length = min(self.length, 3 * stride_for(playouts) // 2 if cut_short else LONGEST_PLAYOUT)
        return self.sampling_work + length * self.decision_work


class _Run:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator, self.yardstick = evaluator, yardstick_of(evaluator.program)
        self.work = self.decisions = self.finished = self.spread = 0
        self.in_deals = False

    def play(self, seed: int) -> None:
        program, generator = self.evaluator.program, Generator(seeded(seed + 1))
        core = new_core(program, seed)
        machine = Machine(self.evaluator, core)
        machine.watcher = self._count_step
        machine.run()
        while core.waiting and self.work < _TRIAL_WORK:
            counter = deal_counter(core)
            deal = None if counter is None else core.cells[counter]
            menu = Menu(self.evaluator, core, core.waiting[0])
            self.work += _DECISION + _ITERATION * core.work + _ENTRY * len(menu.entries)
            self.decisions += 1
            core.work = 0
            machine.choose(menu.seat, menu.committed(menu[generator.below(len(menu))]))
            self.work += _ITERATION * core.work
            self.in_deals |= counter is not None
            self.finished += bool(core.outcome) or (counter is not None and core.cells[counter] != deal)
            self._measure_leads(core)

    def _count_step(self, *_: object) -> None:
        self.work += _STEP

    def _measure_leads(self, core: Core) -> None:
        try:
            standings = self.yardstick.standings(self.evaluator, core)
        except PlayError:
            # This judge has no meaning until the end.
            self.yardstick, self.spread = self.yardstick._replace(judge=None), 0
            return
        lead = max(standings) - min(standings) if len(standings) > 1 else abs(standings[0])
        self.spread = max(self.spread, lead)


def _keeps_score(program: Program) -> bool:
    scores = (program.score, program.team_score)
    steps = (step for block in program.blocks for step in block.code)
    return any(isinstance(s, Score) or (isinstance(s, Assign) and s.variable in scores) for s in steps)


@lru_cache(maxsize=16)
def calibration_of(evaluator: Evaluator) -> Calibration:
    run = _Run(evaluator)
    for seed in range(0, 40, 2):
        if run.work < _TRIAL_WORK:
            # A fault is for the real game to report, if it ever comes to it.
            with suppress(PlayError, SetupError):
                run.play(seed)
    # The standings are worth following even if random play is slow to move them.
    spread = max(run.spread, int(run.yardstick.judge is not None or _keeps_score(evaluator.program)))
    yardstick, work = run.yardstick._replace(spread=spread), run.work // max(run.decisions, 1)
    sampling = _DECISION + _SAMPLED_CARD * evaluator.program.card_count
    length = run.decisions // run.finished if run.finished else LONGEST_PLAYOUT // 2
    return Calibration(yardstick, work, sampling, length, run.in_deals)
