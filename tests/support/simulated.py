"""A small game to simulate, and the slow way to get its results."""

import playrules
from playrules.simulation.playout import game_seed

HIGH_ROLL = """
    name: High roll
    players: 2
    options:
      cursed: {default: 0, range: 0..200}
      bonus: {default: 0, range: 0..9}
    dice:
      cup: {count: 1, faces: 1..6}
    phases:
      play:
        do:
          - each p in players: ask p
          - assert P1.score * 10 + P2.score != cursed
        actions:
          throw:
            do:
              - roll cup
              - set player.score = first(cup).face
          settle: {do: set player.score = 3 + (bonus if player == P1 else 0)}
    win:
      sixes: {ends_when: P1.score + P2.score == 12, tie: true}
      best: {highest: player.score}
    bots:
      bold: {rules: {throw: }}
      timid: {rules: {settle: }}
"""


def figures(game, games, **settings):
    """Without what may differ between two runs."""
    run = playrules.compare if isinstance(game, dict) else playrules.simulate
    summary = run(game, games, **settings)
    assert summary.pop("seconds") >= 0
    assert summary.pop("engine") in ("interpreter", "native")
    return summary


def replay(game, seed):
    state, bot = game.start(seed), playrules.Bot(game, seed=seed)
    while not state.over:
        state.apply(bot.choose(state))
    return state


def ends(game, games, seed=0):
    """Each game's last state, or None if it faulted."""
    states = []
    for index in range(games):
        try:
            states.append(replay(game, game_seed(seed, index)))
        except playrules.PlayError:
            states.append(None)
    return states
