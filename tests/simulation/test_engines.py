"""Which engine plays, and that it makes no difference."""

import json
import logging
from dataclasses import replace

import pytest

import playrules
from playrules._errors import tell_once
from playrules.native.loading import toolchain
from playrules.native.loading.library import Library
from playrules.simulation import batch_runner, engines
from support.simulated import HIGH_ROLL, figures

needs_compiler = pytest.mark.skipif(toolchain.find_compiler() is None, reason="There is no C compiler.")

QUESTIONS = {
    "measures": {"big": "P1.score * 1000 if P1.score > 3 else none", "risky": "6 // (P2.score - 1)"},
    "by": "player.score if player.score > 1 else none",
    "partial": True,
}


@pytest.fixture
def game(game_from):
    return game_from(HIGH_ROLL, options={"cursed": 66})


@pytest.fixture
def no_compiler(monkeypatch):
    monkeypatch.setattr(toolchain, "_search", lambda: (None, ()))
    tell_once.cache_clear()


@pytest.mark.sweep
@needs_compiler
def test_both_engines_give_the_same_comparison_faults_included(game, game_from, monkeypatch):
    monkeypatch.setattr(batch_runner, "LEDGER_GAMES", 97)
    variants = {"cursed": game, "bonus": game_from(HIGH_ROLL, options={"bonus": 1})}
    expected = figures(variants, 300, engine="interpreter", **QUESTIONS)
    assert len(expected["variants"]["cursed"]["faults"]) == 2
    for jobs in (1, 2):
        assert json.dumps(figures(variants, 300, engine="native", jobs=jobs, **QUESTIONS)) == json.dumps(
            expected
        )


@needs_compiler
def test_auto_compiles_only_when_it_pays(game, monkeypatch):
    assert playrules.simulate(game, 5, **QUESTIONS)["engine"] == "interpreter"
    monkeypatch.setattr(engines, "compiling_pays", lambda plan, seconds: True)
    steps = []
    summary = playrules.simulate(game, 5000, progress=steps.append, **QUESTIONS)
    assert (summary["engine"], summary["games"], sum(steps)) == ("native", 5000, 5000)


@needs_compiler
def test_a_compiled_game_pays_sooner_than_a_new_one(game):
    def plan(measures):
        return engines.Plan((engines.Variant(game, ("random",) * 2),), measures, (QUESTIONS["by"],), 0, True)

    playrules.simulate(game, 1, engine="native", **QUESTIONS)
    known, new = plan(QUESTIONS["measures"]), plan({"unseen": "P1.score + 77"})
    assert [engines.compiling_pays(known, seconds) for seconds in (0.01, 0.5)] == [False, True]
    assert [engines.compiling_pays(new, seconds) for seconds in (0.5, 60)] == [False, True]


def test_with_no_compiler_auto_says_so_once_and_native_is_an_error(game, no_compiler, caplog):
    with caplog.at_level(logging.WARNING):
        assert [playrules.simulate(game, 3)["engine"] for _ in range(2)] == ["interpreter"] * 2
    assert caplog.text.count("No C compiler") == 1
    for seats in ("random", "search:4"):
        with pytest.raises(playrules.SetupError, match="needs a C compiler"):
            playrules.simulate(game, 3, seats=seats, engine="native")


@needs_compiler
@pytest.mark.sweep
def test_a_search_seat_repeats_on_any_number_of_jobs(game):
    settings = {"seats": ["search:8", "random"], "engine": "native", "partial": True}
    assert figures(game, 20, jobs=1, **settings) == figures(game, 20, jobs=2, **settings)


def test_bots_that_only_the_interpreter_can_play_are_not_called_native(game, caplog):
    class Timid:
        def choose(self, state, seat):
            return "settle"

    tell_once.cache_clear()
    assert playrules.simulate(game, 3, seats=Timid(), engine="native")["engine"] == "interpreter"
    assert "cannot call the Python bot `Timid`" in caplog.text


@needs_compiler
@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({}, "Compiling would take longer than this run"),
        pytest.param({"seats": "search:2"}, "only the playouts of `search:2`", marks=pytest.mark.sweep),
        ({"skill": "timid"}, "cannot test skill"),
    ],
)
def test_each_reason_to_interpret_is_given_once(game, caplog, settings, reason):
    tell_once.cache_clear()
    playrules.simulate(game, 1, engine="interpreter", **settings)
    assert not caplog.text
    for _ in range(2):
        playrules.simulate(game, 1, **settings)
    assert caplog.text.count(reason) == 1


@needs_compiler
def test_games_that_outgrow_the_native_engine_are_counted(game, caplog, monkeypatch):
    play = Library.play
    monkeypatch.setattr(Library, "play", lambda *arguments: replace(play(*arguments), handed_back=[0]))
    tell_once.cache_clear()
    playrules.simulate(game, 1, seats="timid", engine="native", **QUESTIONS)
    assert "handed back 1 game that passed its limits" in caplog.text
