"""When a move is let through, so that its timing tells nothing."""

from collections import deque
from secrets import SystemRandom

from playrules_runner.web import limits

_luck = SystemRandom()
_REMEMBERED = 12
_LONGEST_IMITATED = 20.0


class Habit:
    """How long one seat takes to pass when it has a choice, for a forced pass to imitate.

    Every pass also waits for `floor`, or a quick click would show that it was chosen.
    """

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=_REMEMBERED)

    def note(self, seconds: float) -> None:
        self._times.append(min(seconds, _LONGEST_IMITATED))

    def imitated(self) -> float:
        if not self._times:
            return floor()
        return _luck.choice(self._times) * _luck.lognormvariate(0, 0.15)


def floor() -> float:
    return limits.HIDDEN_PASS * min(_luck.lognormvariate(0, 0.5), 4)
