"""Each figure against the same games played one by one."""

import random
import statistics
from collections import Counter

import pytest

import playrules
from playrules.simulation.histogram import MOST_BINS, Histogram
from playrules.simulation.playout import game_seed
from support.simulated import HIGH_ROLL, ends, figures


@pytest.fixture
def game(game_from):
    return game_from(HIGH_ROLL)


def figure(values):
    values = [int(value) for value in values]
    return pytest.approx(
        {"mean": statistics.mean(values), "se": statistics.stdev(values) / len(values) ** 0.5}
    )


def test_endings_actions_and_histograms(game):
    summary, states = figures(game, 400, measures={"gap": "P1.score - P2.score"}), ends(game, 400)
    assert summary["endings"] == {
        name: figure(s.ending == name for s in states) for name in ("sixes", "best")
    }
    assert summary["endings"]["sixes"]["mean"] > 0
    for name in ("throw", "settle"):
        assert summary["actions"][name] == figure([text for _, text in s.played].count(name) for s in states)
    gaps = Counter(s.scores["P1"] - s.scores["P2"] for s in states)
    assert summary["histograms"]["measures"]["gap"] == {
        **{"min": -5, "max": 5, "start": -5, "width": 1},
        "counts": [gaps[gap] for gap in range(-5, 6)],
    }
    assert sum(summary["histograms"]["score"]["counts"]) == 800


def test_choices_are_a_mean_over_decisions_not_over_games():
    game, sizes = playrules.load("liars_dice", options={}), []
    for index in range(3):
        state, bot = game.start(game_seed(0, index)), playrules.Bot(game, seed=game_seed(0, index))
        while not state.over:
            sizes.append(len(state.legal_moves()))
            state.apply(bot.choose(state))
    assert figures(game, 3)["choices"]["mean"] == pytest.approx(statistics.mean(sizes))


def test_groups_pool_the_seats_that_share_a_value(game):
    expression = "player.score if player.score != 2 else none"
    groups, states = figures(game, 200, by=expression)["by"][expression], ends(game, 200)
    assert list(groups) == ["1", "3", "4", "5", "6", "none"]
    for label, group in groups.items():
        score = 2 if label == "none" else int(label)
        members = [(s, seat) for s in states for seat in game.seats if s.scores[seat] == score]
        assert group["count"] == len(members)
        assert group["win_rate"]["mean"] == pytest.approx(statistics.mean(p in s.winners for s, p in members))
        assert group["payoff"]["mean"] == pytest.approx(statistics.mean(s.payoffs[p] for s, p in members))


def test_the_error_of_a_group_counts_games_not_seats(game):
    summary = figures(game, 200, by=["true", "player"])
    everyone = summary["by"]["true"]["true"]
    assert everyone["payoff"] == {"mean": 0, "se": 0}, "One seat's gain is always the other's loss."
    winners = figure(len(state.winners) for state in ends(game, 200))
    assert {key: 2 * value for key, value in everyone["win_rate"].items()} == winners
    assert summary["by"]["player"]["P2"]["win_rate"] == summary["seats"]["P2"]["win_rate"]


def test_seats_can_be_grouped_by_a_card():
    (groups,) = figures(playrules.load("kuhn_poker"), 150, by="first(player.hand)")["by"].values()
    assert list(groups) == [card["text"] for card in playrules.load("kuhn_poker").cards]
    low, _, high = (group["payoff"]["mean"] for group in groups.values())
    assert low < 0 < high


def test_a_grouping_with_ever_more_values_is_refused(game_from):
    game = game_from(HIGH_ROLL.replace("1..6", "1..100"))
    with pytest.raises(playrules.SetupError, match="more than 100 values"):
        playrules.simulate(game, 500, by="P1.score * 100 + P2.score")


