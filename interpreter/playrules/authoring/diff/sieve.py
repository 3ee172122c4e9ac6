"""Plays many games of both sides on the native engine, to find the few seeds that are worth a close look."""

import time
from functools import lru_cache
from typing import NamedTuple

from playrules._facade import inner
from playrules._game import Game
from playrules.engine.ledger import UNFINISHED, Ledger, action_names
from playrules.native.loading.library import Library
from playrules.native.loading.toolchain import BuildError, find_compiler
from playrules.simulation.plan import Variant
from playrules.simulation.playout import game_seed

_LARGEST_BATCH = 10_000
_SMALLEST_BATCH = 20
_SUSPECTS = 6
_MOST_SECONDS = 2  # with a limit on decisions, for a game or a bot whose decisions are slow
# Optimising takes longer than a shorter run does.
_WORTH_OPTIMISING = 100_000


class SiftedSeeds(NamedTuple):
    alike: int
    unfinished: int
    seeds: list[int]  # of some games that differ, shortest first


def steps_in(game: Game) -> int:
    return sum(len(block.code) for block in inner(game).program.blocks)


@lru_cache(maxsize=2)
def _library(game: Game, level: int) -> Library | None:
    ruleset = inner(game)
    try:
        return Library(ruleset.program, guessing=ruleset.evaluator.secrets.guessing_bots, optimise=level)
    except BuildError:
        return None


def sift(
    pair: tuple[Game, Game], bot: str, seed: int, games: int, longest: int, decisions: int | None
) -> SiftedSeeds | None:
    """Stops after that many games or decisions, or soon after a game differs. None if it cannot be done."""
    seats = (bot,) * len(pair[0].seats)
    if not (find_compiler() and all(Variant(game, seats).compiles for game in pair)):
        return None
    libraries = [_library(game, 2 if games > _WORTH_OPTIMISING else 0) for game in pair]
    if None in libraries:
        return None
    done = made = alike = unfinished = 0
    suspects: list[tuple[int, int]] = []
    deadline = time.process_time() + _MOST_SECONDS
    while done < games and not suspects:
        if decisions is not None and (made >= decisions or time.process_time() > deadline):
            break
        fitting = games if decisions is None else (decisions - made) * done // max(made, 1)
        indexes = range(done, min(games, done + max(_SMALLEST_BATCH, min(done, fitting, _LARGEST_BATCH))))
        ours, theirs = (each.play(seats, seed, indexes, longest) for each in libraries if each)
        faulted = set(ours.handed_back), set(theirs.handed_back)
        rows = zip(_rows(ours, pair[0], pair[1]), _rows(theirs, pair[1], pair[0]), strict=True)
        for entry, (one, other) in enumerate(rows):
            if one != other or (entry in faulted[0]) != (entry in faulted[1]):
                suspects.append((min(one[0], other[0]), indexes[entry]))
            elif entry not in faulted[0]:
                alike, unfinished = alike + 1, unfinished + (ours.ending[entry] == UNFINISHED)
        done, made = indexes.stop, made + sum(ours.decisions) + longest * len(faulted[0])
    return SiftedSeeds(
        alike, unfinished, [game_seed(seed, index) for _, index in sorted(suspects)[:_SUSPECTS]]
    )


def _rows(ledger: Ledger, game: Game, other: Game) -> list[tuple[int, ...]]:
    chosen = dict(zip(action_names(inner(game).program), ledger.actions, strict=True))
    shared = [chosen[name] for name in sorted(chosen.keys() & action_names(inner(other).program))]
    results = [ledger.tied, *ledger.wins, *ledger.payoffs, *ledger.scores]
    return list(zip(ledger.decisions, ledger.choices, *results, *shared, strict=True))
