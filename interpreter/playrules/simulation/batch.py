"""Plays a run of games in one process."""

from collections import defaultdict
from dataclasses import dataclass

from playrules._errors import PlayError
from playrules._game import Game
from playrules._state import State
from playrules.bots import Bot
from playrules.engine.chance import derive
from playrules.simulation.tally import Tally

Totals = dict[tuple[str, ...], Tally]

# Keeps the seeds of a simulation's games apart from the streams of one game with the same seed.
_FIRST_STREAM = 1_000


@dataclass(frozen=True)
class Plan:
    game: Game
    seats: tuple[str, ...]
    measures: dict[str, str]
    seed: int


def game_seed(seed: int, index: int) -> int:
    return derive(seed, _FIRST_STREAM + index)


def play_out(game: Game, seats: tuple[str, ...], seed: int) -> State:
    by_name = {name: Bot(game, name, seed=seed) for name in seats}
    bots = [by_name[name] for name in seats]
    state = game._playout(seed, remembering=any(bot._needs_memory for bot in bots))
    while waiting := state._core.waiting:
        speller = state._spellers[waiting[0]]
        state._play(speller, bots[waiting[0]]._choose(state, speller.menu))
    return state


def play_batch(plan: Plan, indexes: range) -> Totals:
    totals: Totals = defaultdict(Tally)
    for index in indexes:
        seed = game_seed(plan.seed, index)
        try:
            _count(play_out(plan.game, plan.seats, seed), plan, totals)
        except PlayError as error:
            note = f"To see game {index + 1}, play with --seed {seed} --seats {','.join(plan.seats)}"
            raise PlayError(*(each.noting(note) for each in error.diagnostics)) from None
    return totals


def _count(state: State, plan: Plan, totals: Totals) -> None:
    outcome = state._core.outcome
    assert outcome
    totals["decisions",].add(state._core.decisions)
    totals["tie_rate",].add(outcome.tied)
    for seat, (name, score) in enumerate(state.scores.items()):
        totals["seats", name, "win_rate"].add(seat in outcome.winners)
        totals["seats", name, "payoff"].add(outcome.payoffs[seat])
        totals["seats", name, "score"].add(score)
    for name, expression in plan.measures.items():
        tally = totals["measures", name]
        if (value := state.evaluate(expression)) is not None:
            tally.add(value)
