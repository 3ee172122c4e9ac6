"""Goofspiel in lockstep with OpenSpiel: the same prizes, legal bids, scores and winners.

The named differences:

- OpenSpiel plays the last, forced bids by itself. Here they are moves, marked `automatic`.
- Payoffs: each winner has 1 here and each loser -1. OpenSpiel shares these out, so signs are compared.
"""

import random

import pytest

import playrules

RANKS = ["A", *map(str, range(2, 11)), *"JQK"]


@pytest.mark.parametrize("games", [10, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize("cards", [2, 4, 13])
@pytest.mark.parametrize("players", [2, 3])
def test_random_games_agree(oracle, players, cards, games):
    peer_games = [
        oracle("pyspiel").load_game(
            "goofspiel", {"players": players, "num_cards": cards, "returns_type": returns}
        )
        for returns in ("total_points", "win_loss")
    ]
    game = playrules.load("goofspiel", players=players, options={"suit_length": cards})
    for seed in range(games):
        state, luck = game.start(seed), random.Random(seed)
        by_points, by_wins = peers = [peer_game.new_initial_state() for peer_game in peer_games]
        while not by_points.is_terminal():
            prize = RANKS.index(state.evaluate("top(on_offer).rank"))
            for peer in peers:
                peer.apply_action(prize)
            assert list(state.waiting) == list(game.seats)
            bids = []
            for n, seat in enumerate(game.seats):
                legal = by_points.legal_actions(n)
                assert list(map(str, state.legal_moves(seat))) == [f"bid {RANKS[bid]}" for bid in legal]
                bids.append(luck.choice(legal))
                state.apply(f"bid {RANKS[bids[-1]]}", seat)
            for peer in peers:
                peer.apply_actions(bids)
        for seat in game.seats:
            (forced,) = state.legal_moves(seat)
            state.apply(forced)
        assert state.over
        assert list(state.scores.values()) == by_points.returns()
        assert list(state.payoffs.values()) == [(share > 0) - (share < 0) for share in by_wins.returns()]
