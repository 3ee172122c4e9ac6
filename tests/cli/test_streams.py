"""A standard stream that is closed or full gives one line, and never a traceback."""

import json
import os
import subprocess

import pytest

import playrules
from playrules_runner.cli import COMMANDS
from running import COMMAND

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is full")

PRINTING = {
    "--version": "",
    "--help": "",
    "play": "pig",
    "resume": "game.json",
    "replay": "game.json",
    "serve": "--port 0",
    "list": "",
    "show": "pig",
    "check": "pig --games 0 --format json",
    "test": "pig",
    "diff": "go_fish_pairs --games 1",
    "new": "mine",
    "simulate": "pig -n 2 --engine interpreter",
    "compare": "pig --vary target=5,6 -n 2 --engine interpreter",
    "sweep": "pig --vary target=5,6 -n 2 --engine interpreter",
    "train": "pig --decisions 1 --out pig.bot",
    "print": "pig --out pig.html",
    "schema": "",
    "lsp": "<request",
}


def framed(**message):
    text = json.dumps({"jsonrpc": "2.0", **message})
    return f"Content-Length: {len(text)}\r\n\r\n{text}"


@pytest.fixture
def shell(tmp_path):
    playrules.save(playrules.load("pig").start(1), tmp_path / "game.json", seats=["random"] * 2)
    (tmp_path / "request").write_text(framed(id=1, method="initialize", params={"capabilities": {}}))

    def run(words):
        command, env = ["sh", "-c", f'exec "$@" {words}', "sh", *COMMAND], {"XDG_DATA_HOME": str(tmp_path)}
        streams = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True}
        return subprocess.run(command, cwd=tmp_path, env=os.environ | env, timeout=120, **streams)

    return run


@pytest.mark.sweep
@pytest.mark.parametrize("command", ["--version", "--help", *COMMANDS])
def test_full_output(shell, command):
    done = shell(f"{command} {PRINTING[command]} >/dev/full")
    assert done.returncode == 1
    notice = "Compiling the game, and then learning. Ctrl-C stops, and keeps the best bot so far.\n"
    failure = "playrules: Input or output failed: No space left on device.\n"
    assert done.stderr == (notice + failure if command == "train" else failure)


@pytest.mark.parametrize("words", ["pig", "--version"])
def test_closed_output(shell, words):
    done = shell(f"{words} >&-")
    assert (done.returncode, done.stderr) == (1, "playrules: Standard output is closed.\n")


@pytest.mark.sweep
def test_closed_input_keeps_a_persons_game_and_lets_bots_play(shell):
    done = shell("pig --seats human,random --save kept.json <&-")
    assert (done.returncode, done.stderr) == (0, "The game is saved. To go on: playrules resume kept.json\n")
    assert "Game over" in shell("pig <&-").stdout
    assert shell("lsp <&-").stderr == ""


def test_input_that_cannot_be_read(shell):
    done = shell("pig --seats human,random 0>written")
    assert (done.returncode, done.stderr) == (1, "playrules: Input or output failed: Bad file descriptor.\n")


def test_notices_for_a_closed_stream_stay_out_of_the_results(shell):
    done = shell("check pig --games 0 2>&-")
    assert (done.returncode, done.stdout) == (0, "")


def test_the_language_server_leaves_quietly_when_told_to(shell, tmp_path):
    with (tmp_path / "request").open("a") as requests:
        requests.write(framed(id=2, method="shutdown") + framed(method="exit"))
    done = shell("lsp <request")
    assert (done.returncode, done.stderr, done.stdout.count('"result"')) == (0, "", 2)
