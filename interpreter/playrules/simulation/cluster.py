"""Plays batches on a Dask cluster. Its scheduler runs again whatever a lost worker held."""

import asyncio
import pickle
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from playrules._errors import SetupError, tell_once
from playrules._install_hint import install_command
from playrules.simulation.batch_runner import BatchRunner
from playrules.simulation.plan import Plan, packed
from playrules.simulation.totals import Batch

CONNECT_SECONDS = 10

# A game's evaluator and its native library serve one thread at a time.
_ONE_AT_A_TIME = threading.Lock()


def check_cluster(address: str) -> None:
    if not address.strip():
        raise SetupError("A cluster's address looks like `tcp://HOST:8786`.")
    if find_spec("distributed") is None:
        raise SetupError(f"A cluster needs Dask. Install it with: {install_command('cluster')}")


class Cluster:
    batch_seconds = 0.5

    def __init__(self, plan: Plan, address: str) -> None:
        self._dask: Any = import_module("distributed")
        self._address, self._starts = address, dict[Any, int]()
        work = packed(plan)
        self._mismatch = ""
        # A client that failed to start would spend 20 seconds trying to close as it is collected.
        client = type("Client", (self._dask.Client,), {"__del__": lambda _: None})
        try:
            with ThreadPoolExecutor(1) as thread:  # The caller's own may be running an event loop.
                self._mismatch = thread.submit(asyncio.run, self._compare_versions()).result()
            self._client = client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise SetupError(self._mismatch or f"No Dask scheduler answers at `{address}`: {error}") from None
        # As a task's result, unlike scattered data, the plan outlives the workers that hold it.
        self._work = self._client.submit(bytes, work, pure=False)
        self._done = self._dask.as_completed(loop=self._client.loop)

    async def _compare_versions(self) -> str:
        """What to say if the run fails. Unlike versions often work, but may fail before a client can ask."""
        settings = self._dask.Security().get_connection_args("client")
        async with self._dask.rpc(self._address, connection_args=settings, timeout=CONNECT_SECONDS) as remote:
            theirs = _described(await asyncio.wait_for(remote.versions(), 2 * CONNECT_SECONDS))
        if theirs == (ours := _described(self._dask.versions.get_versions())):
            return ""
        return (
            f"The run failed on the scheduler at `{self._address}`, which has {theirs}, where this machine "
            f"has {ours}. Install the same versions on every machine."
        )

    @property
    def room(self) -> int:
        """Asked each time, since workers come and go."""
        with self._explained():
            workers = len(self._client.nthreads())
        if not workers:
            tell_once(f"The cluster at `{self._address}` has no workers. Waiting for one.")
        return 3 * max(1, workers)

    def submit(self, indexes: range) -> None:
        with self._explained():
            future = self._client.submit(_play, self._work, indexes.start, indexes.stop, pure=False)
        self._starts[future] = indexes.start
        self._done.add(future)

    def collect(self) -> tuple[int, Batch]:
        with self._explained():
            future = next(self._done)
            return self._starts.pop(future), future.result()

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except ModuleNotFoundError as error:
            raise SetupError(f"A worker of the cluster cannot import `{error.name}`.") from None
        except self._dask.KilledWorker:
            raise SetupError("The cluster lost one worker after another on the same games.") from None
        except (CancelledError, OSError, RuntimeError) as error:
            # A connection can break before the client knows of it.
            is_lost = self._client.status != "running" or isinstance(error, OSError)
            if not (is_lost or (self._mismatch and isinstance(error, CancelledError))):
                raise
            raise SetupError(self._mismatch or f"The Dask scheduler at `{self._address}` has gone.") from None


def _described(versions: dict[str, Any]) -> str:
    packages = versions["packages"]
    return f"Dask {packages['distributed']} on Python {'.'.join(packages['python'].split('.')[:2])}"


@lru_cache(maxsize=4)
def _runner(work: bytes) -> BatchRunner:
    return BatchRunner(pickle.loads(work))


def _play(work: bytes, start: int, stop: int) -> Batch:
    with _ONE_AT_A_TIME:
        return _runner(work).play(range(start, stop))
