"""Cribbage in lockstep with OpenSpiel: whole games, with the same legal moves, pegging and hand scores.

The named differences:

- `flush in the crib`: OpenSpiel gives 4 for four cards of one suit. Here the starter has to match too.
- `counting out`: OpenSpiel scores both hands and the crib at once. Here the first to 121 wins.
- `last card`: a card that wins by itself still scores 1 for last here. OpenSpiel stops before that point.
- `empty hand`: OpenSpiel has players pass with no cards, and again after their go. Here they are not asked.
"""

import random
import re
from collections import Counter
from types import SimpleNamespace

import pytest

import playrules

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
CARDS = [rank + suit for suit in "CDHS" for rank in RANKS]
PASS = 2756
SHOWN = "sum(p.sheet[c] for p in players for c in the_show)"


def their_moves(peer):
    def spelt(action):
        if action == PASS:
            return "go"
        return (
            f"play {CARDS[action]}"
            if action < 52
            else "discard {} {}".format(*(CARDS[n] for n in divmod(action - 52, 52)))
        )

    return {spelt(action): action for action in peer.legal_actions()}


def their_scores(peer):
    return [int(score) for score in re.search(r"Scores: (.*)", str(peer))[1].split()]


def choose(state, peer, luck):
    moves, seat = their_moves(peer), f"P{peer.current_player() + 1}"
    assert seat in state.waiting
    assert set(map(str, state.legal_moves(seat))) == set(moves)
    move = luck.choice(sorted(moves))
    state.apply(move, seat)
    peer.apply_action(moves[move])


def play_a_deal(state, peer, luck, met):
    """Returns each seat's points that only OpenSpiel gives."""
    deal, dealer = state.evaluate("round.number"), state.evaluate("dealer")
    for card in state.evaluate("P1.hand + P2.hand"):
        peer.apply_action(CARDS.index(card))
    choose(state, peer, luck)
    choose(state, peer, luck)
    crib, starter = state.evaluate("crib"), state.evaluate("top(starter)")
    peer.apply_action(CARDS.index(starter))
    while not peer.is_terminal() and not peer.is_chance_node():
        ours_done = state.over or state.evaluate("round.number") > deal
        if peer.legal_actions() == [PASS] and (
            ours_done
            or list(map(str, state.legal_moves())) != ["go"]
            or state.to_move != f"P{peer.current_player() + 1}"
        ):
            met["empty hand"] += 1
            peer.apply_action(PASS)
            continue
        assert list(state.scores.values()) == their_scores(peer)
        choose(state, peer, luck)
    suits = {card[-1] for card in crib}
    flush = len(suits) == 1 and starter[-1] not in suits
    met["flush in the crib"] += flush
    return [4 * (flush and seat == dealer) for seat in state.game.seats]


def play_in_lockstep(state, peer, luck, met):
    while not state.over:
        shown = state.evaluate(SHOWN)
        extra = play_a_deal(state, peer, luck, met)
        ours, theirs = list(state.scores.values()), their_scores(peer)
        if state.over and "Phase: Play" in str(peer) and ours != theirs:
            met["last card"] += 1
            assert peer.is_terminal()
            assert state.evaluate("empty(pile)")
            assert ours == [score + (score >= 121) for score in theirs]
            return
        if state.over and not state.evaluate("any(not empty(p.hand) for p in players)") and ours != theirs:
            met["counting out"] += 1
            assert max(ours) >= 121 > min(ours)
            assert all(mine <= its for mine, its in zip(ours, theirs, strict=True))
            # The non-dealer counts first, and in full, unless the last card played ended the game.
            first = state.evaluate("next(dealer).number") - 1
            pegged_out = state.evaluate(SHOWN) == shown
            assert ours[first] == theirs[first] or pegged_out
            return
        assert [mine + more for mine, more in zip(ours, extra, strict=True)] == theirs or (
            state.over and ours == theirs
        )
        if any(extra):
            return  # The scores have parted for good.
    assert peer.is_terminal()
    assert list(state.payoffs.values()) == [1 if gain > 1000 else -1 for gain in peer.returns()]


@pytest.mark.parametrize("games", [12, pytest.param(200, marks=pytest.mark.slow)])
def test_random_games_agree(oracle, games):
    peer_game, game, met = oracle("pyspiel").load_game("cribbage"), playrules.load("cribbage"), Counter()
    for seed in range(games):
        play_in_lockstep(game.start(seed), peer_game.new_initial_state(), random.Random(seed), met)
    assert met["counting out"]
    assert met["empty hand"]


def test_difference_a_flush_in_the_crib(oracle):
    given = {"P1.hand": "2H 4H 7C 8C 9D KS", "P2.hand": "6H QH 7D 8D 9S KC", "stock": "AS"}
    state, met = playrules.load("cribbage").start(1, given=given), Counter()
    peer = oracle("pyspiel").load_game("cribbage").new_initial_state()
    hearts = SimpleNamespace(choice=lambda moves: max(moves, key=lambda move: move.count("H")))
    play_in_lockstep(state, peer, hearts, met)
    assert met["flush in the crib"] == 1
