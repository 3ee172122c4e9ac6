"""Neller's figure for Pig (nifty.stanford.edu), worked out from the rule file and its bot."""

from fractions import Fraction
from functools import cache

import playrules


def test_a_turn_of_hold_at_20_scores_nothing_with_the_published_chance():
    game = playrules.load("pig")
    bot = playrules.Bot(game, "hold_at_20", seed=1)

    @cache
    def chance_of_nothing(at_stake):
        chances = []
        for face in range(1, 7):
            state = game.start(1, given={"at_stake": at_stake}, rolls=str(face))
            state.apply(bot.choose(state))
            if state.to_move == "P1":
                chances.append(chance_of_nothing(state.evaluate("at_stake")))
            else:
                chances.append(Fraction(state.scores["P1"] == 0))
        return sum(chances) / 6

    assert round(float(chance_of_nothing(0)), 6) == 0.624541
