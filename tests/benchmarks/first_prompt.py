"""How long `playrules war` takes to reach its first prompt, beside the time to import its libraries."""

import os
import statistics
import sys
import tempfile
import time

import pexpect

RUNS = 15
LIBRARIES = "import yaml, jsonschema, lark, platformdirs, typer, rich.console, prompt_toolkit; print('ready')"


def seconds_until(arguments, text, home):
    started = time.perf_counter()
    child = pexpect.spawn(
        sys.executable, arguments, env=os.environ | {"TERM": "xterm", "XDG_DATA_HOME": home}
    )
    child.expect_exact(text)
    elapsed = time.perf_counter() - started
    child.terminate(force=True)
    return elapsed


def main():
    # As an installed package is: with its bytecode, like the libraries'.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as home:
        pairs = [
            (
                seconds_until(["-c", LIBRARIES], "ready", home),
                seconds_until(["-m", "playrules_runner", "war"], "flip]>", home),
            )
            for _ in range(RUNS)
        ]
    imports, prompt = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"imports {imports:.3f} s, first prompt {prompt:.3f} s, ratio {prompt / imports:.2f}")


if __name__ == "__main__":
    main()
