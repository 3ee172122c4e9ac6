"""`train`: that it learns, and what it keeps."""

import signal
import subprocess
import sys

import pytest

import playrules
from playrules._facade import inner
from playrules.bots.trained import file
from playrules.bots.trained.fitting import network_for
from playrules.learning import course, trials
from playrules.native.loading import toolchain
from playrules.program.network import Network
from running import COMMAND, run
from support.engines import needs_compiler
from support.exploitability import exploitability

pytestmark = needs_compiler

# Keeping a 4, 5 or 6 and rolling again otherwise averages 4.25. Any one choice for all faces averages 3.5.
SECOND_CHANCE = """
name: Second Chance
players: 1
dice:
  cup: {count: 1, faces: 1..6}
phases:
  play:
    do: [roll cup, ask P1, "set P1.score = sum(d.face for d in cup)"]
    actions:
      keep:
      again: {do: roll cup}
win:
  done: {highest: player.score}
"""
BRIEFLY = {"decisions": 30_000, "seed": 1, "jobs": 2}


def mean_score(game, path, games=4000):
    result = playrules.simulate(game, games, seats=f"trained:{path}", seed=5, engine="native")
    return result["seats"]["P1"]["score"]["mean"]


@pytest.fixture
def game(game_from):
    return game_from(SECOND_CHANCE)


@pytest.mark.sweep
def test_it_finds_the_best_play_and_the_same_seed_gives_the_same_bot(game, tmp_path):
    reports, paths = [], [tmp_path / "one.bot", tmp_path / "other.bot"]
    for path in paths:
        last = playrules.train(game, path, progress=reports.append, **BRIEFLY | {"decisions": 80_000})
    assert mean_score(game, paths[0]) == pytest.approx(4.25, abs=0.07)
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert last == reports[-1] and reports[0]["done"] < last["done"] == 1


@pytest.mark.sweep
def test_where_the_lowest_score_wins_it_learns_to_score_low(game_from, tmp_path):
    game = game_from(SECOND_CHANCE.replace("highest", "lowest"))
    playrules.train(game, tmp_path / "low.bot", **BRIEFLY | {"decisions": 80_000})
    assert mean_score(game, tmp_path / "low.bot") == pytest.approx(2.75, abs=0.07)


@pytest.mark.slow
def test_it_learns_to_bluff(oracle, tmp_path):
    """Random play can be exploited for 0.458 a hand."""
    oracle("pyspiel")
    playrules.train(
        playrules.load("kuhn_poker"), path := tmp_path / "kuhn.bot", **BRIEFLY | {"decisions": 5_000_000}
    )
    assert exploitability("kuhn_poker", f"trained:{path}") < 0.02


@pytest.mark.slow
def test_it_learns_yahtzee_from_a_few_thousand_games(tmp_path):
    """Random play averages about 46."""
    game = playrules.load("yahtzee", players=1)
    playrules.train(game, tmp_path / "yahtzee.bot", **BRIEFLY | {"decisions": 400_000})
    assert mean_score(game, tmp_path / "yahtzee.bot", 1000) > 160


@pytest.mark.sweep
def test_training_goes_on_from_a_file_and_loses_none(game, tmp_path):
    first, second, notes = tmp_path / "first.bot", tmp_path / "second.bot", tmp_path / "notes.txt"
    before = playrules.train(game, first, **BRIEFLY)["decisions"]
    after = playrules.train(game, first, **BRIEFLY | {"decisions": 1})
    assert after["start_from"] == str(first) and after["decisions"] > before
    kept = first.read_bytes()
    playrules.train(game, second, start_from=first, **BRIEFLY | {"decisions": 1})
    assert mean_score(game, second) > 4
    notes.write_text("Mine")
    for out, more in ((notes, {}), (first, {"start_from": second})):
        with pytest.raises(playrules.SetupError, match="is there already"):
            playrules.train(game, out, **more, **BRIEFLY)
    with pytest.raises(playrules.SetupError, match="does not fit Pig"):
        playrules.train(playrules.load("pig"), first, **BRIEFLY)
    assert (notes.read_text(), first.read_bytes()) == ("Mine", kept)


