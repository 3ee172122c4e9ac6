"""Watches a search at work."""

from unittest import mock

import playrules
from playrules.bots.search import halving


def thoughts(state, seat, engine, playouts, seed=5):
    """The move and every total behind it, which show a leak long before the move does."""
    totals, best = [], halving._best

    def watched(tree, *rest):
        def play(moves, worlds):
            totals.append((moves, tree.play(moves, worlds)))
            return totals[-1][1]

        return best(mock.Mock(play=play), *rest)

    with mock.patch.object(halving, "_best", watched):
        move = playrules.Bot(state.game, f"search:{playouts}", seed=seed, engine=engine).choose(state, seat)
    return str(move), totals
