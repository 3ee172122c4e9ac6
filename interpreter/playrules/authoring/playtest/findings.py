"""What play finds, each with the command that shows it again and a way to look for it in a changed file."""

from collections.abc import Iterator

from playrules._commands import command_line
from playrules._errors import Diagnostic
from playrules._facade import inner
from playrules._game import Game
from playrules.authoring.playtest.loading import Loads, Problem, fewest_changes, same_in
from playrules.authoring.playtest.meters import Meters
from playrules.authoring.playtest.setups import Setup
from playrules.authoring.playtest.table import TrialTable, seatings
from playrules.authoring.playtest.trial import Budget, Replay, Trial

_MOST_NARROWED = 4
_SEEDS = range(1, 50)


def faults(tables: list[TrialTable], loads: Loads) -> Iterator[Problem]:
    """One for each place in the file, from the plainest set-up and the shortest game."""
    trials = [trial for table in tables for trial in table.faulty]
    found: list[Diagnostic] = []
    for trial in sorted(trials, key=lambda trial: (len(trial.replay.setup.changes), trial.decisions)):
        if not same_in(found, fault := trial.faults[0]):
            found.append(fault)
            yield _finding(_narrowed(trial, loads) if len(found) <= _MOST_NARROWED else trial, loads)


def noted(found: Diagnostic, trial: Trial, loads: Loads) -> Diagnostic:
    (setup, seats, seed), moves = trial.replay, trial.last_moves
    sitters = ",".join(seats if len(set(seats)) > 1 else seats[:1])
    words = ["playrules", loads.path, *setup.words, "--seed", str(seed), "--seats", sitters]
    when = f"Last moves: {', '.join(moves)}" if moves else "It happens before the first move."
    return found.noting(when, f"To see it: {command_line(words + ['--prompts'] * trial.is_showing)}")


def seated_alike(game: Game, replay: Replay) -> Replay | None:
    """For a game that may have another number of seats, or lack the bot."""
    ends = (replay.seats[0], replay.seats[-1])
    return next((replay._replace(seats=each) for each in seatings(game) if (each[0], each[-1]) == ends), None)


def _finding(trial: Trial, loads: Loads) -> Problem:
    def recurs(changed: Loads) -> list[Diagnostic]:
        again = _again(changed, trial.replay.setup, trial)
        return again.faults if again else []

    return Problem(noted(trial.faults[0], trial, loads), recurs)


def _narrowed(trial: Trial, loads: Loads) -> Trial:
    """A game with the same fault, and with only those flags that it needs."""
    trials = [trial]

    def has_fault(setup: Setup) -> bool:
        again = _again(loads, setup, trial)
        trials.extend([again] if again and same_in(trial.faults, again.faults[0]) else [])
        return trials[-1].replay.setup == setup

    fewest_changes(trial.replay.setup, has_fault)
    return trials[-1]


def _again(loads: Loads, setup: Setup, original: Trial) -> Trial | None:
    """A game with the original's fault, trying its seed first; or failing that, one with another."""
    game = loads.load(setup)
    if not (replay := seated_alike(game, original.replay._replace(setup=setup))):
        return None
    meters, other = Meters(inner(game)), None
    trial = Trial(game, replay, meters).play(Budget(2), until=2 * original.decisions + 100)
    budget = Budget(0.3)
    for seed in _SEEDS:
        if same_in(trial.faults, original.faults[0]):
            return trial
        other = other or (trial if trial.faults else None)
        if budget:
            trial = Trial(game, replay._replace(seed=seed), meters).play(budget)
    return other
