"""One two-player round of Liar's Dice in lockstep with OpenSpiel: the same dice, legal moves and payoffs.

The named differences:

- `sixes are wild`: they always are in OpenSpiel. Here ones are by default, so `wild` is set to `sixes`.
- `one round`: OpenSpiel takes no dice away and stops at the first call, so `deals` is set to 1.
"""

import random

import pytest

import playrules


@pytest.mark.parametrize("games", [25, pytest.param(500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("dice", [1, 2, 5])
def test_random_rounds_agree(oracle, dice, games):
    peer_game = oracle("pyspiel").load_game("liars_dice", {"numdice": dice})
    game = playrules.load("liars_dice", options={"dice_each": dice, "wild": "sixes", "deals": 1})
    texts = [f"bid {quantity} {face}" for quantity in range(1, 2 * dice + 1) for face in range(1, 7)] + [
        "liar"
    ]
    bid_was_good = set()
    for seed in range(games):
        state, peer, luck = game.start(seed), peer_game.new_initial_state(), random.Random(seed)
        for face in state.evaluate("[d.face for p in players for d in p.cup]"):
            peer.apply_action(face - 1)
        while not peer.is_terminal():
            seat, actions = state.to_move, peer.legal_actions()
            assert seat == game.seats[peer.current_player()]
            assert [str(move) for move in state.legal_moves()] == [texts[action] for action in actions]
            # Small raises keep the bid near the truth, where a miscount would show.
            action = luck.choice([*actions[:5], actions[-1]])
            state.apply(texts[action])
            peer.apply_action(action)
        assert list(state.payoffs.values()) == peer.returns()
        bid_was_good.add(seat not in state.winners)
    assert bid_was_good == {True, False}
