"""Decisions a second through each adapter, beside RLCard's environments. Needs the `oracles` extra.

Every side plays random legal actions and builds the mover's observation at each step. Rates are in CPU time.
"""

import itertools
import random
import time

import rlcard

import playrules
from playrules._facade import inner

GAMES = {"dou_dizhu": "doudizhu", "leduc_poker": "leduc-holdem"}
SECONDS = 2
luck, seeds = random.Random(1), itertools.count()


def rlcard_games(name):
    env = rlcard.make(GAMES[name], config={"seed": 1})
    while True:
        state, decisions = env.reset()[0], 0
        while not env.is_over():
            state = env.step(luck.choice(list(state["legal_actions"])))[0]
            decisions += 1
        yield decisions, decisions


def pettingzoo_games(name):
    env = playrules.envs.pettingzoo_env(playrules.load(name))
    while True:
        env.reset(seed=next(seeds))
        steps = 0
        while not env.game_state.over:
            env.step(luck.choice(env.last()[0]["action_mask"].nonzero()[0]))
            steps += 1
        yield inner(env.game_state).moves, steps


def openspiel_games(name):
    game = playrules.envs.openspiel_game(playrules.load(name))
    while True:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                steps += 1
            state.apply_action(luck.choice(state.legal_actions()))
        yield inner(state).state.core.decisions, steps


def rate(games):
    next(games)
    decisions, steps, started = 0, 0, time.process_time()
    while (seconds := time.process_time() - started) < SECONDS:
        more_decisions, more_steps = next(games)
        decisions, steps = decisions + more_decisions, steps + more_steps
    return decisions / seconds, steps / decisions


def main():
    print(f"{'game':14}{'environment':14}{'decisions a second':>20}{'steps a decision':>18}{'ratio':>8}")
    sides = {"RLCard": rlcard_games, "PettingZoo": pettingzoo_games, "OpenSpiel": openspiel_games}
    for name in GAMES:
        rates = {side: rate(games(name)) for side, games in sides.items()}
        for side, (speed, steps) in rates.items():
            print(f"{name:14}{side:14}{speed:20,.0f}{steps:18.2f}{speed / rates['RLCard'][0]:8.2f}")


if __name__ == "__main__":
    main()
