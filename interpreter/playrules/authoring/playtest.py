"""Plays seeded random games, to find dead ends, run-time errors and games that never end."""

import shlex
from collections import deque
from collections.abc import Iterator
from itertools import cycle, islice
from time import process_time

from playrules._errors import Diagnostic, PlayError
from playrules._facade import inner
from playrules._game import Game
from playrules._moves import Move
from playrules._playthrough import Playthrough
from playrules.authoring.setups import Setup
from playrules.bots.policy import Policy
from playrules.engine.state.core import Core

_USUAL_GAMES = 30
_USUAL_DECISIONS = 6_000
_DECISIONS_PER_GAME_ASKED_FOR = 1_000
_MOVES_PER_DECISION = 30  # Listing this many moves takes about as long as an ordinary decision.
_LONGEST_GAME = 10_000
_LONGEST_EXTREME_GAME = 200
# A backstop for rules whose every decision is slow. The counts above are what normally end a trial.
_SECONDS_PER_1000_DECISIONS = 2.5
_MOVES_SHOWN = 6


class Playtest:
    def __init__(self, path: str, setups: list[tuple[Setup, Game]], games: int | None) -> None:
        self._path, self._setups = path, setups
        self._games = max(_USUAL_GAMES, len(setups)) if games is None else games
        self._decisions = max(_USUAL_DECISIONS, (games or 0) * _DECISIONS_PER_GAME_ASKED_FOR)
        self._deadline = process_time() + self._decisions / 1000 * _SECONDS_PER_1000_DECISIONS
        self._finished = 0

    def findings(self) -> Iterator[Diagnostic]:
        """At most one for each place in the file."""
        places = set()
        for seed, (setup, game) in enumerate(islice(cycle(self._setups), self._games), 1):
            if self._decisions <= 0 or process_time() > self._deadline:
                return
            for found in self._play(setup, game, seed):
                if (place := (found.file, found.line, found.column, found.code)) not in places:
                    places.add(place)
                    yield found

    def _play(self, setup: Setup, game: Game, seed: int) -> Iterator[Diagnostic]:
        recent: deque[Move] = deque(maxlen=_MOVES_SHOWN)
        bot = Policy(inner(game), "random", seed)
        longest = _LONGEST_EXTREME_GAME if setup.extreme else _LONGEST_GAME
        try:
            play = Playthrough(inner(game), seed, recording=False)
            while play.core.waiting and play.core.decisions < longest and process_time() <= self._deadline:
                speller = play.spellers[play.core.waiting[0]]
                choice = bot.choose(play, speller.menu)
                recent.append(Move(speller, choice))
                self._decisions -= 1 + len(speller.menu.entries) // _MOVES_PER_DECISION
                play.play(speller.menu.seat, choice)
        except PlayError as error:
            self._decisions -= _LONGEST_EXTREME_GAME  # Reaching a limit on work is slow.
            yield from (found.noting(*self._notes(setup, seed, recent)) for found in error.diagnostics)
            return
        if play.core.outcome:
            self._finished += 1
        elif not setup.extreme and (play.core.decisions == longest or not self._finished):
            yield _unfinished(play.core, self._finished > 0).noting(*self._notes(setup, seed, recent))

    def _notes(self, setup: Setup, seed: int, recent: deque[Move]) -> list[str]:
        moves = [f"{move.seat} {move}" for move in recent]
        words = ["playrules", shlex.quote(self._path), setup.flags, f"--seed {seed} --seats random"]
        command = " ".join(filter(None, words))
        when = f"Last moves: {', '.join(moves)}" if moves else "It happens before the first move."
        return [when, f"To see it: {command}"]


def _unfinished(core: Core, others_finished: bool) -> Diagnostic:
    """Points at the running phase that has had the most passes."""
    blocks = [frame.block for frame in core.frames if frame.block.kind in ("phase", "routine")]
    stuck = max(reversed(blocks), key=lambda each: core.cells[each.counter.base] or 0 if each.counter else 0)
    which = "A random game was" if others_finished else "No random game finished. One was"
    message = f"{which} still in `{stuck.name}` after {core.decisions:,} decisions. Can it ever end?"
    return stuck.at.diagnostic("never-ends", message, "warning")
