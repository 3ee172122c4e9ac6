"""Validates a rule file: its text, its names and types, and then some random games."""

import os
from dataclasses import replace

from playrules._errors import Diagnostic, PlayError, RuleError
from playrules._game import Game
from playrules.bots import Bot
from playrules.source.loader import load_rules

_DECISIONS_PER_FILE = 20_000


def check(game: str | os.PathLike[str], *, games: int = 10) -> list[Diagnostic]:
    """Everything found wrong with a rule file, at every player count that it allows."""
    try:
        rules = load_rules(game)
        loaded = [Game(rules, count, {}) for count in Game(rules, None, {}).player_counts]
    except RuleError as error:
        return error.diagnostics
    budget = _DECISIONS_PER_FILE
    for seed in range(games):
        variant = loaded[seed % len(loaded)]
        try:
            state, bot = variant._playout(seed), Bot(variant, seed=seed)
            while not state.over and (budget := budget - 1) > 0:
                state.apply(bot.choose(state))
        except PlayError as error:
            note = f"To see it: playrules {game} --players {len(variant.seats)} --seed {seed} --seats random"
            return [replace(each, notes=(note,)) for each in error.diagnostics]
    return []
