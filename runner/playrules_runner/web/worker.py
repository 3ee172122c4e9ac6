"""A process for work that must be stoppable: a bot's search, or the editor's work on a draft.

`concurrent.futures` cannot kill a job that has begun, and `multiprocessing` starts its processes with the
user's folder on the import path.
"""

import asyncio
import os
import pickle
import signal
import sys
import threading
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Awaitable, Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

import playrules

Answer = TypeVar("Answer")
IsAbandoned = Callable[[], Awaitable[bool]]

_LENGTH_BYTES = 8
_MEMORY_BYTES = 4 * 2**30
# Most jobs that nobody waits for any more end sooner than a new process could start.
_GRACE_SECONDS = 1.0


class Unanswered(Exception):
    """The job failed or was stopped. The message is for the author of the rules."""


class Worker:
    """Does one job at a time, each for at most `seconds`. The process starts when first needed."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._process: Process | None = None
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[], Answer], is_abandoned: IsAbandoned | None = None) -> Answer:
        """The process is killed if the job is late, abandoned or cancelled."""
        async with self._turn:
            if is_abandoned and await is_abandoned():
                raise Unanswered("Cancelled.")
            started, exchange = time.monotonic(), asyncio.create_task(self._exchange(job))
            try:
                while not (await asyncio.wait([exchange], timeout=0.1))[0]:
                    waited = time.monotonic() - started
                    if waited > self._seconds:
                        limit = f"{self._seconds:g} seconds"
                        raise Unanswered(f"Stopped after {limit}. Can these rules ever finish?")
                    if waited > _GRACE_SECONDS and is_abandoned and await is_abandoned():
                        raise Unanswered("Cancelled.")
                answer: Answer
                answer, fault = exchange.result()
            except BaseException:
                exchange.cancel()
                await self.close()
                raise
        if fault:
            raise Unanswered(fault)
        return answer

    async def _exchange(self, job: Callable[[], object]) -> Any:
        try:
            if self._process is None or self._process.returncode is not None:
                command = (sys.executable, "-P", "-m", __name__)  # -P keeps the user's folder off the path.
                self._process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
            jobs, answers = self._process.stdin, self._process.stdout
            assert jobs and answers
            jobs.write(pickle.dumps(job))
            length = int.from_bytes(await answers.readexactly(_LENGTH_BYTES))
            return pickle.loads(await answers.readexactly(length))
        except (OSError, EOFError):
            raise Unanswered("The work ended without an answer. The server's terminal may say why.") from None

    async def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


def _attempt(job: Callable[[], object]) -> tuple[object, str | None]:
    try:
        return job(), None
    except playrules.PlayrulesError as error:
        return None, str(error)
    except MemoryError:
        return None, "These rules need more memory than the server allows."


def _receive(jobs: SimpleQueue[Callable[[], object]]) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    os._exit(0)  # The server has gone, perhaps in the middle of a long job.


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to deal with.
    if sys.platform != "win32":
        import resource

        os.nice(10)  # Tables come first.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
    threading.Thread(target=_receive, args=(jobs,), daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            answer = pickle.dumps(_attempt(jobs.get()))
            answers.write(len(answer).to_bytes(_LENGTH_BYTES) + answer)
            answers.flush()


if __name__ == "__main__":
    _serve()
