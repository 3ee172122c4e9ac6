"""Go Fish in lockstep with OpenSpiel: one deal, and the same legal moves, hands, books and winners.

The named differences:

- `asked hand draws at once`: when an ask takes a player's last card, they draw at once here. In
  OpenSpiel they wait for their turn, and cannot be asked until then.
- `dealt book is not replaced`: OpenSpiel deals four more cards to a player who is dealt a book.
- Payoffs: each winner has 1 here and each loser -1. OpenSpiel shares these out, so signs are compared.

After either of the first two, OpenSpiel is restarted from its own position with just that change made.
"""

import random
from collections import Counter

import pytest

import playrules

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def ranks_of(cards):
    return [RANKS.index(card[:-1]) for card in cards]


def our_position(state):
    hands = [Counter(ranks_of(hand)) for hand in state.evaluate("[p.hand for p in players]")]
    return hands, list(state.scores.values())


def their_position(peer):
    return [+Counter(dict(enumerate(hand))) for hand in peer.player_cards()], list(peer.player_books())


def restarted(peer_game, mover, hands, books, stock):
    def spelt(counts):
        return "".join(f"{chr(ord('a') + rank)}{count}" for rank, count in sorted(counts.items()))

    seats = [f"{spelt(hand)}:{count}" for hand, count in zip(hands, books, strict=True)]
    return peer_game.new_specific_state("\n".join(["Ask", str(mover), *seats, spelt(Counter(stock))]))


def dealt(peer_game, state, stock, met):
    hands = [ranks_of(cards) for cards in state.evaluate("[p.hand + p.books for p in players]")]
    assert {len(hand) for hand in hands} == {7 if len(hands) == 2 else 5}
    counts = [Counter(hand) for hand in hands]
    books = [list(hand.values()).count(4) for hand in counts]
    if any(books):
        met["dealt book is not replaced"] += 1
        rest = [{rank: n for rank, n in hand.items() if n < 4} for hand in counts]
        return restarted(peer_game, 0, rest, books, stock)
    peer = peer_game.new_initial_state()
    for hand in hands:
        for rank in hand:
            peer.apply_action(rank)
    return peer


def play_in_lockstep(peer_game, state, luck, met):
    stock, skill = ranks_of(state.evaluate("stock")), luck.choice([0, 0.7, 1])
    peer, seats = dealt(peer_game, state, stock, met), state.game.seats
    while not peer.is_terminal():
        asker = peer.current_player()
        asks = {f"ask {seats[n // 13]} {RANKS[n % 13]}": n for n in peer.legal_actions()}
        assert state.to_move == seats[asker]
        assert set(map(str, state.legal_moves())) == set(asks)
        # Some games favour asks that succeed, since those empty hands while the stock lasts.
        catches = [move for move, n in asks.items() if peer.player_cards()[n // 13][n % 13]]
        move = luck.choice(catches if catches and luck.random() < skill else sorted(asks))
        state.apply(move)
        peer.apply_action(asks[move])
        asked = asks[move] // 13
        while peer.is_chance_node() and (peer.player_counts(asked) or not peer.player_counts(asker)):
            peer.apply_action(stock.pop())
        if stock and not peer.player_counts(asked):
            met["asked hand draws at once"] += 1
            hands, books = their_position(peer)
            hands[asked][stock.pop()] += 1
            peer = restarted(peer_game, asker, hands, books, stock)
        assert our_position(state) == their_position(peer)
    assert state.over
    assert sum(state.scores.values()) == 13
    assert list(state.payoffs.values()) == [(share > 0) - (share < 0) for share in peer.returns()]


@pytest.mark.parametrize("games", [20, pytest.param(400, marks=pytest.mark.slow)])
@pytest.mark.parametrize("players", range(2, 7))
def test_random_games_agree(oracle, players, games):
    peer_game = oracle("pyspiel").load_game("go_fish", {"players": players})
    game, met = playrules.load("go_fish", players=players), Counter()
    for seed in range(games):
        play_in_lockstep(peer_game, game.start(seed), random.Random(seed), met)
    assert met["asked hand draws at once"]


def test_difference_a_dealt_book_is_not_replaced(oracle):
    peer_game, met = oracle("pyspiel").load_game("go_fish"), Counter()
    state = playrules.load("go_fish").start(1, given={"P1.hand": "2C 2D 2H 2S 3C 4C 5C"})
    assert state.evaluate("count(P1.hand)") == 3
    peer = peer_game.new_initial_state()
    for rank in [0, 0, 0, 0, *range(1, 13), 1, 2]:
        peer.apply_action(rank)
    assert (peer.player_counts(0), peer.player_books()[0]) == (7, 1)
    play_in_lockstep(peer_game, state, random.Random(1), met)
    assert met["dealt book is not replaced"]


def test_difference_an_asked_hand_draws_at_once(oracle):
    given = {"P1.hand": "2C 3C", "P2.hand": "2D", "P3.hand": "3D"}
    state = playrules.load("go_fish", players=3).start(1, given=given)
    peer_game = oracle("pyspiel").load_game("go_fish", {"players": 3})
    peer = restarted(peer_game, 0, *our_position(state), ranks_of(state.evaluate("stock")))
    state.apply("ask P2 2")
    peer.apply_action(13)
    assert (state.evaluate("count(P2.hand)"), peer.player_counts(1)) == (1, 0)
