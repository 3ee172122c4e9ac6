"""Cuts a simulation into batches, hands them to whoever plays them, and puts the results back in order."""

from collections.abc import Iterator
from typing import Protocol

from playrules.simulation.batch_runner import BatchRunner
from playrules.simulation.totals import Batch

_GROWTH = 8
# How many batches may be done ahead of a slow one, for each that the crew can hold.
_AHEAD = 8


class Crew(Protocol):
    """Whoever plays the batches: this process, worker processes or a cluster."""

    batch_seconds: float

    @property
    def room(self) -> int:
        """How many batches it should hold at once."""

    def submit(self, indexes: range) -> None: ...

    def collect(self) -> tuple[int, Batch]:
        """Waits for any batch, and returns it with the index of its first game."""

    def close(self) -> None:
        """Stops at once, whatever is unfinished."""


class Alone:
    room = 1

    def __init__(self, runner: BatchRunner, batch_seconds: float = 0.1) -> None:
        self.batch_seconds, self._runner, self._indexes = batch_seconds, runner, range(0)

    def submit(self, indexes: range) -> None:
        self._indexes = indexes

    def collect(self) -> tuple[int, Batch]:
        return self._indexes.start, self._runner.play(self._indexes)

    def close(self) -> None:
        pass


def batches(crew: Crew, indexes: range) -> Iterator[Batch]:
    """In order. They grow to take `batch_seconds` each, and shrink at the end to leave no worker idle.

    An overrun is the last.
    """
    sent = due = indexes.start
    size, held = 1, 0
    early: dict[int, Batch] = {}
    while due < indexes.stop:
        room = crew.room
        while sent < indexes.stop and held < room and len(early) < _AHEAD * room:
            left = indexes.stop - sent
            count = min(size, left, max(left // room, size // _GROWTH, 1))
            crew.submit(range(sent, sent + count))
            sent, held = sent + count, held + 1
        start, batch = crew.collect()
        early[start], held = batch, held - 1
        fitting = int(batch.games * crew.batch_seconds / max(batch.seconds, 1e-6))
        size = max(1, min(fitting, size * _GROWTH))
        while due in early:
            batch = early.pop(due)
            due += batch.games
            yield batch
            if batch.overrun:
                return
