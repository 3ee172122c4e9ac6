"""Native play for `check`, which reads gauges as it goes and lists the games that need a closer look."""

from array import array
from collections.abc import Collection, Sequence
from dataclasses import astuple, dataclass, fields
from typing import NamedTuple

from playrules.engine.gauges import Gauge, Readings
from playrules.native.loading.library import Library
from playrules.program.model import Program

_MOST_TROUBLES = 32


@dataclass
class SurveyRun:
    """The fields are in the order of `SurveyRun` in native/runtime/survey.c."""

    seed: int  # the next game's
    last_seed: int = 0  # the first not to play
    budget: int = 0  # of decisions and games together. No game begins once it is spent.
    most_decisions: int = 0  # in one game
    decisions: int = 0
    finished: int = 0
    longest: int = 0  # of those that finished
    room: int = _MOST_TROUBLES


class Trouble(NamedTuple):
    """A game that was handed back in some block, or with a block of -1, one that did not finish."""

    seed: int
    decisions: int
    block: int


class Survey:
    def __init__(
        self, program: Program, gauges: Sequence[Gauge], guessing: Collection[str], optimise: int
    ) -> None:
        self._library = Library(program, guessing=guessing, gauges=gauges, optimise=optimise)
        self._gauges = gauges
        self._tallies = array("q", astuple(Readings()) * (len(gauges) + 1))

    def play(self, seats: Sequence[str], run: SurveyRun) -> tuple[SurveyRun, list[Trouble]]:
        library = self._library
        words, troubles = array("q", astuple(run)), array("q", [0, 0, 0] * _MOST_TROUBLES)
        count = library.call(
            "pr_survey", library.game, library.strategies(seats), words, self._tallies, troubles
        )
        return SurveyRun(*words), [Trouble(*troubles[3 * n : 3 * n + 3]) for n in range(count)]

    def tallies(self) -> dict[Gauge, Readings]:
        size = len(fields(Readings))
        return {
            gauge: Readings(*self._tallies[n * size : (n + 1) * size]) for n, gauge in enumerate(self._gauges)
        }
