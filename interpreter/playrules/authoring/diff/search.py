"""Looks through seeds for the game that best shows how two sides differ under one set-up."""

import os
from typing import NamedTuple

from playrules._errors import RuleError, SetupError
from playrules._game import Game
from playrules._limits import SEED_BITS
from playrules.authoring.diff.lockstep import Effect, Lockstep, Parting
from playrules.authoring.diff.sides import Side
from playrules.authoring.diff.sieve import sift, steps_in
from playrules.authoring.playtest.setups import Setup

LONGEST_GAME = 5_000
_SIFTED_GAMES = 20_000
_SIFTED_DECISIONS = 2_000_000
_MOST_STEPS_TO_COMPILE = 2_000
_MOST_BOTS = 4
_MOST_SECONDS = 15
_SHORT_ENOUGH = 1


class Example(NamedTuple):
    parting: Parting
    seed: int
    bot: str

    @property
    def rank(self) -> tuple[int, int]:
        return self.parting.effect, -self.parting.moves


class Effort(NamedTuple):
    """Work is counted, so that a run repeats. The deadline is for a file whose every move is slow."""

    seed: int
    games: int | None
    deadline: float

    @classmethod
    def from_now(cls, seed: int, games: int | None) -> "Effort":
        return cls(seed, games, _seconds_used() + _MOST_SECONDS)

    @property
    def is_spent(self) -> bool:
        return self.games is None and _seconds_used() > self.deadline


def _seconds_used() -> float:
    """Of the processor, the compiler's included."""
    return sum(os.times()[:4])


class DifferenceSearch:
    def __init__(self, variant: Side, other: Side, setup: Setup, effort: Effort, bot: str = "") -> None:
        """`bot` is tried first."""
        self.setup, self._effort = setup, effort
        self.best: Example | None = None
        self.watched = self.sifted = self.unfinished = self._begun = 0
        self.bots: list[str] = []
        self._pair: tuple[Game, Game] | None = None
        loaded = variant.game(setup), other.game(setup)
        if isinstance(loaded[0], Game) and isinstance(loaded[1], Game):
            self._pair, own = (loaded[0], loaded[1]), sorted(loaded[0].bots, key=lambda name: name != bot)
            self.bots = [*own[:_MOST_BOTS], "random"]
        elif any(isinstance(each, Game) for each in loaded):
            ours, theirs = map(_refusal, loaded)
            self.best = Example(Parting(Effect.PLAY, 0, ours, theirs), effort.seed, "random")

    @property
    def effect(self) -> Effect:
        return self.best.parting.effect if self.best else Effect.NONE

    @property
    def games(self) -> int:
        return self.watched + self.sifted

    @property
    def _is_done(self) -> bool:
        return not self._pair or self.effect is Effect.PLAY or self._effort.is_spent

    @property
    def _has_enough(self) -> bool:
        return self._effort.games is not None and self.games >= self._effort.games

    def watch(self, work: int) -> None:
        """Plays games move by move, with each bot in turn, until play differs or the work is done."""
        share = max(work // max(len(self.bots), 1), 1)
        while work > 0 and not self._is_done and not self._has_enough:
            work -= self.follow(*self._next(), share)

    def sift(self) -> None:
        games, bots = self._effort.games, self.bots
        if not self._pair or (games is None and steps_in(self._pair[0]) > _MOST_STEPS_TO_COMPILE):
            return
        for number, bot in enumerate(bots):
            count = ((games or _SIFTED_GAMES) - self.games) // (len(bots) - number)
            if self._is_done or count < 1:
                continue
            decisions = None if games else _SIFTED_DECISIONS // len(bots)
            if found := sift(self._pair, bot, self._effort.seed, count, LONGEST_GAME, decisions):
                self.sifted, self.unfinished = self.sifted + found.alike, self.unfinished + found.unfinished
                # These games are known to differ, so they get time of their own.
                extra = Effort.from_now(self._effort.seed, games)
                for seed in found.seeds:
                    if self.effect is not Effect.PLAY:
                        self.follow(seed, bot, effort=extra)
        # With no compiler, or where a new order of moves makes every random game another.
        while games and self.games < games and not self._is_done:
            self.follow(*self._next())

    def shorten(self, work: int) -> None:
        """Looks for a game in which play differs sooner, and then for the very first sign of it there."""
        while self._pair and self.best and self.best.parting.moves > _SHORT_ENOUGH and work > 0:
            if self.effect is not Effect.PLAY or self._has_enough or self._effort.is_spent:
                break
            work -= self.follow(*self._next(), self.best.parting.moves - 1)
        if self._pair and (best := self.best):
            game = Lockstep(*self._pair, best.seed, best.bot, thorough=True)
            while not game.is_over and game.moves <= best.parting.moves:
                game.step()
            self.best = best._replace(parting=game.parting or best.parting)

    def follow(self, seed: int, bot: str, most: int = LONGEST_GAME, effort: Effort | None = None) -> int:
        """Plays one game, and returns the work that it took."""
        if not self._pair or bot not in self.bots:
            return 0
        game, effort = Lockstep(*self._pair, seed, bot), effort or self._effort
        while not game.is_over and game.moves < min(most, LONGEST_GAME) and not effort.is_spent:
            game.step()
        self.watched, self.unfinished = self.watched + 1, self.unfinished + (not game.is_over)
        if game.parting and (not self.best or Example(game.parting, seed, bot).rank > self.best.rank):
            self.best = Example(game.parting, seed, bot)
        return game.work

    def _next(self) -> tuple[int, str]:
        passes, place = divmod(self._begun, len(self.bots))
        self._begun += 1
        return (self._effort.seed + passes) % 2**SEED_BITS, self.bots[place]


def _refusal(loaded: Game | RuleError) -> list[str]:
    if isinstance(loaded, Game):
        return ["The game can be set up so."]
    return [str(loaded if isinstance(loaded, SetupError) else loaded.diagnostics[0])]
