"""`given` and `stack` start every simulated game from one hand."""

import json

import pytest

import playrules
from playrules._errors import tell_once
from running import run
from support.engines import needs_compiler
from support.simulated import figures

CUT = """
    name: Cut
    players: 2
    deck: standard
    zones:
      hand: {per: player, seen_by: owner}
    deal: {hand: 1}
    phases:
      play:
        do: [ask P1]
        actions:
          keep: {do: assert top(P2.hand).rank != 2}
          swap: {do: draw 2 to player.hand}
    win:
      best: {highest: player.score + top(player.hand).number}
    bots:
      swapper: {rules: {swap: }}
"""
HELD = {"held": "top(P1.hand).number"}


@pytest.fixture
def game(game_from):
    tell_once.cache_clear()
    return game_from(CUT)


@needs_compiler
@pytest.mark.sweep
def test_the_engine_and_the_jobs_change_nothing(game, caplog):
    settings = {"given": {"P1.hand": "9S"}, "stack": ["3C", "9"], "measures": HELD, "partial": True}
    expected = figures(game, 100, engine="interpreter", **settings)
    assert expected["measures"]["held"] == {"mean": 9, "se": 0}
    assert (expected["given"], expected["stack"]) == ({"P1.hand": "9S"}, "3C 9")
    assert 0 < expected["seats"]["P1"]["win_rate"]["mean"] < 1
    assert not caplog.text
    assert [figures(game, 100, engine="native", jobs=jobs, **settings) for jobs in (1, 2)] == [expected] * 2
    (fault,) = expected["faults"]
    assert "given={'P1.hand': '9S'}, stack='3C 9')" in fault["diagnostics"][0]["notes"][-1]
    assert caplog.text.count(f"handed back {fault['count']} games that met a fault") == 1


def test_a_given_variable_is_interpreted_and_says_so(game, caplog):
    summary = playrules.simulate(game, 5, seats="swapper", given={"P2.score": 20}, engine="native")
    assert (summary["engine"], summary["seats"]["P2"]["win_rate"]["mean"]) == ("interpreter", 1)
    assert caplog.text.count("cannot set a variable from `given`") == 1


def test_a_bot_of_your_own_and_each_variant_start_from_the_hand(game):
    class Swapper:
        def choose(self, state, seat):
            return "swap"

    result = playrules.compare({"a": game, "b": game}, 3, seats=Swapper(), stack="2 5", measures=HELD)
    assert [each["measures"]["held"]["mean"] for each in result["variants"].values()] == [5, 5]


@pytest.mark.parametrize(
    ("luck", "message"),
    [
        ({"given": {"P1.hand": "1Z"}}, "In `given`: This game has no card `1Z`"),
        ({"given": {"P1.hnd": "AS"}}, "In `given`: .*`hnd`"),
        ({"given": {"P1.hand": "AS AS"}}, "given more often"),
        ({"given": "AS"}, "given"),
        ({"stack": "ZZ"}, "In `stack`: This game has no card `ZZ`"),
        ({"given": {"P1.hand": "AS"}, "stack": "AS"}, "`given` puts it elsewhere"),
        ({"stack": "AS AS"}, "none left in the stock"),
    ],
)
def test_a_bad_value_is_named(game, luck, message):
    with pytest.raises(playrules.SetupError, match=message):
        playrules.simulate(game, 2, seats="swapper", partial=True, **luck)


@pytest.mark.sweep
def test_the_command(rule_file):
    flags = ["--given", "P2.hand=KS", "--stack", "2 3", "--seats", "swapper", "--engine", "interpreter"]
    done = run("simulate", rule_file(CUT), "-n", 5, "--json", *flags)
    assert json.loads(done.stdout)["seats"]["P2"]["win_rate"]["mean"] == 1
