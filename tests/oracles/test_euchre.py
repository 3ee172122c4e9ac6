"""Euchre in lockstep with OpenSpiel: the same deals, legal moves and points, with each seat as dealer.

The named differences:

- OpenSpiel plays one deal, and gives the other team the negative of the points scored.
- `alone comes first`: here the maker chooses whether to go alone before the dealer discards. In OpenSpiel
  it is after, so the choices are held back and made in its order.
- `the upcard may be discarded`: OpenSpiel does not allow that.
- `a dealer who sits out does not discard`: in OpenSpiel they do, to no effect.
- `no lone defender against a pair`: with the option on, OpenSpiel lets a defender go alone against anyone.
- Sticking the dealer is OpenSpiel's default and not ours. Both settings are compared.
"""

import random
from collections import Counter

import pytest

import playrules

CARDS = [rank + suit for rank in ["9", "10", *"JQKA"] for suit in "CDHS"]
SUITS = ["clubs", "diamonds", "hearts", "spades"]
PASS, CLUBS, ALONE, TOGETHER = 24, 25, 29, 30


def agree(state, peer, moves):
    assert state.to_move == state.game.seats[peer.current_player()]
    assert set(map(str, state.legal_moves())) == set(moves)


def make_trumps(peer, state, luck):
    """Returns the turn, from 0, on which trumps were made; None if they were not."""
    shyness = luck.choice([0.5, 0.9])
    for turn in range(8):
        words = {CLUBS + n: "order_up" if turn < 4 else f"call {suit}" for n, suit in enumerate(SUITS)} | {
            PASS: "pass"
        }
        moves = {words[n]: n for n in peer.legal_actions()}
        agree(state, peer, moves)
        move = "pass" if "pass" in moves and luck.random() < shyness else luck.choice(list(moves))
        state.apply(move)
        peer.apply_action(moves[move])
        if move != "pass":
            return turn
    return None


def declare(state, luck):
    declared = []
    while set(map(str, state.legal_moves())) == {"alone", "together"}:
        declared.append((state.to_move, luck.choice(["alone", "together"])))
        state.apply(declared[-1][1])
    return declared


def discard(peer, state, upcard, luck, met):
    card = luck.choice(peer.legal_actions())
    if state.evaluate("dealer.active"):
        agree(state, peer, [f"discard {CARDS[n]}" for n in [*peer.legal_actions(), CARDS.index(upcard)]])
        state.apply(f"discard {CARDS[card]}")
    else:
        met["a dealer who sits out does not discard"] += 1
    peer.apply_action(card)


def repeat_declarations(peer, seats, declared, met):
    for seat, move in declared:
        assert (seats[peer.current_player()], peer.legal_actions()) == (seat, [ALONE, TOGETHER])
        peer.apply_action(ALONE if move == "alone" else TOGETHER)
    while TOGETHER in peer.legal_actions():
        assert [move for _, move in declared] == ["together"]
        met["no lone defender against a pair"] += 1
        peer.apply_action(TOGETHER)


def play_a_deal(peer, state, dealer, luck, met):
    before, upcard = state.evaluate("[t.score for t in teams]"), state.evaluate("top(upcard)")
    hands = state.evaluate("[p.hand for p in players]")
    peer.apply_action(dealer)
    for n in range(20):
        peer.apply_action(CARDS.index(hands[(dealer + n) % 4][n // 4]))
    peer.apply_action(CARDS.index(upcard))
    if (turn := make_trumps(peer, state, luck)) is not None:
        declared = declare(state, luck)
        if turn < 4:
            discard(peer, state, upcard, luck, met)
        repeat_declarations(peer, state.game.seats, declared, met)
    while not peer.is_terminal():
        agree(state, peer, [f"play {CARDS[n]}" for n in peer.legal_actions()])
        card = luck.choice(peer.legal_actions())
        state.apply(f"play {CARDS[card]}")
        peer.apply_action(card)
    points = [
        now - then for now, then in zip(state.evaluate("[t.score for t in teams]"), before, strict=True)
    ]
    assert points == [max(value, 0) for value in peer.returns()[:2]]
    met[max(points)] += 1


@pytest.mark.parametrize("games", [10, pytest.param(80, marks=pytest.mark.slow)])
@pytest.mark.parametrize("lone_defender", [False, True])
@pytest.mark.parametrize("stick", [False, True])
def test_random_games_agree(oracle, stick, lone_defender, games):
    peer_game = oracle("pyspiel").load_game(
        "euchre", {"stick_the_dealer": stick, "allow_lone_defender": lone_defender}
    )
    options = {"stick_the_dealer": stick, "lone_defender": lone_defender, "deals": 8, "target": 50}
    game, met = playrules.load("euchre", options=options), Counter()
    for seed in range(games):
        state, luck = game.start(seed), random.Random(seed)
        for deal in range(8):
            play_a_deal(peer_game.new_initial_state(), state, (deal + 3) % 4, luck, met)
        assert state.over
    assert met[1] and met[2] and met["a dealer who sits out does not discard"]
    assert bool(met[0]) != stick
    assert bool(met["no lone defender against a pair"]) == lone_defender
