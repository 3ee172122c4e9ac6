"""Pig in lockstep with OpenSpiel: the same rolls, decisions, totals and winner.

The named differences:

- OpenSpiel's `stop` is `hold` here.
- `no horizon`: OpenSpiel calls a draw after 1,000 decisions. Here the game goes on.
- Payoffs: each loser has -1 here. OpenSpiel's losers share it, so signs are compared.
"""

import random
import re

import pytest

import playrules

MOVES = ["roll", "hold"]


@pytest.mark.parametrize("games", [8, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("players", "target"), [(2, 100), (3, 30), (5, 10)])
def test_random_games_agree(oracle, players, target, games):
    peer_game = oracle("pyspiel").load_game("pig", {"players": players, "winscore": target})
    game = playrules.load("pig", players=players, options={"target": target})
    for seed in range(games):
        luck = random.Random(seed)
        rolls = [luck.randint(1, 6) for _ in range(1000)]
        state, peer = game.start(seed, rolls=list(map(str, rolls))), peer_game.new_initial_state()
        while not peer.is_terminal():
            assert state.to_move == game.seats[peer.current_player()]
            assert list(map(str, state.legal_moves())) == [MOVES[n] for n in peer.legal_actions()]
            totals = [int(number) for number in re.findall(r"\d+", str(peer))[: players + 1]]
            assert [*state.scores.values(), state.evaluate("at_stake")] == totals
            action = luck.choice(peer.legal_actions())
            state.apply(MOVES[action])
            peer.apply_action(action)
            if peer.is_chance_node():
                peer.apply_action(rolls.pop(0) - 1)
        assert list(state.payoffs.values()) == [(share > 0) - (share < 0) for share in peer.returns()]


def test_difference_no_horizon(oracle):
    state, peer = playrules.load("pig").start(1), oracle("pyspiel").load_game("pig").new_initial_state()
    for _ in range(1000):
        state.apply("hold")
        peer.apply_action(MOVES.index("hold"))
    assert peer.is_terminal()
    assert not state.over
