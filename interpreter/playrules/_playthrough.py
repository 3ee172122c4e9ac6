"""A game in progress, as the library's own packages use it. `State` is the public face.

Seats are indexes here, and a spectator is the index after the last seat.
"""

from itertools import chain
from typing import Any, NamedTuple

from playrules._errors import IllegalMove, SetupError, listing
from playrules._limits import deep_calls
from playrules._ruleset import Ruleset
from playrules.engine.flow.machine import Machine, Watcher
from playrules.engine.flow.recorder import Recorder
from playrules.engine.knowledge.history import History
from playrules.engine.knowledge.redraw import Guess
from playrules.engine.knowledge.view import Viewer
from playrules.engine.moves.format import Speller
from playrules.engine.moves.legal import Menu
from playrules.engine.state.chance import Generator
from playrules.engine.state.core import Choice, Core, Frame, new_core
from playrules.engine.story.chronicle import Chronicle
from playrules.engine.story.display import Display, Worded
from playrules.engine.story.narrator import Narrator
from playrules.engine.story.reuse import still_true
from playrules.engine.text.values import plain
from playrules.program.builtins import CAME_FROM, ZONE
from playrules.program.expressions import Apply
from playrules.program.model import Arrangement
from playrules.program.types import list_of

_NO_LUCK = Arrangement()
_MOVES_TO_A_CHECKPOINT = 32


class World(NamedTuple):
    """Where a game begins that has no seed."""

    core: Core
    history: History | None


