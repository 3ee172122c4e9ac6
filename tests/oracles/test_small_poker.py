"""Kuhn and Leduc poker in lockstep with OpenSpiel, over every deal and every line of play.

The one difference is in names. OpenSpiel's Kuhn has `Pass` for check and fold, and `Bet` for bet and call.
Its Leduc has `Call` for check and call.
"""

import json
from fractions import Fraction
from itertools import permutations

import pytest

import playrules

CARDS = {"kuhn_poker": ["JS", "QS", "KS"], "leduc_poker": ["JH", "JS", "QH", "QS", "KH", "KS"]}
ACTIONS = {
    "kuhn_poker": {"check": 0, "fold": 0, "bet": 1, "call": 1},
    "leduc_poker": {"fold": 0, "check": 1, "call": 1, "raise": 2},
}


class Tree:
    """Walks both engines together, and gathers what the published figures count."""

    def __init__(self, pyspiel, name):
        self.game, self.peer_game = playrules.load(name), pyspiel.load_game(name)
        self.cards, self.actions = CARDS[name], ACTIONS[name]
        self.knowledge, self.endings = set(), {}

    def deal(self, first, second, *board):
        given = {"P1.hand": self.cards[first], "P2.hand": self.cards[second]}
        state = self.game.start(0, given=given, stack=[self.cards[card] for card in board])
        return self.walk(state, self.peer_game.new_initial_state().child(first).child(second), board)

    def walk(self, state, peer, board):
        """P1's return when both play at random from here."""
        if peer.is_chance_node():
            peer = peer.child(*board)
        assert state.over == peer.is_terminal()
        if state.over:
            assert list(state.payoffs.values()) == peer.returns()
            self.endings[tuple(peer.history())] = state.payoffs["P1"]
            return Fraction(state.payoffs["P1"])
        seat, moves = state.to_move, state.legal_moves()
        assert seat == self.game.seats[peer.current_player()]
        assert [self.actions[str(move)] for move in moves] == peer.legal_actions()
        ours = json.dumps([seat, state.view(seat).to_dict(), state.log(seat)])
        self.knowledge.add((ours, peer.information_state_string()))
        total = 0
        for move in moves:
            child = state.clone()
            child.apply(move)
            total += self.walk(child, peer.child(self.actions[str(move)]), board)
        return total / len(moves)

    def information_states(self):
        """How many there are, once it is shown that both engines tell the same positions apart."""
        ours, theirs = zip(*self.knowledge, strict=True)
        assert len(set(ours)) == len(set(theirs)) == len(self.knowledge)
        return len(self.knowledge)


@pytest.mark.parametrize(
    ("name", "dealt", "information_states", "endings", "random_return"),
    [
        ("kuhn_poker", 2, 12, 30, Fraction(1, 8)),
        pytest.param("leduc_poker", 3, 936, 5520, Fraction(-5, 64), marks=pytest.mark.slow),
    ],
)
def test_the_whole_tree_agrees(oracle, name, dealt, information_states, endings, random_return):
    tree = Tree(oracle("pyspiel"), name)
    returns = [tree.deal(*cards) for cards in permutations(range(len(tree.cards)), dealt)]
    assert tree.information_states() == information_states
    assert len(tree.endings) == endings
    assert sum(returns) / len(returns) == random_return
    assert max(tree.endings.values()) == -min(tree.endings.values()) == tree.peer_game.max_utility()


def test_every_line_of_some_leduc_deals_agrees(oracle):
    tree = Tree(oracle("pyspiel"), "leduc_poker")
    for cards in [(0, 4, 1), (0, 4, 2), (0, 1, 2), (4, 2, 3), (4, 2, 0), (5, 2, 0), (2, 4, 3)]:
        tree.deal(*cards)
    # In the first round a seat has 3 decisions with each card, and in the second 15 with each card and board.
    assert tree.information_states() == 3 * (4 + 3) + 15 * (6 + 6)
