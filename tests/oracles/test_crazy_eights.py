"""A deal of Crazy Eights in lockstep with OpenSpiel: the same cards, legal moves, ending and final hands.

The named differences:

- `no pass with a card to play`: OpenSpiel lets a player who cannot draw pass anyway.
- `one pass fewer`: a blocked deal ends here once each player has passed. OpenSpiel waits for one more.
- `plain starter`: in OpenSpiel a queen, ace or two takes effect when it is the starter. Such deals are
  left out when special cards are on.
- `later refill`: OpenSpiel refills the stock as it empties, and we do at the next draw, which takes in the
  cards played meanwhile. A deal is followed until one of those is drawn, or until OpenSpiel's stock is dry.
- OpenSpiel ends a deal after 100 cards, so `most_plays` is set to that.
- An eight and its suit are one move here, and two there. Drawing for a two is `take` here.
- Scores: OpenSpiel charges 10 for an ace and, by a bug, the card's id plus 2 for a number card. Its
  formula is applied to our final hands, to show that they are the same.
"""

import random
from collections import Counter

import pytest

import playrules

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SUITS = ["clubs", "diamonds", "hearts", "spades"]
CARDS = [rank + suit for rank in RANKS for suit in "CDHS"]
DRAW, PASS, FIRST_SUIT = 52, 53, 54


def their_penalty(card):
    return 50 if card[0] == "8" else 10 if card[0] in "JQKA" else CARDS.index(card) + 2


def their_moves(peer, owing):
    """Each of OpenSpiel's moves in our words, with the actions that make it."""
    moves = {}
    for action in peer.legal_actions():
        if action == DRAW:
            moves["take" if owing else "draw"] = [action]
        elif action == PASS:
            moves["pass"] = [action]
        elif CARDS[action][0] == "8":
            moves |= {f"play {CARDS[action]} {s}": [action, FIRST_SUIT + n] for n, s in enumerate(SUITS)}
        else:
            moves[f"play {CARDS[action]}"] = [action]
    return moves


def dealt(peer_game, state):
    peer, hands = peer_game.new_initial_state(), state.evaluate("[p.hand for p in players]")
    peer.apply_action(len(CARDS) + len(hands) - 1)
    for cards in [*zip(*hands, strict=True), state.evaluate("discard")]:
        for card in cards:
            peer.apply_action(CARDS.index(card))
    return peer


def play_in_lockstep(peer, state, luck, met):
    eagerness, refills = luck.choice([0, 0.5, 0.9]), state.evaluate("reshuffle")
    while not state.over:
        seat, moves = state.to_move, their_moves(peer, state.evaluate("owed > 0"))
        assert seat == state.game.seats[peer.current_player()]
        plays = [move for move in moves if move.startswith("play")]
        if plays and moves.pop("pass", None):
            met["no pass with a card to play"] += 1
        assert set(map(str, state.legal_moves())) == set(moves)
        move = luck.choice(plays if plays and luck.random() < eagerness else sorted(moves))
        held = len(state.evaluate(f"{seat}.hand"))
        state.apply(move)
        for action in moves[move]:
            if not peer.is_terminal():
                peer.apply_action(action)
        for card in state.evaluate(f"{seat}.hand")[held:]:
            if refills and (not peer.is_chance_node() or CARDS.index(card) not in peer.legal_actions()):
                met["later refill"] += 1
                return
            peer.apply_action(CARDS.index(card))
        if refills and "cards left in deck: 0\n" in str(peer):
            met["later refill"] += 1
            return
    if state.evaluate("stuck == count(players)"):
        met["one pass fewer"] += 1
        assert peer.legal_actions() == [PASS]
        peer.apply_action(PASS)
    assert peer.is_terminal()
    hands = state.evaluate("[p.hand for p in players]")
    assert peer.returns() == [-sum(map(their_penalty, hand)) for hand in hands]
    met["finished"] += 1


@pytest.mark.parametrize("games", [8, pytest.param(30, marks=pytest.mark.slow)])
@pytest.mark.parametrize("special", [False, True], ids=["plain", "special"])
@pytest.mark.parametrize("reshuffle", [False, True], ids=["one stock", "refilled"])
@pytest.mark.parametrize("players", [2, 3, 5, 6])
def test_random_deals_agree(oracle, players, reshuffle, special, games):
    theirs = {"players": players, "reshuffle": reshuffle, "use_special_cards": special}
    ours = dict.fromkeys(["queens_skip", "aces_reverse", "twos_draw"], special)
    ours |= {"deals": 1, "draw_limit": 5, "reshuffle": reshuffle, "most_plays": 100}
    peer_game = oracle("pyspiel").load_game("crazy_eights", theirs)
    game, met = playrules.load("crazy_eights", players=players, options=ours), Counter()
    for seed in range(games):
        state = game.start(seed)
        if not (special and state.evaluate("top(discard).rank in [Q, A, 2]")):
            play_in_lockstep(dealt(peer_game, state), state, random.Random(seed), met)
    assert met["finished"]


def test_difference_a_plain_starter(oracle):
    game = playrules.load("crazy_eights", options={"queens_skip": True})
    peer_game = oracle("pyspiel").load_game("crazy_eights", {"players": 4, "use_special_cards": True})
    state = game.start(1, given={"discard": "QH"})
    assert (state.to_move, dealt(peer_game, state).current_player()) == ("P1", 1)