def test_a_histogram_is_bounded_and_the_same_however_it_is_gathered():
    lots = random.Random(1)
    values = [int(lots.gauss(0, 10 ** lots.randrange(7))) for _ in range(2000)]
    whole, pieces = Histogram.of(Counter(values)).to_dict(), Histogram.of({values[0]: 1})
    for value in values[1:]:
        pieces = pieces.merged(Histogram.of({value: 1}))
    assert pieces.to_dict() == whole
    assert MOST_BINS // 2 <= len(whole["counts"]) <= MOST_BINS
    places = Counter((value - whole["start"]) // whole["width"] for value in values)
    assert whole["counts"] == [places[place] for place in range(len(whole["counts"]))]


def test_the_skilled_bot_takes_each_seat_in_turn_on_the_same_seeds(game_from):
    game = game_from(HIGH_ROLL, options={"bonus": 9})
    skill = figures(game, 5, skill="timid", skill_games=200)["skill"]
    skilled, plain = [], []
    for index, unaided in enumerate(ends(game, 200)):
        seed, seat = game_seed(0, index), game.seats[index % 2]
        state = game.start(seed)
        while not state.over:
            state.apply("settle" if state.to_move == seat else playrules.Bot(game, seed=seed).choose(state))
        skilled.append(state.payoffs[seat])
        plain.append(unaided.payoffs[seat])
    assert (skill["bot"], skill["games"]) == ("timid", 200)
    assert skill["skilled"]["payoff"] == figure(skilled)
    assert skill["random"]["payoff"] == figure(plain)
    assert skill["gain"]["payoff"] == figure(a - b for a, b in zip(skilled, plain, strict=True))


def test_search_gains_where_there_is_a_better_move(game_from):
    game = game_from(HIGH_ROLL, options={"bonus": 9})
    gain = figures(game, 1, skill="search:16", skill_games=100, engine="interpreter")["skill"]["gain"][
        "payoff"
    ]
    assert gain["mean"] > 2 * gain["se"]


def test_games_that_fault_are_listed_and_the_rest_are_counted(game_from):
    game = game_from(HIGH_ROLL, options={"cursed": 33})
    settings = {"measures": {"gap": "P1.score - P2.score"}, "by": "player.score - 3", "partial": True}
    summary, states = figures(game, 100, **settings), ends(game, 100)
    (fault,) = summary["faults"]
    assert fault["games"] == [
        {"number": index + 1, "seed": str(game_seed(0, index))} for index, s in enumerate(states) if not s
    ]
    finished = [state for state in states if state]
    assert (summary["games"], fault["count"]) == (100, 100 - len(finished))
    assert summary["seats"]["P1"]["score"] == figure(state.scores["P1"] for state in finished)
    assert summary["endings"]["sixes"] == figure(state.ending == "sixes" for state in finished)
    assert summary["measures"]["gap"] == figure(s.scores["P1"] - s.scores["P2"] for s in finished)
    assert summary["histograms"]["decisions"]["counts"] == [len(finished)]
    assert sum(group["count"] for group in summary["by"]["player.score - 3"].values()) == 2 * len(finished)


def test_ctrl_c_gives_exactly_the_games_played_so_far(game):
    steps = []

    def progress(games):
        steps.append(games)
        if len(steps) == 3:
            raise KeyboardInterrupt

    summary = figures(game, 10**9, progress=progress, partial=True, engine="interpreter")
    assert summary == figures(game, sum(steps)) | {"interrupted": True}
    steps.clear()
    with pytest.raises(KeyboardInterrupt):
        figures(game, 10**9, progress=progress, engine="interpreter")


class Settler:
    def __init__(self, move="settle"):
        self.move, self.seen = move, []

    def choose(self, state, seat):
        self.seen.append((seat, len(state.played), bool(state.view(seat).to_dict())))
        state.apply("throw")
        return self.move


def test_the_callers_own_bot_sees_the_history_and_cannot_spoil_the_game(game):
    bot = Settler()
    summary = figures(game, 20, seats=["random", bot], jobs=None)
    assert summary == figures(game, 20, seats=["random", "timid"]) | {"bots": ["random", "Settler"]}
    assert bot.seen == [("P2", 1, True)] * 20


@pytest.mark.parametrize("move", ["fly", None])
def test_an_illegal_move_of_the_callers_bot_names_the_game(game, move):
    with pytest.raises(
        playrules.IllegalMove, match=f"Settler for P1, in the game with seed {game_seed(0, 0)}"
    ):
        figures(game, 5, seats=Settler(move))
