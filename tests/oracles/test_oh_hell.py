"""Oh Hell in lockstep with OpenSpiel: the same deals, legal moves and points, at every hand size.

The one difference: OpenSpiel plays one deal, with its size and dealer left to chance. Each of our deals gets
a new OpenSpiel game, told the size and dealer that the sequence calls for.
"""

import random

import pytest

import playrules

CARDS = [rank + suit for rank in [*map(str, range(2, 11)), *"JQKA"] for suit in "CDSH"]
MOVES = [f"play {card}" for card in CARDS] + [f"bid {tricks}" for tricks in range(18)]


def play_a_deal(peer, state, size, dealer, luck):
    seats, before = state.game.seats, dict(state.scores)
    peer.apply_action(size)
    peer.apply_action(dealer)
    for cards in [*zip(*state.evaluate("[p.hand for p in players]"), strict=True), state.evaluate("upcard")]:
        for card in cards:
            peer.apply_action(CARDS.index(card))
    while not peer.is_terminal():
        assert state.to_move == seats[peer.current_player()]
        assert set(map(str, state.legal_moves())) == {MOVES[n] for n in peer.legal_actions()}
        action = luck.choice(peer.legal_actions())
        state.apply(MOVES[action])
        peer.apply_action(action)
    assert [state.scores[seat] - before[seat] for seat in seats] == peer.returns()


@pytest.mark.parametrize("games", [1, pytest.param(8, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("players", "biggest"), [(3, 17), (4, 12), (5, 10), (6, 8), (7, 7)])
def test_random_games_agree(oracle, players, biggest, games):
    peer_game = oracle("pyspiel").load_game("oh_hell", {"players": players})
    game = playrules.load("oh_hell", players=players, options={"most_cards": 17})
    for seed in range(games):
        state, luck = game.start(seed), random.Random(seed)
        for deal, size in enumerate([*range(biggest, 1, -1), *range(1, biggest + 1)]):
            play_a_deal(peer_game.new_initial_state(), state, size, (deal - 1) % players, luck)
        assert state.over
