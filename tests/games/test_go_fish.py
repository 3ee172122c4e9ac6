"""What Go Fish hides, and whole games of the pairs variant against a model."""

import random
from collections import Counter

import pytest

import playrules

GIVEN = {"P1.hand": "7C 2D", "P2.hand": "9C 3D"}


@pytest.mark.parametrize("name", ["go_fish", "go_fish_pairs"])
def test_others_learn_only_that_a_card_was_drawn(name):
    game, seen = playrules.load(name), {"P1": [], "P2": [], None: []}
    for drawn in ["KH", "9H"]:
        state = game.start(1, given=GIVEN, stack=drawn)
        state.apply("ask P2 7")
        for seat, sights in seen.items():
            sights.append((state.view(seat), state.log(seat)))
    assert {seat for seat, (one, other) in seen.items() if one != other} == {"P1"}


def test_an_illegal_move_is_refused_and_changes_nothing():
    state = playrules.load("go_fish").start(1, given=GIVEN)
    before = state.view("P1"), state.log("P1"), state.evaluate("stock")
    for move in ["ask P2 9", "ask P1 7", "ask P3 7"]:
        with pytest.raises(playrules.IllegalMove):
            state.apply(move)
    assert (state.view("P1"), state.log("P1"), state.evaluate("stock")) == before


@pytest.mark.parametrize("players", range(2, 7))
def test_pairs_agrees_with_a_model(players):
    """With pairs gone, a hand is a set of ranks, and a second card of a rank removes the first."""
    game = playrules.load("go_fish_pairs", players=players)
    for seed in range(5):
        state, luck, asker = game.start(seed), random.Random(seed), 0
        stock = [card[:-1] for card in state.evaluate("stock")]
        dealt = [
            Counter(c[:-1] for c in cards) for cards in state.evaluate("[p.hand + p.books for p in players]")
        ]
        assert {hand.total() for hand in dealt} == {7}
        hands = [{rank for rank, count in hand.items() if count % 2} for hand in dealt]
        while all(hands):
            asks = {f"ask P{n + 1} {r}": (n, r) for n in range(players) if n != asker for r in hands[asker]}
            assert (state.to_move, set(map(str, state.legal_moves()))) == (game.seats[asker], set(asks))
            state.apply(move := luck.choice(sorted(asks)))
            asked, rank = asks[move]
            if rank in hands[asked]:
                hands[asked].remove(rank)
                hands[asker].remove(rank)
            elif stock:
                hands[asker] ^= {stock.pop()}
            asker = (asker + 1) % players
        assert state.over
        assert state.winners == [seat for seat, hand in zip(game.seats, hands, strict=True) if not hand]
