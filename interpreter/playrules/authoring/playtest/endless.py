"""Tells a game that is going nowhere from one that is only long.

A game is going somewhere if some condition came nearer to holding in the second half of its play, and fast
enough to hold within the limit on decisions. `play.number == 10001` does. `score == 100`, once passed, does
not. Nor is a random game endless if the file's own bot can finish it.
"""

from collections.abc import Iterator

from playrules import _limits as limits
from playrules._errors import Diagnostic
from playrules._facade import inner
from playrules._game import Game
from playrules.authoring.playtest.evidence import Gauging, yes_or_no
from playrules.authoring.playtest.findings import noted, seated_alike
from playrules.authoring.playtest.loading import Loads, Problem
from playrules.authoring.playtest.meters import Meters
from playrules.authoring.playtest.rules import Way, rules_of
from playrules.authoring.playtest.table import TrialTable
from playrules.authoring.playtest.trial import Budget, Replay, Trial
from playrules.checker.expressions.conversion import negation
from playrules.engine.gauges import NOT_TRIED, Gauge, Readings
from playrules.program.instructions import Jump

_DECISIONS, _FEWEST_DECISIONS, _OPENING = 8_000, 1_500, 200
_TIMES_THE_LONGEST = 10
_SECONDS = 2  # for each half, and for the bot
_MOST_GAMES = 3


def endless_games(tables: list[TrialTable], loads: Loads) -> Iterator[Problem]:
    """At most one. A fault that is met on the way is left with its table."""
    for table, replay, usual in _overlong(tables)[:_MOST_GAMES]:
        known = table.records[replay.seats].unfinished[replay.seed]
        trial = _stuck(table.game, replay, usual, known)
        if trial and trial.faults:
            table.faulty.append(trial)
        elif trial:
            yield _finding(table, trial, max(known, trial.decisions), loads)
            return


def _overlong(tables: list[TrialTable]) -> list[tuple[TrialTable, Replay, int]]:
    """The longest unfinished game of each seating, with the length of the longest like it that finished."""
    default, found = tables[0], []
    for table in tables:
        for seats, record in table.records.items():
            longest = record.longest or default.alike(seats).longest
            seed, length = max(record.unfinished.items(), key=lambda game: game[1], default=(0, 0))
            is_comparable = record.finished or table is default or (longest and not table.setup.has_numbers)
            if is_comparable and length > 2 * longest:
                rank = (table is not default, -length / (longest + 1))
                found.append((rank, (table, Replay(table.setup, seats, seed), longest)))
    return [game for _, game in sorted(found, key=lambda pair: pair[0])]


def _stuck(game: Game, replay: Replay, usual: int, known: int) -> Trial | None:
    """The game, if it is stuck or it faults. It is known to take more than `known` decisions."""
    meters, rescuer = Meters(inner(game)), next(iter(game.bots), None) if "random" in replay.seats else None
    for way in _ways(game):
        Gauging(meters, meters.add(Gauge(way.steps, yes_or_no(way.condition)))).evidence(way.condition)
    recording = bool(rescuer) and rescuer in inner(game).evaluator.secrets.guessing_bots
    if rescuer and not usual and known < _DECISIONS:
        # No random game has had time to finish, so it is enough that the bot can.
        trial = Trial(game, replay, Meters(inner(game)), recording=recording)
        if not _handed_to(rescuer, trial.play(Budget(_SECONDS), until=_OPENING), _DECISIONS).running:
            return trial if trial.faults and trial.decisions < _OPENING else None
    trial = Trial(game, replay, meters, recording=recording)
    half = trial.play(Budget(_SECONDS), until=max(_DECISIONS, _TIMES_THE_LONGEST * usual) // 2).decisions
    before = {gauge: tally.closest for gauge, tally in meters.tallies.items()}
    played = trial.play(Budget(2 * _SECONDS), until=2 * half).decisions
    if trial.faults:
        return trial
    if not trial.running or max(played, known) < max(_FEWEST_DECISIONS, _TIMES_THE_LONGEST * usual):
        return None
    for gauge, tally in meters.tallies.items():
        left = _decisions_left(before[gauge], tally, played - half)
        if left is not None and known <= played + 2 * left and played + left <= limits.DECISIONS:
            return None
    return trial if (_handed_to(rescuer, trial, played) if rescuer else trial).running else None


def _handed_to(bot: str, trial: Trial, decisions: int) -> Trial:
    trial.seat((bot,) * len(trial.replay.seats))
    return trial.play(Budget(_SECONDS), until=trial.decisions + decisions)


def _decisions_left(halfway: int, tally: Readings, decisions: int) -> int | None:
    """Until the condition holds, at its recent pace. None if it has all but stopped coming nearer."""
    gain = halfway - tally.closest
    if gain and (tally.is_met or halfway == NOT_TRIED):
        return 0
    return tally.closest * decisions // gain if gain and 4 * gain >= tally.farthest - halfway else None


def _ways(game: Game) -> Iterator[Way]:
    yield from (way for rule in rules_of(inner(game)) if rule.kind == "ending" for way in rule.ways)
    for step in (step for block in inner(game).program.blocks for step in block.code):
        if isinstance(step, Jump) and step.unless:
            yield from (Way((step,), step.unless), Way((step,), negation(step.unless)))


def _finding(table: TrialTable, trial: Trial, decisions: int, loads: Loads) -> Problem:
    block, bot = trial.running[0], trial.replay.seats[-1]
    at, random_games_end = block.at, next(iter(table.records.values())).finished > 0
    which = "A random game was" if random_games_end else "No random game finished. One was"
    if bot != "random":
        which = f"A game with `{bot}` was"
        at = inner(table.game).rules.tree.mapping("bots").key(bot).at if random_games_end else at
    advice = "" if table.game.bots or random_games_end else " If that takes skill, add a bot that has it."
    message = f"{which} still in `{block.name}` after {decisions:,} decisions, and no nearer its end."
    warning = at.diagnostic("never-ends", f"{message} Can it ever end?{advice}", "warning")

    def recurs(changed: Loads) -> list[Diagnostic]:
        game = changed.load(trial.replay.setup)
        replay = seated_alike(game, trial.replay)
        return (
            [warning] if replay and Trial(game, replay, Meters(inner(game))).play(Budget(1)).running else []
        )

    return Problem(noted(warning, trial, loads), recurs)
