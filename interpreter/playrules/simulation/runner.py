"""Shares a simulation's games among processes, and gathers their totals."""

import os
import signal
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from playrules._errors import RuleError, SetupError
from playrules._game import Game
from playrules.bots import Bot
from playrules.engine.chance import checked_seed
from playrules.program.types import BOOL, INT
from playrules.simulation.batch import Plan, Totals, play_batch
from playrules.simulation.tally import Tally

_BATCH_SECONDS = 0.2
_WORTH_WORKERS_SECONDS = 2.0


def simulate(
    game: Game,
    games: int,
    *,
    seats: str | Sequence[str] = "random",
    measures: Mapping[str, str] | None = None,
    seed: int = 0,
    jobs: int | None = 1,
    progress: Callable[[int], None] | None = None,
) -> dict[str, Any]:
    """Play games between bots, and return what `playrules simulate --json` prints.

    `jobs=None` uses every core once that would pay. `progress` is told how many more games are done.
    """
    plan = Plan(game, _seating(game, seats), dict(measures or {}), checked_seed(seed))
    if games < 1 or (jobs is not None and jobs < 1):
        raise SetupError("A simulation needs at least one game and one job.")
    for name, expression in plan.measures.items():
        _check_measure(game, name, expression)
    totals: Totals = defaultdict(Tally)
    started = time.perf_counter()
    for batch in _batches(plan, games, jobs):
        for path, tally in batch.items():
            totals[path].merge(tally)
        if progress:
            progress(batch["decisions",].count)
    seconds = round(time.perf_counter() - started, 4)
    summary: dict[str, Any] = {"games": games, "engine": "interpreter", "seconds": seconds}
    for path, tally in totals.items():
        place = summary
        for key in path[:-1]:
            place = place.setdefault(key, {})
        place[path[-1]] = tally.figure()
    return summary | {"measures": summary.get("measures", {})}


def _check_measure(game: Game, name: str, expression: str) -> None:
    try:
        found = game._expression(expression)[0].body.type
    except RuleError as error:
        raise SetupError(
            f"In the measure `{name}`: {' '.join(d.message for d in error.diagnostics)}"
        ) from None
    if found not in (INT, BOOL):
        raise SetupError(
            f"The measure `{name}` must be a number or a condition, but it is {found.described}."
        )


def _seating(game: Game, seats: str | Sequence[str]) -> tuple[str, ...]:
    names = [seats] if isinstance(seats, str) else list(seats)
    names *= len(game.seats) if len(names) == 1 else 1
    if len(names) != len(game.seats):
        raise SetupError(f"There are {len(game.seats)} seats, but {len(names)} are named. Name one, or all.")
    return tuple(Bot(game, name, seed=0).name for name in names)


def _batches(plan: Plan, games: int, jobs: int | None) -> Iterator[Totals]:
    """Starts here with batches that grow, to learn how long a game takes."""
    workers = jobs or (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    done, size, started = 0, 1, time.perf_counter()
    while done < games:
        yield play_batch(plan, range(done, min(done + size, games)))
        done += size
        each = (time.perf_counter() - started) / done
        size = max(1, min(done, int(_BATCH_SECONDS / max(each, 1e-9))))
        measured = each * done > _BATCH_SECONDS / 2 or (jobs and done >= games // 10)
        if (
            workers > 1
            and done < games
            and measured
            and (jobs or each * (games - done) > _WORTH_WORKERS_SECONDS)
        ):
            size = max(1, min(int(_BATCH_SECONDS / each), (games - done) // workers))
            yield from _in_workers(plan, range(done, games), size, min(workers, games - done))
            return


_worker_plan: Plan | None = None


def _start_worker(plan: Plan) -> None:
    global _worker_plan
    _worker_plan = plan
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to deal with.


def _work(indexes: range) -> Totals:
    assert _worker_plan
    return play_batch(_worker_plan, indexes)


def _in_workers(plan: Plan, indexes: range, size: int, workers: int) -> Iterator[Totals]:
    """Results come back in order, and only a few batches are ever waiting, so memory stays flat."""
    import multiprocessing
    from concurrent.futures import Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker, (plan,))
    waiting: deque[Future[Totals]] = deque()
    try:
        for start in range(0, len(indexes), size):
            waiting.append(pool.submit(_work, indexes[start : start + size]))
            if len(waiting) > 3 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
