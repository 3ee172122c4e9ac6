"""Runs the real program."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-P", "-m", "playrules_runner"]


def run(*arguments, typed="", cwd=None, env=None):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )
