import json
import re
import statistics

import pytest

import playrules
from playrules.simulation import workers
from playrules.simulation.playout import game_seed
from playrules.simulation.tally import Products, Tally
from support.simulated import HIGH_ROLL, figures, replay


@pytest.fixture
def game(game_from):
    return game_from(HIGH_ROLL)


def test_any_number_of_jobs_gives_the_same_output(game, monkeypatch):
    pools, start = [], workers.Workers._start
    monkeypatch.setattr(workers.Workers, "_start", lambda *task: pools.append(task[-1]) or start(*task))
    outputs = {
        json.dumps(
            figures(
                game, 301, measures={"gap": "P1.score - P2.score"}, seed=5, jobs=jobs, engine="interpreter"
            )
        )
        for jobs in (1, 2, None)
    }
    assert len(outputs) == 1
    assert 2 in pools


def test_another_seed_plays_other_games(game):
    assert figures(game, 50, seed=1) != figures(game, 50, seed=2)


def test_figures_are_the_mean_and_standard_error_of_the_games_played_one_by_one(game):
    measures = {
        "gap": "P1.score - P2.score",
        "six": "P1.score == 6",
        "big": "P1.score if P1.score > 3 else none",
    }
    summary = figures(game, 80, measures=measures, seed=3)
    ends = [replay(game, game_seed(3, index)) for index in range(80)]

    def figure(values):
        values = [int(value) for value in values]
        return pytest.approx(
            {"mean": statistics.mean(values), "se": statistics.stdev(values) / len(values) ** 0.5}
        )

    assert summary["games"] == 80
    assert summary["decisions"] == {"mean": 2, "se": 0}
    assert summary["tie_rate"] == figure(end.scores["P1"] == end.scores["P2"] for end in ends)
    for seat in game.seats:
        assert summary["seats"][seat] == {
            "win_rate": figure(seat in end.winners for end in ends),
            "payoff": figure(end.payoffs[seat] for end in ends),
            "score": figure(end.scores[seat] for end in ends),
        }
    assert summary["measures"] == {
        "gap": figure(end.scores["P1"] - end.scores["P2"] for end in ends),
        "six": figure(end.scores["P1"] == 6 for end in ends),
        "big": figure(end.scores["P1"] for end in ends if end.scores["P1"] > 3),
    }


def test_each_seat_is_played_by_its_own_bot_and_a_die_has_its_known_spread(game):
    seats = figures(game, 2000, seats=["bold", "timid"])["seats"]
    se = (35 / 12 / 2000) ** 0.5
    assert seats["P1"]["score"] == {"mean": pytest.approx(3.5, abs=4 * se), "se": pytest.approx(se, rel=0.05)}
    assert seats["P2"]["score"] == {"mean": 3, "se": 0}


def test_a_measure_that_is_always_none_has_no_figure(game):
    summary = figures(game, 3, measures={"never": "P1.score if P1.score > 6 else none"})
    assert summary["measures"] == {"never": {"mean": None, "se": None}}


def test_huge_values_lose_no_precision():
    tally = Tally()
    for value in (2**62 - 1, 2**62 + 1):
        tally = tally.merged(Tally(value, 1, Products(value * value, value, value, 1)))
    assert tally.figure()["se"] == 1


def test_progress_counts_every_game_once(game):
    steps = []
    playrules.simulate(game, 37, progress=steps.append)
    assert sum(steps) == 37
    assert len(steps) > 1


def test_a_faulting_game_is_reported_with_a_seed_that_repeats_it(game_from):
    game, reports = game_from(HIGH_ROLL, options={"cursed": 66}), []
    for jobs in (1, 2):
        with pytest.raises(playrules.PlayError) as fault:
            playrules.simulate(game, 200, seed=1, jobs=jobs)
        reports.append("\n".join([str(fault.value), *fault.value.diagnostics[0].notes]))
    assert reports[0] == reports[1]
    number, seed = map(
        int, re.search(r"game (\d+), play with --seed (\d+) --seats random,random", reports[0]).groups()
    )
    assert number > 32, "The fault must come after the workers have started."
    with pytest.raises(playrules.PlayError) as again:
        replay(game, seed)
    assert again.value.diagnostics[0].line == fault.value.diagnostics[0].line
    assert figures(game, number - 1, seed=1)["games"] == number - 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"games": 0}, "at least one game"),
        ({"jobs": 0}, "one job"),
        ({"seats": ["bold"] * 3}, "2 seats, but 3"),
        ({"seats": "bolt"}, "no bot `bolt`"),
        ({"measures": {"who": "turn"}}, "must be a number or a condition"),
        ({"measures": {"typo": "P1.scor"}}, "scor"),
        ({"games": 2.5}, "whole number"),
        ({"games": 10**30}, "whole number"),
        ({"by": "player.scor"}, "In the grouping `player.scor`"),
        ({"by": "cup"}, r"Try `first\(cup\)`"),
        ({"engine": "nativ"}, "Did you mean `native`"),
        ({"skill": "genius"}, "no bot `genius`"),
        ({"skill": "bold", "skill_games": 0}, "at least one game"),
        ({"seats": [object(), "bold"]}, "an object with `choose"),
        ({"cluster": ""}, "address"),
    ],
)
def test_bad_settings_are_refused_before_any_game(game, settings, message):
    steps = []
    with pytest.raises(playrules.RuleError, match=message):
        playrules.simulate(game, **{"games": 5, **settings}, progress=steps.append)
    assert not steps
