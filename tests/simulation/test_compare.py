import statistics

import pytest

import playrules
from playrules.simulation.differences import _p, judge
from support.simulated import HIGH_ROLL, ends, figures


def test_differences_are_paired_game_by_game(game_from):
    variants = {"fair": game_from(HIGH_ROLL), "bonus": game_from(HIGH_ROLL, options={"bonus": 1})}
    settings = {"by": "player == P1", "measures": {"second": "P2.score"}, "seed": 4}
    result = figures(variants, 300, **settings)
    before, after = (ends(game, 300, 4) for game in variants.values())
    changes = [b.payoffs["P1"] - a.payoffs["P1"] for a, b in zip(before, after, strict=True)]
    found = result["differences"]["bonus"]
    payoff = found["seats"]["P1"]["payoff"]
    assert payoff["mean"] == pytest.approx(statistics.mean(changes))
    assert payoff["se"] == pytest.approx(statistics.stdev(changes) / 300**0.5)
    assert payoff["real"]
    assert found["by"]["player == P1"]["true"]["payoff"] == payoff
    assert found["measures"]["second"] == {"mean": 0, "se": 0, "p": None, "real": False}
    assert result["variants"]["bonus"].items() <= figures(variants["bonus"], 300, **settings).items()


def test_luck_alone_is_seldom_called_real(game_from):
    # The spare die changes nothing but which numbers come up.
    spare = HIGH_ROLL.replace("- roll cup", "- roll cup\n              - roll cup")
    variants = {"once": game_from(HIGH_ROLL), "twice": game_from(spare)}
    results = [figures(variants, 60, seed=seed)["differences"]["twice"] for seed in range(30)]
    scores = [result["seats"]["P1"]["score"] for result in results]
    assert statistics.stdev(each["mean"] / each["se"] for each in scores) == pytest.approx(1, abs=0.3)
    assert sum("'real': True" in str(result) for result in results) <= 4


def test_too_few_games_decide_nothing(game_from):
    variants = {"fair": game_from(HIGH_ROLL), "bonus": game_from(HIGH_ROLL, options={"bonus": 9})}
    few, enough = (figures(variants, games, seats="timid") for games in (5, 30))
    assert few["differences"]["bonus"]["seats"]["P1"]["score"] == {
        "mean": 9,
        "se": 0,
        "p": None,
        "real": False,
    }
    assert enough["differences"]["bonus"]["seats"]["P1"]["score"]["real"]


@pytest.mark.parametrize(("t", "games", "p"), [(2.045, 30, 0.05), (3.659, 30, 0.001), (2.576, 10**6, 0.01)])
def test_p_agrees_with_students_table(t, games, p):
    assert _p(t, 1, games) == pytest.approx(p, rel=0.01)


def test_holms_correction():
    found = [{"p": p} for p in (0.03, 0.005, None, 0.04, 0.01)]
    assert judge(found) == 4
    assert [each["p"] for each in found] == pytest.approx([0.06, 0.02, None, 0.06, 0.03])
    assert [each.get("real") for each in found] == [False, True, None, False, True]


def test_a_fault_belongs_to_its_variant(game_from):
    variants = {"sound": game_from(HIGH_ROLL), "cursed": game_from(HIGH_ROLL, options={"cursed": 33})}
    result = figures(variants, 60, partial=True)
    assert [len(each["faults"]) for each in result["variants"].values()] == [0, 1]
    assert result["differences"]["cursed"]["tie_rate"]["mean"] < 0
    with pytest.raises(playrules.PlayError):
        figures(variants, 60)


def test_bad_variants_are_refused(game_from):
    game = game_from(HIGH_ROLL)
    with pytest.raises(playrules.SetupError, match="at least two"):
        playrules.compare({"alone": game}, 5)
    with pytest.raises(playrules.SetupError, match="kuhn: Kuhn Poker has no bot `bold`"):
        playrules.compare({"dice": game, "kuhn": playrules.load("kuhn_poker")}, 5, seats="bold")
