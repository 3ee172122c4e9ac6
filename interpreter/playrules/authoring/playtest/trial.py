"""Plays one game in the interpreter, and shows it to nobody as a table would show it to a person."""

from collections import Counter, deque
from time import thread_time
from typing import NamedTuple

from playrules import _limits as limits
from playrules._errors import Diagnostic, PlayError
from playrules._facade import inner
from playrules._game import Game
from playrules._moves import Move, offers_of
from playrules._playthrough import Playthrough
from playrules.authoring.playtest.meters import Meters
from playrules.authoring.playtest.setups import Setup
from playrules.bots.policy import Policy
from playrules.engine.moves.format import Speller
from playrules.program.instructions import Block

Seats = tuple[str, ...]

# Work is counted and not timed, so that a check finds the same things on every machine.
# A unit is about a microsecond, by a fit over the bundled games.
_WORK_IN_A_SECOND = 1_000_000
_GAME_WORK, _DECISION_WORK, _MOVE_WORK, _RATING_WORK, _GUESS_WORK = 300, 25, 4, 12, 600
SLOWEST_MACHINE = 6  # Time is a backstop, for rules that are slow in some way that is not counted.
_MOVES_SHOWN = 6
_MOST_NOTES, _MOST_SPELT, _FULL_SHOWINGS = 6, 20, 2


class Budget:
    def __init__(self, seconds: float) -> None:
        self.work = self._whole = seconds * _WORK_IN_A_SECOND
        self._deadline = thread_time() + 1 + seconds * SLOWEST_MACHINE

    @property
    def seconds_spent(self) -> float:
        return (self._whole - self.work) / _WORK_IN_A_SECOND

    def __bool__(self) -> bool:
        return self.work > 0 and thread_time() < self._deadline


class Replay(NamedTuple):
    """All that it takes to play a game again."""

    setup: Setup
    seats: Seats
    seed: int


class Trial:
    """`faults` has what went wrong, and `is_showing` says whether that was in a prompt or a note.

    With `in_full`, it makes views, logs and the texts of moves as well.
    """

    def __init__(
        self, game: Game, replay: Replay, meters: Meters, *, in_full: bool = False, recording: bool = False
    ) -> None:
        self.replay, self.faults, self.is_showing = replay, list[Diagnostic](), False
        self._ruleset, self._meters, self._in_full = inner(game), meters, in_full
        self._recent: deque[Move] = deque(maxlen=_MOVES_SHOWN)
        self._shown = Counter[Block]()
        self._play: Playthrough | None = None
        self.seat(replay.seats)
        recording |= in_full or any(bot.needs_memory for bot in self._bots)
        meters.game = replay.seed
        try:
            self._play = Playthrough(self._ruleset, replay.seed, recording=recording, watcher=meters.watch)
        except PlayError as error:
            self.faults = error.diagnostics

    def seat(self, seats: Seats) -> None:
        bots = {name: Policy(self._ruleset, name, self.replay.seed) for name in seats}
        self._bots = [bots[name] for name in seats]

    @property
    def decisions(self) -> int:
        return self._play.core.decisions if self._play else 0

    @property
    def running(self) -> list[Block]:
        """Its phases and routines, the one with the most passes first. Empty if it has ended."""
        if self.faults or not self._play or self._play.core.outcome:
            return []
        core = self._play.core
        blocks = [frame.block for frame in core.frames[::-1] if frame.block.kind in ("phase", "routine")]
        passes = {block: core.cells[block.counter.base] or 0 for block in blocks if block.counter}
        return sorted(blocks or [core.frames[-1].block], key=lambda block: -passes.get(block, 0))

    @property
    def last_moves(self) -> list[str]:
        return [f"{move.seat} {move}" for move in self._recent]

    def play(self, budget: Budget, until: int = limits.DECISIONS + 1) -> "Trial":
        play, meters = self._play, self._meters
        try:
            while play and not self.faults and play.core.waiting and budget and self.decisions < until:
                speller = play.spellers[play.core.waiting[0]]
                menu, bot = speller.menu, self._bots[speller.menu.seat]
                meters.work += _DECISION_WORK + menu.core.work * 2 // 3 + _MOVE_WORK * len(menu.entries)
                self._show(play, speller)
                choice = bot.choose(play, menu)
                if bot.name != "random" and len(menu) > 1:
                    rating = len(menu) * (_RATING_WORK + menu.core.work)
                    meters.work += rating + _GUESS_WORK * bot.needs_memory
                self._recent.append(Move(speller, choice))
                play.play(menu.seat, choice)
                budget.work, meters.work = budget.work - meters.work, 0
            if play and self._in_full and not self.faults:
                self._tell(play)
        except PlayError as error:
            self.faults = error.diagnostics
        # Reaching a limit on work is slow.
        has_hit_a_limit = any(fault.code == "limit" for fault in self.faults)
        budget.work -= meters.work + _GAME_WORK + _WORK_IN_A_SECOND * has_hit_a_limit
        meters.work = 0
        return self

    def _show(self, play: Playthrough, speller: Speller) -> None:
        menu, core, owner = speller.menu, play.core, play.core.question.owner
        self.is_showing, core.work = True, 0
        menu.evaluator.text(owner.prompt, core, core.slots_for(owner, menu.seat))
        if any(action.note for action in core.question.actions):
            # Only a few at each decision, spread over the menu and starting at another place each time.
            stride = -(-len(menu) // _MOST_NOTES)
            for choice in map(menu.__getitem__, range(core.decisions % stride, len(menu), stride)):
                self._meters.work += _MOVE_WORK + core.work
                core.work = 0
                menu.evaluator.text(choice.action.note, core, menu.slots(choice))
        self._meters.work += core.work
        if self._in_full and self._shown[owner] < _FULL_SHOWINGS:
            self._shown[owner] += 1
            play.viewer(menu.seat).view()
            for move in (move for offer in offers_of(speller) for move in offer.moves[:_MOST_SPELT]):
                _ = move.label, move.parts, move.picks
        self.is_showing = False

    def _tell(self, play: Playthrough) -> None:
        self.is_showing = True  # If the game was cut short, a view has the next prompt.
        for seat in (0, len(play.program.seats)):
            play.viewer(seat).view()
            play.history.log(seat)
        self.is_showing = False
