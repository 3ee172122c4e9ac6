"""The CPU time and peak memory of each limit's refusal, and of checking large files. Linux only.

Names given as arguments pick cases. Exits with 1 if a refusal is missing or over its allowance.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import playrules
from support.oversized import LARGE, OVER, refusal, write

SECONDS, MEGABYTES = 10, 1000


def measure_here(job, path):
    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
    start = time.process_time()
    said = refusal(path) if job == "refuse" else len(playrules.check(path, games=0))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps([time.process_time() - start, peak, said]))


def measure(job, text):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, __file__, "--here", job, write(Path(folder), text)]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def main(picked):
    failed = False
    print("| limit | seconds | peak MB |\n|---|---|---|")
    for name, (text, words) in OVER.items():
        if name in picked or not picked or ("quick" in picked and name != "decisions"):
            seconds, peak, said = measure("refuse", text)
            bad = words not in said or peak > MEGABYTES or (seconds > SECONDS and name != "decisions")
            failed |= bad
            print(f"| {name} | {seconds:.1f} | {peak:.0f} |" + f" FAILED {said[:200]}" * bad, flush=True)
    print("\n| file of | KB | seconds | KB | seconds | peak MB | ratio |\n|---|---|---|---|---|---|---|")
    for name, (make, count) in LARGE.items():
        if f"many {name}" in picked or "large" in picked or not picked:
            small, large = make(count // 10), make(count)
            (short, _, _), (long, peak, _) = measure("check", small), measure("check", large)
            cells = f"{len(small) // 1000} | {short:.1f} | {len(large) // 1000} | {long:.1f} | {peak:.0f}"
            print(f"| {name} | {cells} | {long / short:.1f} |", flush=True)
    return failed


if __name__ == "__main__":
    sys.exit(measure_here(*sys.argv[2:]) if sys.argv[1:2] == ["--here"] else main(sys.argv[1:]))
