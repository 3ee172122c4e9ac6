"""War against a model of every house rule."""

from collections import deque

import pytest

import playrules

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def model(piles, buried, when_short, max_battles):
    """Plays piles (top card first) with the winner's cards picked up first. Returns winners and counts."""
    wars = 0
    for battle in range(1, max_battles + 1):
        fronts = [[pile.popleft()] for pile in piles]
        while (lead := RANKS.index(fronts[0][-1][:-1]) - RANKS.index(fronts[1][-1][:-1])) == 0:
            if min(map(len, piles)) < (buried + 1 if when_short == "lose" else 1):
                lead = len(piles[0]) - len(piles[1])
                return ["P1"] if lead > 0 else ["P2"] if lead < 0 else None, battle, wars
            wars += 1
            for pile, front in zip(piles, fronts, strict=True):
                front += [pile.popleft() for _ in range(min(buried + 1, len(pile)))]
        taker = 0 if lead > 0 else 1
        piles[taker] += fronts[taker] + fronts[1 - taker]
        if not piles[1 - taker]:
            return [f"P{taker + 1}"], battle, wars
    return None, max_battles, wars


@pytest.mark.parametrize("when_short", ["last_card", "lose"])
@pytest.mark.parametrize("buried", [0, 1, 3, 10])
def test_whole_games_agree_with_a_model(buried, when_short):
    rules = {"buried": buried, "when_short": when_short, "max_battles": 120}
    game = playrules.load("war", options=rules | {"pickup": "winner_first"})
    for seed in range(5):
        state = game.start(seed)
        piles = [deque(reversed(state.evaluate(f"{seat}.pile"))) for seat in game.seats]
        assert list(map(len, piles)) == [26, 26]
        while not state.over:
            state.apply(state.legal_moves()[0])
        winners = None if state.ending == "stalemate" else state.winners
        assert (winners, state.evaluate("battle.number"), state.evaluate("wars")) == model(piles, **rules)
        if not winners:
            assert state.payoffs == {"P1": 0, "P2": 0}


def test_an_illegal_move_is_refused_and_changes_nothing():
    state = playrules.load("war").start(1)
    state.apply("flip")
    before = state.view("P1"), state.log("P1"), state.evaluate("P1.pile + P2.pile")
    for move, seat in [("flip", "P1"), ("flip AS", "P2"), ("pass", "P2")]:
        with pytest.raises(playrules.IllegalMove):
            state.apply(move, seat)
    assert (state.view("P1"), state.log("P1"), state.evaluate("P1.pile + P2.pile")) == before
    assert state.waiting == ["P2"]
