"""The native engine beside OpenSpiel's hand-written C++. Needs the `oracles` extra and a C compiler.

Both sides play random games in turn in one process. Each rate is the best of a few rounds, in CPU
seconds, so other work on the machine matters little. Naming games runs only their rows.
"""

import argparse
import itertools
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pyspiel

import playrules
from playrules._facade import inner


class Match(NamedTuple):
    """The settings under which both engines play the same game. tests/oracles checks them in lockstep."""

    players: int
    options: dict
    parameters: dict  # OpenSpiel's
    differences: str


MATCHES = {
    "hearts": Match(
        4,
        {"deals": 1, "queen_breaks_hearts": True},
        {},
        "We always pass, three cards as one decision. It passes in three deals of four, a card at a time.",
    ),
    "dou_dizhu": Match(
        3, {"all_pass_redeals": False}, {}, "We also offer four with kickers. It misses some chains."
    ),
    "go_fish": Match(2, {}, {"players": 2}, "An emptied hand draws at once here, and on its turn there."),
    "crazy_eights": Match(
        5,
        {"deals": 1, "draw_limit": 5, "reshuffle": False, "most_plays": 100},
        {"players": 5},
        "It allows a pass with a card to play, and makes an eight's suit a second decision.",
    ),
    "euchre": Match(4, {"deals": 1, "stick_the_dealer": True}, {}, "Our dealer may discard the upcard."),
    "oh_hell": Match(
        3, {"deals": 1, "most_cards": 10}, {"players": 3, "num_tricks_fixed": 10}, "It draws for the dealer."
    ),
    "pig": Match(2, {}, {"players": 2}, "It calls a draw after 1,000 decisions."),
    "cribbage": Match(
        2, {}, {"players": 2}, "It asks for a pass from an empty hand, and counts both hands before a win."
    ),
    "gin_rummy": Match(
        2, {"deals": 1}, {}, "Its players lay their own melds, and may discard the upcard just taken."
    ),
}
ROUNDS = 3
BATCH = 2_000
DEALS = 20
HERE = Path(__file__).parent


def load(name):
    return playrules.load(name, players=MATCHES[name].players, options=MATCHES[name].options)


class Ours:
    def __init__(self, name):
        from playrules.native.loading.library import Library

        self.game = load(name)
        self.library = Library(
            inner(self.game).program, guessing=inner(self.game).evaluator.secrets.guessing_bots
        )
        self.seats, self.seeds = ("random",) * len(self.game.seats), itertools.count()

    def whole_games(self):
        ledger = self.library.play(self.seats, next(self.seeds), range(BATCH))
        if ledger.handed_back:
            sys.exit(f"{self.game.name}: the native engine left {len(ledger.handed_back)} games unfinished.")
        return BATCH

    def simulated_games(self):
        playrules.simulate(self.game, 10 * BATCH, seed=next(self.seeds), engine="native", jobs=1)
        return 10 * BATCH

    def decisions(self):
        return statistics.fmean(self.library.play(self.seats, 0, range(BATCH)).decisions)


class OpenSpiel:
    def __init__(self, name):
        self.game = pyspiel.load_game(name, MATCHES[name].parameters)
        self.bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(self.game.num_players())]
        self.seeds = itertools.count()
        self.deals = [self._dealt(random.Random(seed)) for seed in range(DEALS)]
        # A search of one simulation is the only way from Python to its C++ rollouts.
        self.rollouts = 5 if name == "gin_rummy" else 50
        evaluator = pyspiel.RandomRolloutEvaluator(self.rollouts, 1)
        # The bot refuses a game that rewards as it goes, such as cribbage, but searches any state.
        self.searcher = pyspiel.MCTSBot(pyspiel.load_game("pig"), evaluator, 1.0, 1, 100, False, 1, False)

    def _dealt(self, luck):
        state = self.game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(luck.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        return state

    def _played(self):
        state = self.game.new_initial_state()
        pyspiel.evaluate_bots(state, self.bots, next(self.seeds))
        return state

    def whole_games(self):
        for _ in range(50):
            self._played()
        return 50

    def dealt_games(self):
        for state in self.deals:
            self.searcher.mcts_search(state)
        return DEALS * self.rollouts

    def decisions(self):
        histories = (self._played().full_history() for _ in range(300))
        return statistics.fmean(sum(step.player >= 0 for step in history) for history in histories)


def rate(play, seconds):
    games, started = 0, time.process_time()
    while not games or time.process_time() - started < seconds:
        games += play()
    return games / (time.process_time() - started)


def best_rates(players, seconds):
    rounds = [[rate(play, seconds / ROUNDS) for play in players] for _ in range(ROUNDS)]
    return [max(rates) for rates in zip(*rounds, strict=True)]


def print_row(first, *cells):
    print(f"{first:<15}", *(f"{cell:>11}" for cell in cells), flush=True)


def print_rates(names, seconds):
    print("Random games a second on one core. Each ratio is of our engine to the column on its left.")
    print_row("", "playrules", "with its", "", "OpenSpiel", "", "after", "", "")
    print_row(
        "", "engine", "statistics", "decisions", "whole game", "ratio", "the deal", "ratio", "decisions"
    )
    ratios = []
    for name in names:
        ours, theirs = Ours(name), OpenSpiel(name)
        players = [ours.whole_games, ours.simulated_games, theirs.whole_games, theirs.dealt_games]
        engine, simulated, whole, dealt = best_rates(players, seconds)
        ratios.append((engine / whole, engine / dealt))
        print_row(
            name,
            *(f"{engine:,.0f}", f"{simulated:,.0f}", f"{ours.decisions():.1f}"),
            *(f"{whole:,.0f}", f"{engine / whole:.2f}", f"{dealt:,.0f}", f"{engine / dealt:.2f}"),
            f"{theirs.decisions():.1f}",
        )
    whole, dealt = (f"{statistics.geometric_mean(column):.2f}" for column in zip(*ratios, strict=True))
    print_row("geometric mean", "", "", "", "", whole, "", dealt)


def print_settings(names):
    for name in names:
        players, options, parameters, differences = MATCHES[name]
        print(f"{name}: {players} players, ours {options or 'as is'}, OpenSpiel {parameters or 'as is'}")
        print(f"  {differences}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"any of {', '.join(MATCHES)}")
    parser.add_argument("--seconds", type=float, default=1.5, help="CPU seconds for each rate")
    parser.add_argument("--settings", action="store_true", help="print the matching rules, and stop")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.games if name not in MATCHES]:
        parser.error(f"no match for {', '.join(unknown)}")
    names = arguments.games or list(MATCHES)
    if arguments.settings:
        return print_settings(names)
    print_rates(names, arguments.seconds)
    if not arguments.games:
        print()
        print_settings(names)
        for script in ("search.py", "scaling.py"):
            print(flush=True)
            subprocess.run([sys.executable, HERE / script], check=True)


if __name__ == "__main__":
    main()
