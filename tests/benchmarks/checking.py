"""How long `playrules check` takes on each bundled game, beside reading the same file with no play."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import playrules


def seconds(game, *flags, compiler=True):
    """With an empty cache of compiled games, as in CI. An empty PATH hides the compiler."""
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"PLAYRULES_CACHE": cache} | ({} if compiler else {"PATH": "", "CC": ""})
        command = [sys.executable, "-m", "playrules_runner", "check", "--strict", game, *flags]
        started = time.perf_counter()
        said = subprocess.run(command, env=env, capture_output=True, text=True, check=True).stderr
        assert flags or compiler == ("interpreter alone" not in said), said
        return time.perf_counter() - started


def main():
    print(f"{'':16} no play  compiler  none")
    rows = []
    for game in sys.argv[1:] or playrules.bundled_games():
        rows.append((seconds(game, "--games", "0"), seconds(game), seconds(game, compiler=False)))
        print(f"{game:16}", *(f"{each:7.1f} " for each in rows[-1]), flush=True)
    for name, figure in (("median", statistics.median), ("slowest", max)):
        print(f"{name:16}", *(f"{figure(column):7.1f} " for column in zip(*rows, strict=True)))
    ratios = (statistics.median(row[column] / row[0] for row in rows) for column in (1, 2))
    print("median ratio to no play: {:.1f} with a compiler, {:.1f} without".format(*ratios))


if __name__ == "__main__":
    main()
