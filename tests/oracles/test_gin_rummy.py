"""Gin Rummy in lockstep with OpenSpiel: one deal, and the same legal moves, deadwood and score.

Play is steered towards low deadwood, since random players hardly ever knock. OpenSpiel leaves the answer
to a knock to the player, so every answer is searched there. The best has to match the rule file's.

The named differences:

- `upcard goes back`: OpenSpiel lets a player discard the card just taken.
- `wall`: with two cards in the stock, OpenSpiel allows one last knock with the upcard. Here the deal is void.
- `equal deadwood`: an undercut here, and no score in OpenSpiel.
- `missed knock`: OpenSpiel melds eleven cards before it picks the discard, and so can overlook a legal knock.
- Its runs stop at five cards, so only those are laid down. Its knocker passes even with no cards left.
"""

import random
from collections import Counter

import pytest

import playrules

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
CARDS = [rank + suit for suit in "SCDH" for rank in RANKS]
TAKE, DRAW, PASS, KNOCK, MELDS = range(52, 57)


def ids(cards):
    return [CARDS.index(card) for card in cards]


def picked(state, action, pick):
    return [move.picks[pick] for move in state.legal_moves() if move.action == action]


def draw(state, peer, luck):
    moves = {{TAKE: "take", DRAW: "draw", PASS: "pass"}[action]: action for action in peer.legal_actions()}
    assert set(map(str, state.legal_moves())) == set(moves)
    melds = state.evaluate("unmelded(player.hand + top(discard)) < unmelded(player.hand)")
    move = "take" if "take" in moves and (melds or luck.random() < 0.1) else min(moves)
    card = state.evaluate("top(stock)")
    state.apply(move)
    peer.apply_action(moves[move])
    if move == "draw":
        peer.apply_action(CARDS.index(card))


def discard(state, peer, utils, luck, met, patience):
    """Returns whether the player knocked."""
    hand, taken = peer.hands()[peer.current_player()], state.evaluate("taken")
    allowed = [card for card in peer.legal_actions() if card < 52 and CARDS[card] != taken]
    met["upcard goes back"] += taken is not None and CARDS.index(taken) in peer.legal_actions()
    left = {card: utils.min_deadwood([c for c in hand if c != card]) for card in allowed}
    assert sorted(ids(picked(state, "discard", "card"))) == allowed
    knocks = sorted(ids(picked(state, "knock", "card")))
    assert knocks == [card for card in allowed if left[card] <= peer.knock_card()]
    best = min(allowed, key=left.get)
    if knocks and KNOCK not in peer.legal_actions():
        met["missed knock"] += 1
    elif knocks and left[best] <= patience:
        card = best if luck.random() < 0.7 else luck.choice(knocks)
        state.apply(f"knock {CARDS[card]}")
        peer.apply_action(KNOCK)
        assert [c for c in peer.legal_actions() if CARDS[c] != taken] == knocks
        peer.apply_action(card)
        return True
    card = best if luck.random() < 0.9 else luck.choice(allowed)
    state.apply(f"discard {CARDS[card]}")
    peer.apply_action(card)
    return False


def lay_down(state, peer, utils, luck):
    while not state.over:
        moves = {frozenset(utils.int_to_meld[n - MELDS]): n for n in peer.legal_actions() if n >= MELDS}
        ours = {frozenset(ids(str(move).split()[1:])): move for move in state.legal_moves()}
        if PASS in peer.legal_actions():
            moves[frozenset()] = PASS
        assert {cards for cards in ours if len(cards) <= 5} == set(moves)
        cards = luck.choice(sorted(moves, key=sorted))
        state.apply(ours[cards])
        if cards:
            peer.apply_action(moves[cards])
    peer.apply_action(PASS)


def best_answer(peer, seat):
    if peer.is_terminal():
        return peer.returns()[seat]
    return max(best_answer(peer.child(action), seat) for action in peer.legal_actions())


def play_in_lockstep(state, peer, utils, luck, met, patience):
    for card in ids(state.evaluate("P1.hand + P2.hand + discard")):
        peer.apply_action(card)
    while not state.over:
        seat = peer.current_player()
        assert state.to_move == state.game.seats[seat]
        if state.evaluate("count(player.hand)") == 10:
            draw(state, peer, luck)
        elif discard(state, peer, utils, luck, met, patience[seat]):
            lay_down(state, peer, utils, luck)
            scores = list(state.scores.values())
            theirs, ours = best_answer(peer, 1 - seat), scores[1 - seat] - scores[seat]
            gin = state.evaluate(f"P{seat + 1}.sheet[gin]")
            met[
                "equal deadwood" if theirs == 0 else "undercut" if theirs > 0 else "gin" if gin else "knock"
            ] += 1
            met["lay-off"] += state.evaluate("unmelded(answer) > 0")
            assert ours == (theirs or 25)
            return
    met["wall"] += 1
    assert peer.stock_size() == 2
    peer.apply_action(PASS)
    assert peer.returns() == list(state.scores.values()) == [0, 0]


@pytest.mark.parametrize("games", [14, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.sweep
def test_steered_games_agree(oracle, games):
    pyspiel, met = oracle("pyspiel"), Counter()
    peer_game, utils = pyspiel.load_game("gin_rummy"), pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    game = playrules.load("gin_rummy", options={"deals": 1, "target": 500})
    for seed in range(games):
        patience = [(0, 0), (10, 0), (4, 10), (10, 10)][seed % 4]  # The deadwood at which each seat knocks.
        peer = peer_game.new_initial_state()
        play_in_lockstep(game.start(seed), peer, utils, random.Random(seed), met, patience)
    assert set(+met) >= {"knock", "gin", "undercut", "lay-off", "upcard goes back"}


def test_difference_a_missed_knock(oracle):
    hand = ["2S", "3S", "5S", "3C", "4C", "5C", "6C", "4D", "5D", "6D", "6H"]
    assert oracle("pyspiel").gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood(ids(hand)) == 12
    state = playrules.load("gin_rummy").start(1, given={"P1.hand": hand[1:], "discard": hand[0]})
    state.apply("take")
    assert picked(state, "knock", "card")
