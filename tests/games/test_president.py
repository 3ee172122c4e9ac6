"""President: what must hold between one deal and the next."""

import random

import pytest

import playrules

HOUSE_RULES = ["double_exchange", "change_seats", "passing_is_final", "equal_plays", "revolutions"]


@pytest.mark.parametrize("house", [False, True], ids=["standard", "house rules"])
@pytest.mark.parametrize("players", range(3, 8))
def test_places_follow_the_emptying_of_hands_and_the_exchange_keeps_their_sizes(players, house):
    options = {"deals": 2} | dict.fromkeys(HOUSE_RULES, house)
    state, luck = playrules.load("president", players=players, options=options).start(1), random.Random(1)
    out = []
    while state.evaluate("round.number") == 1:
        seat, move = state.to_move, luck.choice(state.legal_moves())
        if len(str(move).split()[1:]) == state.evaluate("count(player.hand)"):
            out.append(seat)
        state.apply(move)
    assert state.evaluate("last_deal") == [*out, *(set(state.game.seats) - set(out))]
    assert [state.scores[seat] for seat in out] == [2, 1, 0, 0, 0, 0][: players - 1]
    givers = []
    while str(move := luck.choice(state.legal_moves())).startswith("give"):
        givers.append(state.to_move)
        state.apply(move)
    assert givers == out[: 2 if house and players > 3 else 1]
    seating = "last_deal" if house else f"around({out[0]})"
    assert state.evaluate(f"[count(p.hand) for p in {seating}]") == [
        len(range(n, 52, players)) for n in range(players)
    ]
    assert state.to_move == out[0]
