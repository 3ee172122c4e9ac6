"""Reads gauges in the interpreter, as native/runtime/survey.c does in C."""

from contextlib import suppress

from playrules._errors import PlayError
from playrules._ruleset import Ruleset
from playrules.engine.expressions.closures import Closure
from playrules.engine.gauges import Gauge, Readings
from playrules.engine.state.core import Core, Frame
from playrules.program.instructions import Instruction

_STEP_WORK = 3


class Meters:
    """Give `watch` to a game as the watcher of its steps."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.tallies: dict[Gauge, Readings] = {}
        self.game = 0
        self.work = self._last_work = 0  # of the steps and the readings alike, in a Budget's units
        self._evaluator = ruleset.evaluator
        self._open: dict[Instruction, list[Gauge]] = {}
        self._closures: dict[Gauge, Closure] = {}

    def add(self, gauge: Gauge) -> Gauge:
        self.tallies[gauge] = Readings()
        for step in gauge.steps:
            self._open.setdefault(step, []).append(gauge)
        return gauge

    def is_open(self, gauge: Gauge) -> bool:
        return not (self.tallies[gauge].is_met or (gauge.whole and self.tallies[gauge.whole].is_met))

    def watch(self, core: Core, frame: Frame) -> None:
        self.work += _STEP_WORK + max(core.work - self._last_work, 0) * 2 // 3
        self._last_work = core.work
        if gauges := self._open.get(frame.block.code[frame.pc]):
            for gauge in gauges.copy():
                if self.is_open(gauge):
                    self._read(gauge, core, frame)
                else:
                    gauges.remove(gauge)
            core.work = self._last_work

    def _read(self, gauge: Gauge, core: Core, frame: Frame) -> None:
        if gauge not in self._closures:
            self._closures[gauge] = self._evaluator.compile(gauge.reading)
        core.work = reading = 0
        # A gauge may look further than the rules do. If it faults there, it proves nothing.
        with suppress(PlayError):
            reading = self._closures[gauge](core, [*frame.slots, None])
        self.work += _STEP_WORK + core.work
        self.tallies[gauge].add(reading, self.game)
