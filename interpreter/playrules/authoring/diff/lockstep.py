"""Plays two games with the same seed and the same moves, and finds where they part."""

from collections import deque
from collections.abc import Collection
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from playrules._errors import PlayError, SetupError, listing
from playrules._facade import inner
from playrules._game import Game
from playrules._playthrough import Playthrough
from playrules.authoring.diff.edits import common_start
from playrules.authoring.diff.facts import (
    Line,
    Offered,
    facts,
    move_words,
    news,
    offered,
    view_of,
    vocabulary,
)
from playrules.bots.policy import Policy
from playrules.engine.moves.legal import Stretch
from playrules.engine.state.core import Choice

_LEADING_LINES = 10
_LISTED_MOVES = 8
_MOVES_TO_A_VIEW = 8
_OPENING_WORK = 6
_MOVES_TO_A_UNIT = 10
_ITERATIONS_TO_A_UNIT = 500


class Effect(IntEnum):
    NONE = 0
    DISPLAY = 1
    BOT = 2
    PLAY = 3


class Parting(NamedTuple):
    effect: Effect
    moves: int  # made before it
    variant: list[str]
    other: list[str]
    before: tuple[str, ...] = ()
    viewer: str | None = None


class _Copy:
    """One of the two games."""

    def __init__(self, game: Game, seed: int, bot: str) -> None:
        self.fault = ""
        self.bot = Policy(inner(game), bot, seed) if bot == "random" or bot in game.bots else None
        try:
            self.play = Playthrough(inner(game), seed)
        except (PlayError, SetupError) as error:
            self._fail(error)

    def move(self, seat: int, choice: Choice) -> None:
        try:
            self.play.play(seat, choice)
        except (PlayError, SetupError) as error:
            self._fail(error)

    def choice(self, seat: int) -> Choice | None:
        try:
            return self.bot.choose(self.play, self.play.spellers[seat].menu) if self.bot else None
        except PlayError as error:
            self._fail(error)
            return None

    def _fail(self, error: PlayError | SetupError) -> None:
        self.fault = str(error.diagnostics[0] if isinstance(error, PlayError) else error)

    def waiting(self) -> str:
        names = self.play.waiting
        return f"{listing(names, 'and', most=16)} to move." if names else "The game is over."


