"""Plays batches on a Dask cluster. Its scheduler runs again whatever a lost worker held."""

import pickle
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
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
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise SetupError(f"No Dask scheduler answers at `{address}`: {error}") from None
        # As a task's result, unlike scattered data, the plan outlives the workers that hold it.
        self._work = self._client.submit(bytes, work, pure=False)
        self._done = self._dask.as_completed(loop=self._client.loop)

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
            if self._client.status == "running" and not isinstance(error, OSError):
                raise
            raise SetupError(f"The Dask scheduler at `{self._address}` has gone.") from None


@lru_cache(maxsize=4)
def _runner(work: bytes) -> BatchRunner:
    return BatchRunner(pickle.loads(work))


def _play(work: bytes, start: int, stop: int) -> Batch:
    with _ONE_AT_A_TIME:
        return _runner(work).play(range(start, stop))