class Playthrough:
    def __init__(
        self,
        ruleset: Ruleset,
        start: int | World,
        luck: Arrangement = _NO_LUCK,
        *,
        written_luck: dict[str, Any] | None = None,
        recording: bool = True,
        stops_at_chance: bool = False,
        watcher: Watcher | None = None,
        narrating: bool = False,
    ) -> None:
        """Without `recording` it is quicker, but has no history and keeps no moves."""
        self.ruleset, self.program, self.start, self.watcher = ruleset, ruleset.program, start, watcher
        self.written_luck, self._luck, self._stops_at_chance = written_luck, luck, stops_at_chance
        self.moves = 0
        # This game a few moves ago, the moves since then, and their texts if they have been spelt.
        self.checkpoint: Playthrough | None = None
        self.recent: tuple[tuple[int, Choice], ...] = ()
        self._texts: tuple[tuple[str, str], ...] = ()
        # Spelling is slow, so it waits until somebody asks. Chance's answers are not kept to replay, though.
        self._spelling = stops_at_chance
        self._unfinished: Recorder | None = None
        self._worded: tuple[Core | None, Worded] = None, {}
        self._chronicle = Chronicle(ruleset.evaluator, ruleset.presentation) if narrating else None
        if isinstance(start, World):
            # A core is never changed once it is here, so clones and moves can share it.
            self.core, self._history = start
            self.spellers = self._menus(self.core)
            return
        self.core = new_core(self.program, start)
        self._history = History(self.program) if recording else None
        machine = self._machine()
        if machine.table.recorder:
            machine.table.recorder.laid_out(self.core, range(len(self.program.decks)))
        machine.run()
        self._settle(machine)

    @property
    def history(self) -> History:
        assert self._history, "A playout keeps no history."
        return self._history

    @property
    def chronicle(self) -> Chronicle:
        """Narrating is slow, so it waits until somebody asks. The game so far is then played again."""
        if self._stops_at_chance:
            raise SetupError("A game whose chance comes from outside has no story.")
        if self._chronicle is None:
            twin = Playthrough(self.ruleset, self.start, self._luck, narrating=True)
            for link in self._links():
                for seat, choice in link.recent:
                    twin.play(seat, choice)
            self._chronicle, self.checkpoint = twin.chronicle, twin.checkpoint
        return self._chronicle

    def _links(self) -> list["Playthrough"]:
        """Each checkpoint from the first, and then this game."""
        links = [self]
        while earlier := links[-1].checkpoint:
            links.append(earlier)
        return links[::-1]

    @property
    def waiting(self) -> list[str]:
        return [self.program.seats[seat] for seat in self.core.waiting]

    @deep_calls
    def played(self) -> list[tuple[str, str]]:
        """Each move so far, as its seat's name and its text."""
        return list(chain.from_iterable(link.recent_texts() for link in self._links()))

    def recent_texts(self) -> tuple[tuple[str, str], ...]:
        """Of the moves since the checkpoint, played again if need be. Later moves are spelt at once."""
        if len(self._texts) < len(self.recent):
            twin, texts = self.resumed(recording=False), []
            for seat, choice in self.recent:
                texts.append((self.program.seats[seat], twin.spellers[seat].text(choice)))
                twin.play(seat, choice)
            self._texts = tuple(texts)
        self._spelling = True
        return self._texts

    def seat(self, name: str) -> int:
        seats = self.program.seats
        if not isinstance(name, str) or name.upper() not in seats:
            raise SetupError(f"There is no seat `{name}`. The seats are {listing(seats, 'and', most=16)}.")
        return seats.index(name.upper())

    def onlooker(self, name: str | None) -> int:
        """The named seat, or a spectator."""
        return len(self.program.seats) if name is None else self.seat(name)

    def mover(self, name: str | None) -> int:
        """The named seat, or the first that is waiting, or -1."""
        return next(iter(self.core.waiting), -1) if name is None else self.seat(name)

    def speller(self, seat: int) -> Speller:
        """Raises IllegalMove unless the seat is asked."""
        if self.core.outcome:
            raise IllegalMove("The game is over.")
        if seat not in self.spellers:
            raise IllegalMove(f"The game is waiting for {listing(self.waiting, 'and', most=16) or 'chance'}.")
        return self.spellers[seat]

    def viewer(self, seat: int) -> Viewer:
        return Viewer(self.ruleset.evaluator, self.core, self.history.memory(seat), seat)

    def display(self, seat: int) -> Display:
        before, worded = self._worded
        if before is not self.core:
            kept = still_true(self.ruleset.evaluator, worded, before, self.core) if before else {}
            self._worded = self.core, kept
        return Display(self.ruleset.evaluator, self.ruleset.presentation, self.core, seat, self._worded[1])

    def evaluate(self, expression: str) -> Any:
        function, closure = self.ruleset.expression(expression)
        core, type_ = self.core, function.body.type
        core.work = 0
        value = closure(core, [core.waiting[0] if core.waiting else core.turn, *[None] * (function.size - 1)])
        asks_where = isinstance(function.body, Apply) and function.body.operation in (ZONE, CAME_FROM)
        if type_.kind == "zone" and value is not None and not asks_where:
            type_, value = list_of(type_.element), core.zones[value]
        elif type_.kind == "list" and type_.element.kind == "zone" and value and None not in value:
            type_, value = list_of(list_of(type_.element.element)), [core.zones[zone] for zone in value]
        return plain(self.program, core, type_, value)

    def play(self, seat: int, choice: Choice) -> None:
        """Make a choice from that seat's menu. If a rule faults, nothing is changed."""
        machine, speller = self._machine(), self.spellers[seat]
        before = self.clone() if self._history and not self.moves % _MOVES_TO_A_CHECKPOINT else None
        machine.choose(seat, speller.menu.committed(choice))
        self._settle(machine, (self.core, seat, choice))
        if before:
            before.spellers = {}  # Menus can be large, and are quick to list again.
            self.checkpoint, self.recent, self._texts = before, (), ()
        if self._history:
            self.moves += 1
            self.recent += ((seat, choice),)
            if self._spelling:
                self._texts += ((self.program.seats[seat], speller.text(choice)),)

    def answer_chance(self, number: int | None = None) -> None:
        """For a game that stops at chance. With no number, its own generator answers."""
        machine = self._machine()
        core = machine.core
        if number is None:
            generator = Generator(core.generator)
            number, core.generator = generator.below(core.chance), generator.words
        if not 0 <= number < core.chance:
            raise IllegalMove(f"Chance needs a number below {core.chance}, not {number}.")
        core.draws, core.chance = (*core.draws, number), 0
        machine.run()
        self._settle(machine)

    def clone(self) -> "Playthrough":
        twin = object.__new__(Playthrough)
        vars(twin).update(vars(self))
        return twin

    def rewound(self, moves: int) -> "Playthrough":
        """This game after that many moves, played again from the checkpoint before them."""
        later = self
        while later.checkpoint and later.checkpoint.moves > moves:
            later = later.checkpoint
        earlier = later.resumed(recording=True)
        for seat, choice in later.recent[: moves - earlier.moves]:
            earlier.play(seat, choice)
        earlier.watcher = self.watcher
        return earlier

    def resumed(self, *, recording: bool) -> "Playthrough":
        """A clone of the last checkpoint, with no watcher, in which to play the recent moves again."""
        twin: Playthrough = (self.checkpoint or self).clone()
        twin.spellers, twin.watcher = self._menus(twin.core), None
        if not recording:
            twin._history = twin._chronicle = None
        return twin

    def sample(self, seat: int, seed: int) -> "Playthrough":
        """A game that this seat could not tell from the real one."""
        ruleset, history = self.ruleset, self.history
        core = Guess(ruleset.evaluator, self.core, history.memory(seat), seat, seed).world
        return self.imagined(core, history.for_sample(core, seat))

    def imagined(self, core: Core, history: History | None) -> "Playthrough":
        """A game of the same rules that begins at this core, with nothing of this one's seed or moves."""
        return Playthrough(self.ruleset, World(core, history), stops_at_chance=self._stops_at_chance)

    def _machine(self) -> Machine:
        ruleset = self.ruleset
        machine = Machine(ruleset.evaluator, self.core.copy())
        machine.table.luck, machine.table.stops_at_chance = self._luck, self._stops_at_chance
        machine.watcher = self.watcher
        if self._chronicle and self._history:
            narrator = Narrator(ruleset.evaluator, ruleset.presentation, machine.core, self._history)
            machine.table.recorder, machine.watcher = narrator, _both(narrator.watch, self.watcher)
        elif self._history:
            machine.table.recorder = self._unfinished.copy() if self._unfinished else Recorder(self.program)
        return machine

    def _menus(self, core: Core) -> dict[int, Speller]:
        """For each waiting seat, its menu and the texts of its moves."""
        return {seat: Speller(Menu(self.ruleset.evaluator, core, seat)) for seat in core.waiting}

    def _settle(self, machine: Machine, move: tuple[Core, int, Choice] | None = None) -> None:
        """Take on the machine's state. Nothing is changed until all that can fail has been done."""
        core, recorder = machine.core, machine.table.recorder
        if core.chosen:
            self.spellers = {seat: self.spellers[seat] for seat in core.waiting}
        else:
            self.spellers = self._menus(core)
        self.core, self._unfinished = core, recorder if core.chance else None
        if self._history and recorder and not core.chance:
            self._history = self._history.after(recorder.events, move)
        if self._chronicle and isinstance(recorder, Narrator):
            self._chronicle = self._chronicle.after(recorder.passage)


def _both(first: Watcher, second: Watcher | None) -> Watcher:
    def watch(core: Core, frame: Frame) -> None:
        first(core, frame)
        if second:
            second(core, frame)

    return watch if second else first
