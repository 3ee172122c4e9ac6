"""Hearts in lockstep with OpenSpiel: the same deals, legal moves and points, over a whole cycle of passes.

The named differences:

- OpenSpiel plays one deal, with the direction of the pass left to chance. Each of our deals gets a new
  OpenSpiel game, told the direction that the cycle calls for.
- OpenSpiel passes a card at a time, and we pass three at once.
- OpenSpiel returns 26 less the points.
- By default the queen of spades breaks hearts in OpenSpiel and not here. Both settings are compared.
"""

import random
from itertools import combinations

import pytest

import playrules

CARDS = [rank + suit for rank in [*map(str, range(2, 11)), *"JQKA"] for suit in "CDHS"]
NO_PASS, LEFT, ACROSS, RIGHT = range(4)
PARAMETERS = {
    "pass_cards": "pass_cards",
    "safe_first_trick": "no_pts_on_first_trick",
    "queen_breaks_hearts": "qs_breaks_hearts",
    "jack_of_diamonds": "jd_bonus",
}
USUAL = {
    "pass_cards": True,
    "safe_first_trick": True,
    "queen_breaks_hearts": False,
    "jack_of_diamonds": False,
}


def play_a_deal(peer, state, direction, luck):
    """Returns each seat's points."""
    seats, before = state.game.seats, dict(state.scores)
    peer.apply_action(direction)
    for cards in zip(*state.evaluate("[p.hand for p in players]"), strict=True):
        for card in cards:
            peer.apply_action(CARDS.index(card))
    for seat in seats if direction != NO_PASS else []:
        assert seats[peer.current_player()] == seat
        passes = {
            "pass " + " ".join(CARDS[n] for n in three): three
            for three in combinations(peer.legal_actions(), 3)
        }
        assert set(map(str, state.legal_moves(seat))) == set(passes)
        move = luck.choice(list(passes))
        state.apply(move, seat)
        for card in passes[move]:
            peer.apply_action(card)
    while not peer.is_terminal():
        legal = peer.legal_actions()
        assert state.to_move == seats[peer.current_player()]
        assert set(map(str, state.legal_moves())) == {f"play {CARDS[n]}" for n in legal}
        card = luck.choice(legal)
        state.apply(f"play {CARDS[card]}")
        peer.apply_action(card)
    points = [state.scores[seat] - before[seat] for seat in seats]
    assert points == [26 - value for value in peer.returns()]
    return points


@pytest.mark.parametrize("games", [2, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize("changed", [None, *PARAMETERS])
def test_random_games_agree(oracle, changed, games):
    options = {name: value != (name == changed) for name, value in USUAL.items()}
    peer_game = oracle("pyspiel").load_game(
        "hearts", {PARAMETERS[name]: value for name, value in options.items()}
    )
    game = playrules.load("hearts", options=options | {"deals": 5, "game_ends_at": 500})
    for seed in range(games):
        state, luck = game.start(seed), random.Random(seed)
        for direction in [LEFT, RIGHT, ACROSS, NO_PASS, LEFT] if options["pass_cards"] else [NO_PASS] * 5:
            play_a_deal(peer_game.new_initial_state(), state, direction, luck)
        assert state.over


@pytest.mark.parametrize(("jack", "shooter"), [(False, 0), (True, -10)])
def test_a_moon_shot_agrees(oracle, jack, shooter):
    peer = oracle("pyspiel").load_game("hearts", {"pass_cards": False, "jd_bonus": jack}).new_initial_state()
    game = playrules.load("hearts", options={"pass_cards": False, "jack_of_diamonds": jack})
    a_suit_each = {f"{seat}.hand": " ".join(CARDS[n::4]) for n, seat in enumerate(game.seats)}
    points = play_a_deal(peer, game.start(1, given=a_suit_each), NO_PASS, random.Random(1))
    assert points == [shooter, 26, 26, 26]
