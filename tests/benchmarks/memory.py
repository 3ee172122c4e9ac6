"""Shows that a simulation's peak memory does not grow with the number of games.

Each count runs in a fresh process, so that one peak cannot hide another. Needs Linux or macOS.
"""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import playrules

COUNTS = (1_000, 10_000)
FLAT = 1.1


def peak_megabytes(games):
    game = playrules.load("blackjack_open", options={"rounds": 1})
    playrules.simulate(game, games, measures={"chips": "P1.chips"})
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    peaks = []
    for games in COUNTS:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            peaks.append(process.submit(peak_megabytes, games).result())
        print(f"{games:>6,} games: {peaks[-1]:.1f} MB at the peak")
    ratio = peaks[1] / peaks[0]
    print(f"ratio: {ratio:.3f}")
    return 0 if ratio <= FLAT else 1


if __name__ == "__main__":
    sys.exit(main())
