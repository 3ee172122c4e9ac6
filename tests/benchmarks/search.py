"""The search bot beside OpenSpiel's C++ ISMCTS, on one deal of Hearts with no passing.

Needs the `oracles` extra and a C compiler. Both play for the fewest points. Times are CPU seconds, and
ours include all that Python does for a move.
"""

import argparse
import random
import statistics
import tempfile
import time
from pathlib import Path

import pyspiel

import playrules

RULES = """
extends: hearts
win:
  fewest_points: {payoff: 26 - player.score}
"""
OPTIONS = {"deals": 1, "pass_cards": False, "queen_breaks_hearts": True}
CARDS = [rank + suit for rank in [*map(str, range(2, 11)), *"JQKA"] for suit in "CDHS"]
NO_PASS = 0
# The best for it of 2, 5, 10, 20 and 40. Try another with --exploration.
EXPLORATION = 20.0


class Deal:
    """One deal, kept in step in both engines."""

    def __init__(self, game, seed):
        self.ours = game.start(seed)
        self.theirs = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
        self.theirs.apply_action(NO_PASS)
        for cards in zip(*self.ours.evaluate("[p.hand for p in players]"), strict=True):
            for card in cards:
                self.theirs.apply_action(CARDS.index(card))

    def play(self, action):
        self.ours.apply(f"play {CARDS[action]}")
        self.theirs.apply_action(action)


def load():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hearts_for_points.yaml")
        path.write_text(RULES)
        return playrules.load(path, options=OPTIONS)


def searchers(game, simulations, seed, exploration):
    """Ours and OpenSpiel's, each as a function from a deal to its move."""
    ours = playrules.Bot(game, f"search:{simulations}", seed=seed, engine="native")
    evaluator, most_visited = pyspiel.RandomRolloutEvaluator(1, seed), pyspiel.ISMCTSFinalPolicyType(1)
    theirs = pyspiel.ISMCTSBot(seed, evaluator, exploration, simulations, -1, most_visited)
    return (
        lambda deal: CARDS.index(str(ours.choose(deal.ours)).split()[1]),
        lambda deal: theirs.step(deal.theirs),
    )


def rates(game, simulations, deals):
    """Simulations a second of each, over the same positions: every real choice of some random deals."""
    both, seconds, choices = searchers(game, simulations, 1, EXPLORATION), [0.0, 0.0], 0
    for seed in range(-1, deals):
        deal, luck = Deal(game, seed + 1), random.Random(seed)
        if seed == 0:  # the first deal only warms up
            seconds, choices = [0.0, 0.0], 0
        while legal := deal.theirs.legal_actions():
            choices += len(legal) > 1
            for side, choose in enumerate(both if len(legal) > 1 else ()):
                started = time.process_time()
                choose(deal)
                seconds[side] += time.process_time() - started
            deal.play(luck.choice(legal))
    return [choices * simulations / each for each in seconds]


def points_saved(game, simulations, deals, exploration):
    """For each deal, their mean points less ours. Two a side play it twice, exchanging seats."""
    saved = []
    for seed in range(deals):
        both, margin = searchers(game, simulations, seed, exploration), 0
        for shift in (0, 1):
            deal = Deal(game, seed)
            while legal := deal.theirs.legal_actions():
                choose = both[(deal.theirs.current_player() + shift) % 2]
                deal.play(choose(deal) if len(legal) > 1 else legal[0])
            for seat, points in enumerate(deal.ours.scores.values()):
                margin += points if (seat + shift) % 2 else -points
        saved.append(margin / 4)
    return saved


def report(*, simulations=300, deals=150, exploration=EXPLORATION):
    game = load()
    print("Search on one deal of Hearts, on one core.")
    for count in (1_000, 10_000):
        ours, theirs = rates(game, count, 1 + 4_000 // count)
        print(
            f"Simulations a second, at {count:,} a move: "
            f"playrules {ours:,.0f}, OpenSpiel {theirs:,.0f}, ratio {ours / theirs:.2f}",
            flush=True,
        )
    saved = points_saved(game, simulations, deals, exploration)
    mean, error = statistics.fmean(saved), 1.96 * statistics.stdev(saved) / len(saved) ** 0.5
    print(
        f"Head to head at {simulations:,} simulations a move, over {deals:,} deals played from both sides: "
        f"playrules takes {abs(mean):.2f} ± {error:.2f} {'fewer' if mean >= 0 else 'more'} points a seat"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulations", type=int, default=300, help="a move, head to head")
    parser.add_argument("--deals", type=int, default=150)
    parser.add_argument("--exploration", type=float, default=EXPLORATION, help="OpenSpiel's uct_c")
    report(**vars(parser.parse_args()))
