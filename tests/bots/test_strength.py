"""`search` against `random`: one seat searches, and gains on what a random bot gets there."""

import statistics
from typing import NamedTuple

import pytest

import playrules
from playrules._facade import inner
from playrules.bots.search.calibration import calibration_of
from playrules.bots.search.native_tree import search_library


class Match(NamedTuple):
    games: int
    playouts: int
    options: dict = {}  # noqa: RUF012
    players: int | None = None
    by: str = "payoffs"  # or "scores", where wins are too rare to count in a few games


NO_REAL_CHOICES = {"war"}
MATCHES = {
    "blackjack": Match(30, 100, {"rounds": 5}),
    "blackjack_open": Match(30, 100, {"rounds": 5}),
    "crazy_eights": Match(50, 60, {"deals": 2}, 2),
    "cribbage": Match(40, 100, {"target": 61}),
    "dou_dizhu": Match(60, 100),
    "euchre": Match(100, 100, {"deals": 4}),
    "farkle": Match(50, 100, {"target": 2000}, 2),
    "gin_rummy": Match(16, 300, {"deals": 1}),
    "go_fish": Match(30, 3000),
    "go_fish_pairs": Match(60, 400, {}, 3),
    "goofspiel": Match(40, 300),
    "hearts": Match(50, 100, {"deals": 1}),
    "klondike": Match(24, 60, {"passes": 1, "resign_at_will": False, "idle_move_limit": 80}, by="scores"),
    "kuhn_poker": Match(400, 60),
    "leduc_poker": Match(200, 60),
    "liars_dice": Match(30, 100, {"dice_each": 3}),
    "oh_hell": Match(40, 60, {"deals": 3}),
    "pig": Match(40, 200, {"target": 50}),
    "president": Match(40, 60, {"deals": 1}),
    "sanguosha": Match(24, 60),
    "sanguosha_basic": Match(30, 100),
    "scopa": Match(50, 100, {"deals": 1}),
    "texas_holdem": Match(100, 200, {"deals": 3}, 2),
    "yahtzee": Match(20, 100, {}, 2),
}
LONGEST = 3_000


def played(game, seed, seat, bot):
    state, others = game.start(seed), playrules.Bot(game, seed=seed)
    while (mover := state.to_move) and inner(state).core.decisions < LONGEST:
        state.apply((bot if mover == seat else others).choose(state))
    return state


def random_games(game, games):
    """It borrows the search's library, to save compiling another."""
    library = search_library(inner(game).program, calibration_of(inner(game).evaluator).yardstick)
    ledger = library.play(["random"] * len(game.seats), 0, range(games), LONGEST)
    assert not ledger.handed_back
    return ledger


def advantage(name, match, engine):
    """The mean gain from searching, and half the width of its 95% interval."""
    game, gains = playrules.load(name, options=match.options, players=match.players), []
    baseline = getattr(random_games(game, 20 * match.games), match.by)
    for seed in range(match.games):
        seat = seed % len(game.seats)
        bot = playrules.Bot(game, f"search:{match.playouts}", seed=seed, engine=engine)
        result = getattr(played(game, seed, game.seats[seat], bot), match.by)[game.seats[seat]]
        gains.append(result - statistics.fmean(baseline[seat]))
    doubt = max(map(statistics.variance, baseline)) / len(baseline[0])
    student = 1.96 + 4.2 / match.games  # at least Student's t, from five games up
    return statistics.fmean(gains), student * (statistics.variance(gains) / len(gains) + doubt) ** 0.5


@pytest.mark.slow
@pytest.mark.parametrize("name", MATCHES)
def test_search_beats_random(name):
    gain, error = advantage(name, MATCHES[name], "native")
    print(f"{name}: {gain:+.2f} ± {error:.2f}")
    assert gain > error


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "match", "engine"),
    [
        ("liars_dice", Match(12, 8, {"dice_each": 3}), "interpreter"),
        ("liars_dice", Match(12, 100, {"dice_each": 3}), "native"),
    ],
)
def test_search_beats_random_in_a_sample(name, match, engine):
    gain, error = advantage(name, match, engine)
    assert gain > error


@pytest.mark.parametrize("name", sorted(NO_REAL_CHOICES))
def test_the_games_left_out_have_no_choices(name):
    state = playrules.load(name).start(1)
    while moves := state.legal_moves():
        assert len(moves) == 1
        state.apply(moves[0])
