"""Plays batches in other processes on this machine.

The standard pools do not serve here: one cannot stop a busy worker, and the other hangs when a worker dies.
"""

import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from playrules._errors import SetupError
from playrules.simulation.batch_runner import BatchRunner
from playrules.simulation.plan import packed
from playrules.simulation.totals import Batch


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    """A fork starts at once with the game loaded, but is safe only in a process with one thread."""
    with suppress(OSError):
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1
    return False


class Workers:
    batch_seconds = 0.1

    def __init__(self, runner: BatchRunner, count: int) -> None:
        # Each holds a second batch, so that it never waits for this process.
        self.room = 2 * count
        self._held: dict[Connection, deque[int]] = {}
        self._processes: list[BaseProcess] = []
        try:
            self._start(runner, count)
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                raise SetupError(f"{count} processes could not be started: {error.strerror}.") from None
            raise

    def _start(self, runner: BatchRunner, count: int) -> None:
        forking = can_fork()
        work = runner if forking else packed(runner.plan)
        context = multiprocessing.get_context("fork") if forking else multiprocessing.get_context("spawn")
        for _ in range(count):
            ours, theirs = context.Pipe()
            self._held[ours] = deque()
            inherited = list(self._held) if forking else []
            process = context.Process(target=_serve, args=(work, theirs, inherited), daemon=True)
            with theirs, _deaf_to_ctrl_c():
                process.start()
                self._processes.append(process)

    def submit(self, indexes: range) -> None:
        pipe = min(self._held, key=lambda each: len(self._held[each]))
        self._held[pipe].append(indexes.start)
        with suppress(OSError):  # `collect` tells why.
            pipe.send(indexes)

    def collect(self) -> tuple[int, Batch]:
        ready = wait(list(self._held))
        pipe = min((each for each in self._held if each in ready), key=lambda each: self._held[each])
        try:
            answer = pipe.recv()
        except (EOFError, OSError):
            raise SetupError("A worker process died. Was it killed, or out of memory?") from None
        if isinstance(answer, BaseException):
            raise answer
        return self._held[pipe].popleft(), answer

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.join()
        for pipe in self._held:
            pipe.close()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Ctrl-C is for the parent to deal with. A child inherits the mask, so it is deaf even as it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: BatchRunner | bytes, pipe: Connection, inherited: Sequence[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for other in inherited:
        other.close()  # Held open, they would hide the parent's death.
    with suppress(EOFError, OSError):
        try:
            runner = work if isinstance(work, BatchRunner) else BatchRunner(pickle.loads(work))
            while True:
                pipe.send(runner.play(pipe.recv()))
        except Exception as error:
            pipe.send(error)
            while True:
                pipe.recv()  # Leaving with a batch unread would reset the pipe, and lose the error.
