"""Random Dou Dizhu games a second, beside RLCard's hand-written `Game` class.

The two take turns in one process and are timed in CPU seconds, so that other work affects both alike.
"""

import random
import time

from rlcard.games.doudizhu.game import DoudizhuGame

import playrules

ROUNDS, GAMES = 3, 100


def play_ours(game, seed):
    return round(
        playrules.simulate(game, GAMES, seed=seed, engine="interpreter")["decisions"]["mean"] * GAMES
    )


def play_rlcard(game, seed):
    chooser, decisions = random.Random(seed), 0
    game.np_random.seed(seed)
    for _ in range(GAMES):
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(chooser.choice(state["actions"]))
            decisions += 1
    return decisions


def main():
    engines = {"playrules": (play_ours, playrules.load("dou_dizhu")), "RLCard": (play_rlcard, DoudizhuGame())}
    seconds, decisions = dict.fromkeys(engines, 0.0), dict.fromkeys(engines, 0)
    for seed in range(ROUNDS):
        for name, (play, game) in engines.items():
            started = time.process_time()
            decisions[name] += play(game, seed)
            seconds[name] += time.process_time() - started
    games = ROUNDS * GAMES
    for name in engines:
        rate, length = games / seconds[name], decisions[name] / games
        print(f"{name}: {rate:.0f} games a second, {length:.1f} decisions a game")
    print(f"ratio: {seconds['RLCard'] / seconds['playrules']:.2f}")


if __name__ == "__main__":
    main()