@pytest.mark.sweep
def test_a_bot_that_gets_worse_does_not_replace_the_best(game, tmp_path, monkeypatch):
    playrules.train(game, path := tmp_path / "best.bot", **BRIEFLY)
    best, improve = file.read(str(path)).floats, course.Learner.improve

    def forget(learner, done):
        improve(learner, done)
        learner.average.weights[:] = Network.blank(learner.average.features).weights

    monkeypatch.setattr(course.Learner, "improve", forget)
    assert not playrules.train(game, path, **BRIEFLY)["kept"]
    assert file.read(str(path)).floats == best


def test_a_crash_leaves_a_bot_that_plays(game, tmp_path, monkeypatch):
    monkeypatch.setattr(trials.Trials, "is_worse", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        playrules.train(game, tmp_path / "early.bot", **BRIEFLY)
    assert network_for(inner(game), f"trained:{tmp_path / 'early.bot'}")


@pytest.mark.sweep
def test_ctrl_c_keeps_the_best_so_far(rule_file, tmp_path):
    path = rule_file(SECOND_CHANCE)
    command = [*COMMAND, "train", path, "--minutes", "1", "--out", "mine.bot"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline().split() == ["time", "games", "wins", "payoff", "score"]
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.stdout.read().endswith("Stopped. The best bot so far is in mine.bot.\n")
    assert process.returncode == 130
    assert run("play", path, "--seats", "trained:mine.bot", cwd=tmp_path).returncode == 0


@pytest.mark.sweep
def test_games_that_fault_or_never_end_do_not_stop_it(game_from, tmp_path, caplog):
    rules = SECOND_CHANCE.replace(
        "      keep:", "      keep:\n      divide: {do: set P1.score = 1 // P1.score}"
    )
    playrules.train(game_from(rules), tmp_path / "faulty.bot", **BRIEFLY)
    assert "meeting a fault or a limit" in caplog.text
    endless = game_from(SECOND_CHANCE.replace("ask P1,", "{while true: ask P1},"))
    assert playrules.train(endless, tmp_path / "endless.bot", **BRIEFLY)["against"]["random"]["win_rate"] == 0


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("rules", "settings", "complaint"),
    [
        (SECOND_CHANCE.replace("      keep:\n", ""), {}, "nothing to learn"),
        (SECOND_CHANCE.replace("P1.score = sum", "P1.score = 1 // P1.score + sum"), {}, "played to its end"),
        (SECOND_CHANCE, {"minutes": 0}, "more than 0 minutes"),
        (SECOND_CHANCE, {"minutes": float("nan")}, "more than 0 minutes"),
        (SECOND_CHANCE, {"jobs": 0}, "1 to 256 jobs"),
        (SECOND_CHANCE, {"out": "no/such.bot"}, "no such folder"),
    ],
    ids=["no choices", "every game faults", "no time", "nan", "no jobs", "no folder"],
)
def test_what_cannot_be_trained_is_refused(rules, settings, complaint, game_from, tmp_path):
    with pytest.raises(playrules.SetupError, match=complaint):
        playrules.train(game_from(rules), **{"out": tmp_path / "none.bot"} | settings)
    assert not (tmp_path / "none.bot").exists()


def test_without_its_extra_or_a_compiler_it_says_what_to_install(game, tmp_path, monkeypatch):
    monkeypatch.setattr(toolchain, "_search", lambda: (None, ()))
    with pytest.raises(playrules.SetupError, match=r"needs a C compiler.*\[native\]"):
        playrules.train(game, tmp_path / "none.bot")
    monkeypatch.setitem(sys.modules, "numpy", None)
    monkeypatch.delitem(sys.modules, "playrules.learning.course")
    with pytest.raises(playrules.SetupError, match=r"needs `numpy`.*\[train\]"):
        playrules.train(game, tmp_path / "none.bot")
