"""`search` against `random`: the same seat of the same deals, with random bots in every other seat."""

import statistics
from typing import NamedTuple

import pytest

import playrules


class Match(NamedTuple):
    games: int
    playouts: int
    options: dict = {}  # noqa: RUF012
    players: int | None = None


NO_REAL_CHOICES = {"war"}
MATCHES = {
    "blackjack": Match(60, 100, {"rounds": 5}),
    "blackjack_open": Match(60, 100, {"rounds": 5}),
    "crazy_eights": Match(100, 100, {"deals": 2}, 2),
    "cribbage": Match(40, 100, {"target": 61}),
    "dou_dizhu": Match(100, 200),
    "euchre": Match(100, 100, {"deals": 4}),
    "farkle": Match(60, 200, {"target": 2000}, 2),
    "gin_rummy": Match(40, 400, {"deals": 1}),
    "go_fish": Match(60, 200),
    "go_fish_pairs": Match(150, 200),
    "goofspiel": Match(60, 300),
    "hearts": Match(80, 200, {"deals": 1}),
    "klondike": Match(30, 100),
    "kuhn_poker": Match(800, 100),
    "leduc_poker": Match(400, 100),
    "liars_dice": Match(40, 200, {"dice_each": 3}),
    "oh_hell": Match(60, 100, {"deals": 3}),
    "pig": Match(60, 300, {"target": 50}),
    "president": Match(80, 100, {"deals": 1}),
    "sanguosha": Match(80, 60),
    "sanguosha_basic": Match(60, 100),
    "scopa": Match(60, 100, {"deals": 1}),
    "texas_holdem": Match(200, 200, {"deals": 3}, 2),
    "yahtzee": Match(20, 200, {}, 2),
}


def payoff(game, seed, seat, bot):
    state, others = game.start(seed), playrules.Bot(game, seed=seed)
    while mover := state.to_move:
        state.apply((bot if mover == seat else others).choose(state))
    return state.payoffs[seat]


def advantage(name, match, engine):
    """The mean gain in payoff from searching, and half the width of its 95% interval."""
    game, gains = playrules.load(name, options=match.options, players=match.players), []
    for seed in range(match.games):
        seat = game.seats[seed % len(game.seats)]
        names = (f"search:{match.playouts}", "random")
        bots = [playrules.Bot(game, each, seed=seed, engine=engine) for each in names]
        gains.append(payoff(game, seed, seat, bots[0]) - payoff(game, seed, seat, bots[1]))
    # A little over 1.96, as Student's t is for twenty games.
    return statistics.fmean(gains), 2.1 * statistics.stdev(gains) / len(gains) ** 0.5


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(set(playrules.bundled_games()) - NO_REAL_CHOICES))
def test_search_beats_random(name):
    gain, error = advantage(name, MATCHES[name], "native")
    print(f"{name}: {gain:+.2f} ± {error:.2f}")
    assert gain > error


@pytest.mark.parametrize(
    ("name", "match", "engine"),
    [
        ("liars_dice", Match(20, 16, {"dice_each": 2}), "interpreter"),
        ("go_fish", Match(20, 200), "native"),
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
