"""The other tests here, with the C built under the address and undefined-behaviour sanitizers."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from playrules.native.loading.toolchain import find_compiler
from support.engines import needs_compiler

pytestmark = needs_compiler

HERE = Path(__file__).parent

OVERRUN = """
import ctypes
from playrules.native.loading.toolchain import build
source = '__attribute__((visibility("default"))) int f(int *p, int n) { return %s; }'
ctypes.CDLL(str(build(source, sanitize=True, optimise=0))).f((ctypes.c_int * 8)(), 8)
"""


@pytest.fixture(scope="module")
def sanitized():
    """Runs Python with the runtime loaded first, as it demands, and with every buffer under its watch."""
    asking = [*find_compiler().command, "-print-file-name=libasan.so"]
    runtime = Path(subprocess.run(asking, capture_output=True, text=True).stdout.strip())
    if not (runtime.is_absolute() and runtime.exists()):
        pytest.skip("needs gcc's sanitizer runtime")
    settings = {"LD_PRELOAD": str(runtime), "PYTHONMALLOC": "malloc"}
    settings["ASAN_OPTIONS"] = "detect_leaks=0:malloc_context_size=0:quarantine_size_mb=8"
    return lambda *arguments: subprocess.run(
        [sys.executable, *arguments], env=os.environ | settings, capture_output=True, text=True
    )


@pytest.mark.slow
@pytest.mark.parametrize(("wrong", "report"), [("p[n]", "buffer-overflow"), ("n * 0x7fffffff", "overflow")])
def test_the_sanitizers_stop_faulty_c(sanitized, wrong, report):
    finished = sanitized("-c", OVERRUN % wrong)
    assert finished.returncode
    assert report in finished.stderr


def check_passes(sanitized, selection):
    # Uncaptured, so that a sanitizer's report outlives the process.
    finished = sanitized("-m", "pytest", "-qxs", "-p", "no:cacheprovider", "-m", "", selection)
    assert finished.returncode == 0, finished.stdout[-4000:] + finished.stderr[-4000:]
    assert " passed" in finished.stdout


@pytest.mark.sweep
def test_a_sample_is_clean(sanitized):
    check_passes(
        sanitized, f"{HERE}/test_same_games.py::test_a_sample_of_what_no_bundled_game_does[patterns]"
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "test_same_games.py",
        "test_random_programs.py",
        "test_limits.py",
        "test_guessing.py",
        "test_search.py",
        "test_arranged.py",
        "test_masks.py",
        "../envs/test_batch.py",
        "../envs/test_gymnasium.py",
        "../learning/test_features.py",
        "../learning/test_gradients.py",
        "../learning/test_training.py",
    ],
)
def test_everything_is_clean(sanitized, name):
    check_passes(sanitized, HERE / name)
