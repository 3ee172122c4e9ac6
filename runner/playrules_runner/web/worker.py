"""A process that does the editor's work on drafts, so that any of it can be stopped."""

import asyncio
import os
import pickle
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import playrules

Answer = TypeVar("Answer")

_LENGTH_BYTES = 8
_MEMORY_BYTES = 4 * 2**30
# Most jobs that nobody waits for any more end sooner than a new process could start.
_GRACE_SECONDS = 1.0


class Unanswered(Exception):
    """The draft is faulty, or the job was stopped. The message is for the author."""


class Worker:
    """Does one job at a time, each for at most `seconds`. The process starts when first needed."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[], Answer], is_abandoned: Callable[[], Awaitable[bool]]) -> Answer:
        async with self._turn:
            if await is_abandoned():
                raise Unanswered("Cancelled.")
            exchange = asyncio.ensure_future(self._exchange(job))
            try:
                await self._wait(exchange, is_abandoned)
                answer: Answer
                answer, fault = exchange.result()
            except BaseException:
                exchange.cancel()
                await self.close()
                raise
        if fault:
            raise Unanswered(fault)
        return answer

    async def _wait(self, exchange: asyncio.Future[Any], is_abandoned: Callable[[], Awaitable[bool]]) -> None:
        started = time.monotonic()
        while not (await asyncio.wait([exchange], timeout=0.1))[0]:
            waited = time.monotonic() - started
            if waited > self._seconds:
                raise Unanswered(f"Stopped after {self._seconds:g} seconds. Can these rules ever finish?")
            if waited > _GRACE_SECONDS and await is_abandoned():
                raise Unanswered("Cancelled.")

    async def _exchange(self, job: Callable[[], object]) -> Any:
        if self._process is None or self._process.returncode is not None:
            # -P keeps the user's folder off the path. A session of its own keeps Ctrl-C for the server.
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __name__, str(self._seconds)),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                start_new_session=True,
            )
        jobs, answers = self._process.stdin, self._process.stdout
        assert jobs and answers
        jobs.write(pickle.dumps(job))
        try:
            length = int.from_bytes(await answers.readexactly(_LENGTH_BYTES))
            return pickle.loads(await answers.readexactly(length))
        except asyncio.IncompleteReadError:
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
        return None, "These rules need more memory than the editor allows."


def _serve(seconds: float) -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    if sys.platform != "win32":
        import resource

        os.nice(5)  # Tables come first.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    # If the server is killed, the pipe ends an idle worker, and the alarm a busy one.
    alarm = getattr(signal, "alarm", int)
    with suppress(EOFError, BrokenPipeError):
        while True:
            job = pickle.load(sys.stdin.buffer)
            alarm(int(seconds) + 5)
            answer = pickle.dumps(_attempt(job))
            alarm(0)
            answers.write(len(answer).to_bytes(_LENGTH_BYTES) + answer)
            answers.flush()


if __name__ == "__main__":
    _serve(float(sys.argv[1]))
