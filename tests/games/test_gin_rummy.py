"""Nothing but the target ends a game of Gin Rummy, and nothing but the stock voids a deal."""

import playrules


def discard_any(state):
    state.apply(next(move for move in state.legal_moves() if move.action == "discard"))


def test_a_deal_goes_on_past_fifty_upcards():
    state = playrules.load("gin_rummy").start(1)
    for _ in range(51):
        state.apply("take")
        discard_any(state)
    assert state.evaluate("(round.number, upcards_taken)") == [1, 51]


def test_a_game_goes_on_past_twenty_deals():
    state = playrules.load("gin_rummy", options={"upcard_limit": 1}).start(1)
    for _ in range(21):
        state.apply("take")
        discard_any(state)
    assert state.evaluate("(round.number, over)") == [22, False]
