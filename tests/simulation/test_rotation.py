"""Each bot in each seat, and shared wins apart from outright ones."""

import json
import re

import pytest

import playrules
from playrules.native.loading import toolchain
from playrules.simulation import batch_runner
from support.simulated import HIGH_ROLL, figures
from support.stalls import STALL


def sure(mean):
    return {"mean": mean, "se": 0}


def test_each_bot_gets_the_head_start_in_turn(game_from):
    """Greedy takes 3 and meek 1. With a start of 2, the games end 5 to 1 and 3 to 3."""
    game = game_from(STALL, options={"head_start": 2})
    summary = figures(game, 10, seats=["greedy", "meek"], rotate=True)
    assert (summary["games"], summary["seatings"]) == (10, 2)
    assert summary["by_bot"] == {
        "greedy": {"win_rate": sure(1), "payoff": sure(0.5), "score": sure(4)},
        "meek": {"win_rate": sure(0.5), "payoff": sure(-0.5), "score": sure(2)},
    }
    assert summary["wins"]["by_bot"] == {
        "greedy": {"outright": sure(0.5), "shared": sure(0.5)},
        "meek": {"outright": sure(0), "shared": sure(0.5)},
    }
    assert summary["seats"]["P2"] == {"win_rate": sure(0.5), "payoff": sure(-0.5), "score": sure(2)}
    assert summary["histograms"]["score"]["counts"] == [10, 0, 20, 0, 10]
    assert "by_bot" not in figures(game, 1, seats=["greedy", "meek"])


def test_the_games_of_one_seed_count_once_in_an_error(game_from):
    """Bold throws the same die from either seat, so the second seating tells nothing new."""
    score = figures(game_from(HIGH_ROLL), 900, seats=["bold", "timid"], rotate=True)["by_bot"]["bold"][
        "score"
    ]
    assert score["se"] == pytest.approx((35 / 12 / 900) ** 0.5, rel=0.05)
    assert score["mean"] == pytest.approx(3.5, abs=3 * score["se"])


@pytest.mark.parametrize(
    ("seats", "seatings"), [("bold " * 4, 1), ("bold timid " * 2, 2), ("bold timid timid timid", 4)]
)
def test_bots_move_on_until_they_sit_as_before(game_from, seats, seatings):
    game = game_from(HIGH_ROLL.replace("players: 2", "players: 4"))
    summary = figures(game, 3, seats=seats.split(), rotate=True)
    assert summary["seatings"] == seatings
    assert summary["actions"]["throw"] == sure(seats.count("bold"))


def test_two_objects_of_one_class_are_two_bots(game_from):
    class Fixed:
        def __init__(self, move):
            self.move = move

        def choose(self, state, seat):
            return self.move

    found = figures(game_from(STALL), 2, seats=[Fixed("take tin"), Fixed("take gold")], rotate=True)["by_bot"]
    assert {name: each["score"]["mean"] for name, each in found.items()} == {"Fixed": 1, "Fixed (2)": 3}


def test_a_seed_that_faults_in_one_seating_is_left_out_of_all(game_from):
    """It faults when bold throws a 6 from the first seat."""
    game = game_from(HIGH_ROLL, options={"cursed": 63})
    summary = figures(game, 60, seats=["timid", "bold"], rotate=True, partial=True)
    (fault,) = summary["faults"]
    assert "--seats bold,timid" in fault["diagnostics"][0]["notes"][-1]
    assert summary["histograms"]["score"]["max"] == 5
    assert sum(summary["histograms"]["score"]["counts"]) == 4 * (60 - fault["count"])


@pytest.mark.skipif(toolchain.find_compiler() is None, reason="There is no C compiler.")
@pytest.mark.parametrize("most", [None, 1])
@pytest.mark.sweep
def test_the_native_engine_and_its_workers_agree_with_the_interpreter(game_from, monkeypatch, most):
    monkeypatch.setattr(batch_runner, "LEDGER_GAMES", 61)
    game = game_from(HIGH_ROLL, options={"cursed": 63})
    settings = {"seats": ["bold", "random"], "rotate": True, "cards": True, "partial": True}
    expected = figures(game, 200, engine="interpreter", max_decisions=most, **settings)
    assert bool(expected["faults"]) == (most is None)
    found = figures(game, 200, engine="native", jobs=2, max_decisions=most, **settings)
    assert json.dumps(found) == json.dumps(expected)


def test_a_third_of_random_games_at_the_stall_are_shared(game_from):
    summary = figures(game_from(STALL), 900)
    for seat in ("P1", "P2"):
        assert summary["seats"][seat]["win_rate"]["mean"] == pytest.approx(2 / 3, abs=0.05)
        assert summary["wins"]["seats"][seat]["outright"]["mean"] == pytest.approx(1 / 3, abs=0.05)
        assert summary["wins"]["seats"][seat]["shared"]["mean"] == pytest.approx(1 / 3, abs=0.05)


def test_a_team_wins_outright():
    wins = figures(playrules.load("euchre"), 2)["wins"]["seats"].values()
    assert [sum(each[key]["mean"] for each in wins) for key in ("outright", "shared")] == [2, 0]


def test_the_terminal_has_a_table_by_bot_and_of_shared_wins(command):
    status, text, _ = command("simulate stall.yaml --set head_start=2 --seats greedy,meek --rotate -n 40")
    assert status == 0
    assert "40 games x 2 seatings" in text
    assert re.search(r"(?m)^meek +50\.0% \+/- 0\.0% +-0\.500 ", text)
    assert re.search(r"bot's wins +outright +shared\ngreedy +50\.0% \+/- 0\.0% +50\.0%", text)
    assert "shared" not in command("simulate stall.yaml --seats greedy,meek -n 40")[1]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("simulate stall.yaml", "come from random play"),
        ("simulate stall.yaml --json", "come from random play"),
        ("simulate stall.yaml --seats greedy,random", "come in part from random play"),
        ("compare stall.yaml --vary debt=0,1", "come from random play"),
        ("sweep stall.yaml --vary debt=0,1", "come from random play"),
    ],
)
def test_random_play_is_named_and_points_to_training(command, line, words):
    text = command(f"{line} -n 3")[1]
    assert words in text and "`playrules train GAME" in text


@pytest.mark.parametrize("game", ["stall.yaml --seats greedy", "war --max-decisions 20"])
def test_it_is_not_named_where_nobody_chooses_at_random(command, game):
    status, text, _ = command(f"simulate {game} -n 2")
    assert status == 0 and "random play" not in text


def test_a_comparison_with_no_ties_does_not_test_its_wins_twice(game_from):
    """A debt of 5 reverses 3 to 1, which changes both seats' wins and payoffs, and P1's score."""
    variants = {str(debt): game_from(STALL, options={"debt": debt}) for debt in (0, 5)}
    assert figures(variants, 30, seats=["greedy", "meek"])["comparisons"] == 5
