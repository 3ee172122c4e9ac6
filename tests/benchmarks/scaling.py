"""The native engine's first compile, its gain from a second worker, and its memory over a long run.

Each figure comes from a new process. Times are by the clock, so the machine must be otherwise idle.
"""

import multiprocessing
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

import playrules
from playrules._facade import inner
from playrules.native.loading.library import Library

GAMES_FOR_WORKERS = 3_000_000


def in_a_new_process(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def first_compile(name):
    """Seconds to find the compiler, translate, build and play one game, with an empty cache."""
    game = playrules.load(name)
    with tempfile.TemporaryDirectory() as empty:
        os.environ["PLAYRULES_CACHE"] = empty
        started = time.perf_counter()
        library = Library(inner(game).program, guessing=inner(game).evaluator.secrets.guessing_bots)
        library.play(("random",) * len(game.seats), 1, range(1))
        return time.perf_counter() - started


def simulate(games, jobs):
    """Seconds, and peak megabytes, for that many deals of Hearts."""
    game = playrules.load("hearts", options={"deals": 1})
    playrules.simulate(game, 1, engine="native", jobs=1)
    started = time.perf_counter()
    playrules.simulate(game, games, seed=1, engine="native", jobs=jobs)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - started, peak / 1e6


def main():
    for name in ("hearts", "sanguosha"):
        print(f"first compile of {name}: {in_a_new_process(first_compile, name):.1f} s", flush=True)
    one, two = (in_a_new_process(simulate, GAMES_FOR_WORKERS, jobs)[0] for jobs in (1, 2))
    print(f"two workers against one: {one / two:.2f} times ({two:.1f} s against {one:.1f} s)", flush=True)
    for games in (1_000_000, 10_000_000):
        print(
            f"peak memory over {games:,} games: {in_a_new_process(simulate, games, 1)[1]:.1f} MB", flush=True
        )


if __name__ == "__main__":
    main()
