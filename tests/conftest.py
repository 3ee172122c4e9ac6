import importlib
import os
import signal
import tempfile
import textwrap
from contextlib import suppress

import pytest
from hypothesis import settings

import playrules
from small_games import variant

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    # A run begun in the background ignores Ctrl-C, and so would the programs that the tests interrupt.
    with suppress(ValueError):
        signal.signal(signal.SIGINT, signal.default_int_handler)
    # Without cached bytecode, each of the many subprocesses would compile the package afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # One cache for the run, which workers and subprocesses inherit, and never the user's own.
    if "PLAYRULES_CACHE" not in os.environ:
        folder = tempfile.TemporaryDirectory(prefix="playrules-tests-")
        config.add_cleanup(folder.cleanup)
        os.environ["PLAYRULES_CACHE"] = folder.name


@pytest.fixture
def rule_file(tmp_path):
    """Writes YAML to a file in a fresh folder, and returns its path."""

    def write(text, name="game.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def game_from(rule_file):
    """Loads a game from YAML text."""
    return lambda text, **settings: playrules.load(rule_file(text), **settings)


@pytest.fixture(scope="session")
def oracle():
    """Imports an outside engine. Without it the test is skipped, except in CI."""
    return importlib.import_module if os.environ.get("PLAYRULES_REQUIRE_ORACLES") else pytest.importorskip


@pytest.fixture
def small(rule_file):
    """Loads a variant of the smallest useful game: three hands of five, and one decision."""
    return lambda text="", **settings: playrules.load(variant(rule_file, text), **settings)
