"""A game in progress, as the library's own packages use it. `State` is the public face.

Seats are indexes here, and a spectator is the index after the last seat.
"""

from typing import Any

from playrules._errors import IllegalMove, SetupError, listing
from playrules._forgetting import forget_held_secrets
from playrules._ruleset import Ruleset
from playrules.engine.flow.machine import Machine, Watcher
from playrules.engine.flow.piece_ops import Table
from playrules.engine.flow.recorder import Recorder
from playrules.engine.knowledge import sampling
from playrules.engine.knowledge.history import History
from playrules.engine.knowledge.view import Viewer
from playrules.engine.moves.format import Speller
from playrules.engine.moves.legal import Menu
from playrules.engine.state.chance import Generator
from playrules.engine.state.core import Choice, Core, new_core
from playrules.engine.text.values import plain
from playrules.program.builtins import ZONE
from playrules.program.expressions import Apply
from playrules.program.model import Arrangement
from playrules.program.types import list_of

_NO_LUCK = Arrangement()


class Playthrough:
    def __init__(
        self,
        ruleset: Ruleset,
        seed: int,
        luck: Arrangement = _NO_LUCK,
        *,
        written_luck: dict[str, Any] | None = None,
        recording: bool = True,
        stops_at_chance: bool = False,
        watcher: Watcher | None = None,
    ) -> None:
        """Without `recording` it is quicker, but has no history and keeps no moves."""
        self.ruleset, self.program, self.watcher = ruleset, ruleset.program, watcher
        self.seed: int | None = seed
        self.written_luck, self._luck, self._stops_at_chance = written_luck, luck, stops_at_chance
        self._played: list[tuple[str, str]] = []
        # A core is never changed once it is here, so clones and moves can share it.
        self.core = new_core(self.program, seed)
        self._history = History(self.program, self.core) if recording else None
        # For each waiting seat, its menu and the texts of its moves.
        self.spellers: dict[int, Speller] = {}
        self._unfinished: Recorder | None = None
        machine = self._machine()
        machine.run()
        self._settle(machine)

    @property
    def history(self) -> History:
        assert self._history, "A playout keeps no history."
        return self._history

    @property
    def waiting(self) -> list[str]:
        return [self.program.seats[seat] for seat in self.core.waiting]

    @property
    def scores(self) -> list[int]:
        """Each seat's score, plus its team's."""
        program, cells, shared = self.program, self.core.cells, self.program.team_score
        return [
            cells[program.score.base + seat] + (cells[shared.base + (team or 0)] if shared else 0)
            for seat, team in enumerate(program.team_of)
        ]

    def played(self) -> list[tuple[str, str]]:
        """Each move so far, as its seat's name and its text."""
        return self._played.copy()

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

    def evaluate(self, expression: str) -> Any:
        function, closure = self.ruleset.expression(expression)
        core, type_ = self.core, function.body.type
        core.work = 0
        value = closure(core, [core.waiting[0] if core.waiting else core.turn, *[None] * (function.size - 1)])
        asks_where = isinstance(function.body, Apply) and function.body.operation is ZONE
        if type_.kind == "zone" and value is not None and not asks_where:
            type_, value = list_of(type_.element), core.zones[value]
        elif type_.kind == "list" and type_.element.kind == "zone" and value and None not in value:
            type_, value = list_of(list_of(type_.element.element)), [core.zones[zone] for zone in value]
        return plain(self.program, core, type_, value)

    def play(self, seat: int, choice: Choice) -> None:
        """Make a choice from that seat's menu. If a rule faults, nothing is changed."""
        machine, speller = self._machine(), self.spellers[seat]
        before, events = self.core, len(self._history.events) if self._history else 0
        machine.choose(seat, speller.menu.committed(choice))
        self._settle(machine)
        if self._history:
            self._history.note_move(before, seat, choice, events)
            self._played.append((self.program.seats[seat], speller.text(choice)))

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
        vars(twin).update(vars(self), _played=self._played.copy())
        vars(twin).update(_history=self._history and self._history.copy())
        return twin

    def rewound(self, moves: int) -> "Playthrough":
        assert self.seed is not None
        earlier = Playthrough(self.ruleset, self.seed, self._luck, written_luck=self.written_luck)
        for name, text in self._played[:moves]:
            speller = earlier.spellers[seat := self.program.seats.index(name)]
            earlier.play(seat, next(choice for choice in speller.menu if speller.text(choice) == text))
        earlier.watcher = self.watcher
        return earlier

    def sample(self, seat: int, seed: int) -> "Playthrough":
        """A game that this seat could not tell from the real one."""
        ruleset, history = self.ruleset, self.history
        core = sampling.sample(self.program, self.core, history.memory(seat), seat, seed)
        forget_held_secrets(ruleset.checked.holding(seat), ruleset.evaluator, core, history, seat, seed)
        return self.imagined(core, history.for_sample(core, seat))

    def imagined(self, core: Core, history: History | None) -> "Playthrough":
        """A game of the same rules that begins at this core, with nothing of this one's seed or moves."""
        twin = self.clone()
        vars(twin).update(_luck=_NO_LUCK, _played=[], _history=history)
        twin.seed = twin.written_luck = twin.watcher = None
        twin.core, twin.spellers = core, self._menus(core)
        return twin

    def _machine(self) -> Machine:
        recorder = None
        if self._history:
            recorder = self._unfinished.copy() if self._unfinished else Recorder(self.program)
        table = Table(self.program, self.core.copy(), self._luck, recorder, self._stops_at_chance)
        machine = Machine(self.ruleset.evaluator, table)
        machine.watcher = self.watcher
        return machine

    def _menus(self, core: Core) -> dict[int, Speller]:
        return {seat: Speller(Menu(self.ruleset.evaluator, core, seat)) for seat in core.waiting}

    def _settle(self, machine: Machine) -> None:
        """Take on the machine's state. Nothing is changed until all that can fail has been done."""
        core, recorder = machine.core, machine.table.recorder
        if core.chosen:
            self.spellers = {seat: self.spellers[seat] for seat in core.waiting}
        else:
            self.spellers = self._menus(core)
        self.core, self._unfinished = core, recorder if core.chance else None
        if self._history and recorder and not core.chance:
            self._history.events += recorder.events