class Lockstep:
    """The variant's bot chooses. `parting` is the first difference of the weightiest kind that there was.

    Views are slow, so unless `thorough` they are compared only now and then, and no log is kept.
    """

    def __init__(self, variant: Game, other: Game, seed: int, bot: str, *, thorough: bool = False) -> None:
        self._games = self._variant, self._other = _Copy(variant, seed, bot), _Copy(other, seed, bot)
        self._seats, self._bot, self._thorough = variant.seats, bot, thorough
        self._logs = [deque[str](maxlen=_LEADING_LINES) for _ in self._seats]
        self._offers: dict[int, list[Offered]] = {}
        self._mover, self._asked = 0, set[object]()
        self._is_told_alike = vocabulary(inner(variant).program) == vocabulary(inner(other).program)
        self.parting: Parting | None = None
        self.moves, self.work, self.is_over = 0, _OPENING_WORK, False
        if len(variant.seats) != len(other.seats):
            self._part(Effect.PLAY, *([f"{len(game.seats)} play."] for game in (variant, other)))
        else:
            self._look()

    def step(self) -> None:
        seat = self._mover = self._variant.play.core.waiting[0]
        choice, theirs = self._variant.choice(seat), self._bot != "random" and self._other.choice(seat)
        if choice and not self._other.fault:
            counterpart = self._counterpart(seat, choice)
            if theirs and theirs != counterpart:
                pairs = zip(self._games, (choice, theirs), strict=True)
                texts = (game.play.spellers[seat].text(each) for game, each in pairs)
                lines = ([f"As {self._seats[seat]}, the bot `{self._bot}` chooses: {text}"] for text in texts)
                self._part(Effect.BOT, *lines, viewer=seat)
            speller = self._variant.play.spellers[seat]
            self._variant.move(seat, choice)
            self._other.move(seat, counterpart)
            self.moves += 1
            if self._variant.fault or self._other.fault:
                self._logs[seat].append(f"{self._seats[seat]}: {speller.text(choice)}")
        self._look()

    def _counterpart(self, seat: int, choice: Choice) -> Choice:
        ours, theirs = self._offers[seat]
        for key, entry in ours.items():
            if isinstance(entry, Stretch):
                twin, number = theirs[key], choice.values[-1] if choice.values else None
                if isinstance(twin, Stretch) and entry.at(number or 0) == choice and number in entry.numbers:
                    return twin.at(number or 0)
            elif entry == choice and isinstance(twin := theirs[key], Choice):
                return twin
        raise AssertionError("A bot chooses from its menu.")

    def _look(self) -> None:
        if not (self._variant.fault or self._other.fault):
            try:
                self._compare()
            except PlayError as error:  # in a prompt
                self._blame_prompt(error)
        faults = [game.fault for game in self._games]
        if any(faults) and not all(faults):
            lines = ([f"The game stops at a fault: {fault}" if fault else "No fault."] for fault in faults)
            self._part(Effect.PLAY, *lines, viewer=self._mover)
        self.is_over = self.is_over or any(faults) or not self._variant.play.core.waiting

    def _blame_prompt(self, error: PlayError) -> None:
        for game in self._games:
            try:
                for seat in game.play.core.waiting:
                    view_of(game.play, seat)
            except PlayError:
                game.fault = str(error.diagnostics[0])

    def _compare(self) -> None:
        plays, asked = [game.play for game in self._games], self._moves()
        first = next(iter(plays[0].core.waiting), self._mover)
        is_edge = self._thorough or not self.moves or not plays[0].core.waiting
        is_due = is_edge or not self.moves % _MOVES_TO_A_VIEW or plays[0].core.question not in self._asked
        self._asked.update([plays[0].core.question] if plays[0].core.waiting else [])
        is_quiet = self._is_told_alike and plays[0].history.latest == plays[1].history.latest
        for seat in dict.fromkeys([self._mover, first, *range(len(self._seats))]):
            logs = [[] if is_quiet and not self._thorough else news(play, seat) for play in plays]
            told, sides = logs[0], asked if seat == first else [[], []]
            if logs[0] != logs[1]:
                same = common_start(*logs)
                told, sides = logs[0][:same], _apart(logs[0][same:], logs[1][same:], sides)
            # Once the log or the moves show that play differs, the table would only repeat it.
            if (is_edge or (is_due and seat == first) or any(sides)) and _effect(sides) is not Effect.PLAY:
                sides = [lines + more for lines, more in zip(sides, _views(plays, seat), strict=True)]
            self._logs[seat].extend(line.text for line in told)
            if any(sides):
                self._part(_effect(sides), *([line.text for line in lines] for lines in sides), viewer=seat)
            self._logs[seat].extend(line.text for line in logs[0][len(told) :])

    def _moves(self) -> list[list[Line]]:
        """What each game offers that the other does not."""
        plays = [game.play for game in self._games]
        sides: list[list[Line]] = [[], []]
        self.work += 1 + plays[0].core.work // _ITERATIONS_TO_A_UNIT
        if plays[0].core.waiting != plays[1].core.waiting:
            return [[Line(game.waiting(), True), *_first_offer(game.play)] for game in self._games]
        for seat in plays[0].core.waiting:
            pair = self._offers[seat] = [offered(play, seat) for play in plays]
            self.work += len(pair[0]) // _MOVES_TO_A_UNIT
            if pair[0].keys() != pair[1].keys():
                for lines, own, other in zip(sides, pair, pair[::-1], strict=True):
                    lines.append(_offer(self._seats[seat], own, other))
        return sides

    def _part(self, effect: Effect, *sides: list[str], viewer: int | None = None) -> None:
        if not self.parting or effect > self.parting.effect:
            before, name = ((), None) if viewer is None else (tuple(self._logs[viewer]), self._seats[viewer])
            self.parting = Parting(effect, self.moves, sides[0], sides[1], before, name)
        self.is_over = self.is_over or effect is Effect.PLAY


def _effect(sides: list[list[Line]]) -> Effect:
    ours, theirs = ([line.text for line in lines if line.is_play] for lines in sides)
    return Effect.PLAY if ours != theirs else Effect.DISPLAY


def _apart(ours: list[Line], theirs: list[Line], after: list[list[Line]]) -> list[list[Line]]:
    """Two logs without the lines that they end alike on, and then what else differs."""
    same = common_start(reversed(ours), reversed(theirs))
    return [log[: len(log) - same] + more for log, more in zip((ours, theirs), after, strict=True)]


def _views(plays: list[Playthrough], seat: int) -> list[list[Line]]:
    views = [view_of(play, seat) for play in plays]
    if views[0] == views[1]:
        return [[], []]
    pair = [facts(view) for view in views]
    sides = [
        [
            Line(line.text, line.is_play and key in other)
            for key, line in own.items()
            if other.get(key) != line
        ]
        for own, other in zip(pair, pair[::-1], strict=True)
    ]
    if not any(line.is_play for line in sides[0]):
        return sides
    return [[line for line in lines if line.is_play] for lines in sides]


def _first_offer(play: Playthrough) -> list[Line]:
    return [_offer(play.program.seats[seat], offered(play, seat), {}) for seat in play.core.waiting[:1]]


def _offer(seat: str, own: Offered, other: Offered) -> Line:
    """A long menu is told by what sets it apart."""
    extra = [key for key in own if key not in other]
    if len(own) <= _LISTED_MOVES or len(extra) == len(own):
        return Line(f"{seat} may: {_some(own)}", True)
    if extra:
        return Line(f"{seat} may also: {_some(extra)}", True)
    return Line(f"{seat} may not: {_some([key for key in other if key not in own])}", True)


def _some(moves: Collection[tuple[str, range | None]]) -> str:
    more = f", and {len(moves) - _LISTED_MOVES:,} more" * (len(moves) > _LISTED_MOVES)
    return ", ".join(move_words(*key) for key in islice(moves, _LISTED_MOVES)) + more
