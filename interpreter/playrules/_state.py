"""A game in progress."""

import copy
from typing import TYPE_CHECKING, Any

from playrules._errors import IllegalMove, SetupError, listing
from playrules._forgetting import forget_held_secrets
from playrules._moves import Move, NumberRange, Offer
from playrules._view import View
from playrules.engine.flow.machine import Machine, Watcher
from playrules.engine.flow.piece_ops import Table
from playrules.engine.flow.recorder import Recorder
from playrules.engine.knowledge import sampling
from playrules.engine.knowledge.event_data import event_data
from playrules.engine.knowledge.history import History
from playrules.engine.knowledge.view import Viewer
from playrules.engine.moves.format import Speller
from playrules.engine.moves.legal import Menu, Stretch
from playrules.engine.moves.parse import read_move
from playrules.engine.state.chance import Generator, checked_seed
from playrules.engine.state.core import Choice, Core, new_core
from playrules.engine.text.values import plain
from playrules.program.expressions import Apply
from playrules.program.model import Arrangement
from playrules.program.types import list_of

if TYPE_CHECKING:
    from playrules._game import Game


class State:
    """Make one with `Game.start`. Where a method takes `seat=None`, it means `to_move`."""

    def __init__(
        self,
        game: "Game",
        seed: int,
        luck: Arrangement,
        *,
        written_luck: dict[str, Any] | None = None,
        recording: bool = True,
        stops_at_chance: bool = False,
        watcher: Watcher | None = None,
    ) -> None:
        self._game, self._program = game, game._program
        self._seed: int | None = seed
        self._luck, self._written_luck, self._stops_at_chance = luck, written_luck, stops_at_chance
        self._watcher = watcher
        self._played: list[tuple[str, str]] = []
        # A core is never changed once it is here, so clones and moves can share it.
        self._core = new_core(self._program, seed)
        self._history = History(self._program, self._core) if recording else None
        self._spellers: dict[int, Speller] = {}
        self._unfinished: Recorder | None = None
        machine = self._machine()
        machine.run()
        self._settle(machine)

    @property
    def game(self) -> "Game":
        return self._game

    @property
    def seed(self) -> int | None:
        """It reveals every card, so show it to no player before the end. A sample has none."""
        return self._seed

    @property
    def played(self) -> list[tuple[str, str]]:
        """Each move so far, as its seat and its full text, secret picks included."""
        return self._played.copy()

    @property
    def over(self) -> bool:
        return self._core.outcome is not None

    @property
    def waiting(self) -> list[str]:
        """Everyone who has yet to choose."""
        return [self._program.seats[seat] for seat in self._core.waiting]

    @property
    def to_move(self) -> str | None:
        return self._program.seats[self._core.waiting[0]] if self._core.waiting else None

    @property
    def winners(self) -> list[str]:
        return (
            [self._program.seats[seat] for seat in self._core.outcome.winners] if self._core.outcome else []
        )

    @property
    def ending(self) -> str | None:
        """The name of the entry of `win` that ended the game."""
        return self._program.endings[self._core.outcome.ending].name if self._core.outcome else None

    @property
    def scores(self) -> dict[str, int]:
        """Each player's score, plus their team's."""
        program, cells = self._program, self._core.cells
        shared = [
            cells[program.team_score.base + (team or 0)] if program.team_score else 0
            for team in program.team_of
        ]
        return {
            name: cells[program.score.base + seat] + shared[seat] for seat, name in enumerate(program.seats)
        }

    @property
    def payoffs(self) -> dict[str, int]:
        """All 0 until the game is over."""
        outcome = self._core.outcome
        return {
            name: outcome.payoffs[seat] if outcome else 0 for seat, name in enumerate(self._program.seats)
        }

    def legal_moves(self, seat: str | None = None) -> list[Move]:
        """Empty for a seat that is not being asked."""
        speller = self._spellers.get(self._seat_or_mover(seat))
        return [Move(speller, choice) for choice in speller.menu] if speller else []

    def offers(self, seat: str | None = None) -> list[Offer]:
        """The legal moves by action, for showing to a person."""
        offers: dict[str, Offer] = {}
        if speller := self._spellers.get(self._seat_or_mover(seat)):
            for entry in speller.menu.entries:
                action = entry.action
                if action.name not in offers:
                    offers[action.name] = Offer(
                        action.name, action.block.about, [p.name for p in action.picks], [], []
                    )
                if isinstance(entry, Stretch):
                    offers[action.name].ranges.append(
                        NumberRange(speller.text(entry), entry.numbers[0], entry.numbers[-1])
                    )
                else:
                    offers[action.name].moves.append(Move(speller, entry))
        return list(offers.values())

    def read_move(self, text: str, seat: str | None = None) -> Move:
        """The legal move that some typed text means. Raises IllegalMove."""
        speller = self._speller(self._seat_or_mover(seat))
        return Move(speller, read_move(speller, text))

    def apply(self, move: Move | str, seat: str | None = None) -> None:
        """Play a move. If it raises IllegalMove or PlayError, the state is as it was."""
        if not isinstance(move, Move | str):
            raise IllegalMove(f"A move is a Move or its text, not {type(move).__name__}.")
        if isinstance(move, str) or self._spellers.get(move._speller.menu.seat) is not move._speller or seat:
            move = self.read_move(str(move), seat or (move.seat if isinstance(move, Move) else None))
        self._play(move._speller, move._choice)

    def view(self, seat: str | None) -> View:
        """With None, a spectator's."""
        index = self._viewer(seat)
        return View._of(Viewer(self._game._evaluator, self._core, self._recorded().memory(index), index))

    def log(self, seat: str | None) -> list[str]:
        """The story so far as that seat saw it. With None, as a spectator did."""
        return self._recorded().log(self._viewer(seat))

    def events(self, seat: str | None, start: int = 0) -> list[dict[str, Any]]:
        """What that seat has seen happen, as plain data, leaving out the first `start` events."""
        seen = self._recorded().observations(self._viewer(seat))
        places = range(len(seen))[max(start, 0) :]
        return [event_data(self._program, seen[at - 1] if at else None, seen[at]) for at in places]

    def evaluate(self, expression: str) -> Any:
        """Any expression, seeing everything, as plain data. `player` is whoever is to move."""
        function, closure = self._game._expression(expression)
        core, type_ = self._core, function.body.type
        core.work = 0
        value = closure(core, [core.waiting[0] if core.waiting else core.turn, *[None] * (function.size - 1)])
        asks_where = isinstance(function.body, Apply) and function.body.operation == ".zone"
        if type_.kind == "zone" and value is not None and not asks_where:
            type_, value = list_of(type_.element), core.zones[value]
        elif type_.kind == "list" and type_.element.kind == "zone" and value and None not in value:
            type_, value = list_of(list_of(type_.element.element)), [core.zones[zone] for zone in value]
        return plain(self._program, core, type_, value)

    def clone(self) -> "State":
        twin = copy.copy(self)
        twin._played, twin._history = self._played.copy(), self._history and self._history.copy()
        return twin

    def rewound(self, moves: int) -> "State":
        """A new state: this game as it stood after that many moves."""
        if self._seed is None or not 0 <= moves <= len(self._played):
            raise SetupError(f"This game cannot be rewound to move {moves}.")
        earlier = State(self._game, self._seed, self._luck, written_luck=self._written_luck)
        for seat, text in self._played[:moves]:
            earlier.apply(text, seat)
        earlier._watcher = self._watcher
        return earlier

    def __deepcopy__(self, _: object) -> "State":
        return self.clone()

    def sample(self, seat: str, seed: int | None = None) -> "State":
        """A state that this seat could not tell from the real one, with all that is hidden dealt afresh."""
        index, history = self._seat(seat), self._recorded()
        twin = copy.copy(self)
        twin._seed, twin._luck, twin._written_luck, twin._played = None, Arrangement(), None, []
        game, seed = self._game, checked_seed(seed)
        twin._core = sampling.sample(self._program, self._core, history.memory(index), index, seed)
        forget_held_secrets(game._checked.holding(index), game._evaluator, twin._core, history, index, seed)
        twin._watcher = None
        twin._history = history.for_sample(twin._core, index)
        twin._spellers = twin._menus(twin._core)
        return twin

    def _seat(self, name: str) -> int:
        seats = self._program.seats
        if not isinstance(name, str) or name.upper() not in seats:
            raise SetupError(f"There is no seat `{name}`. The seats are {listing(seats, 'and', most=16)}.")
        return seats.index(name.upper())

    def _viewer(self, name: str | None) -> int:
        return len(self._program.seats) if name is None else self._seat(name)

    def _seat_or_mover(self, name: str | None) -> int:
        return next(iter(self._core.waiting), -1) if name is None else self._seat(name)

    def _speller(self, seat: int) -> Speller:
        if self.over:
            raise IllegalMove("The game is over.")
        if seat not in self._spellers:
            raise IllegalMove(f"The game is waiting for {listing(self.waiting, 'and', most=16) or 'chance'}.")
        return self._spellers[seat]

    def _recorded(self) -> History:
        assert self._history, "A playout keeps no history."
        return self._history

    def _machine(self) -> Machine:
        recorder = None
        if self._history:
            recorder = self._unfinished.copy() if self._unfinished else Recorder(self._program)
        table = Table(self._program, self._core.copy(), self._luck, recorder, self._stops_at_chance)
        machine = Machine(self._game._evaluator, table)
        machine.watcher = self._watcher
        return machine

    def _menus(self, core: Core) -> dict[int, Speller]:
        return {seat: Speller(Menu(self._game._evaluator, core, seat)) for seat in core.waiting}

    def _settle(self, machine: Machine) -> None:
        """Take on the machine's state. Nothing is changed until all that can fail has been done."""
        core, recorder = machine.core, machine.table.recorder
        if core.chosen:
            self._spellers = {seat: self._spellers[seat] for seat in core.waiting}
        else:
            self._spellers = self._menus(core)
        self._core, self._unfinished = core, recorder if core.chance else None
        if self._history and recorder and not core.chance:
            self._history.events += recorder.events

    def _play(self, speller: Speller, choice: Choice) -> None:
        machine, seat = self._machine(), speller.menu.seat
        before, events = self._core, len(self._history.events) if self._history else 0
        machine.choose(seat, speller.menu.committed(choice))
        self._settle(machine)
        if self._history:
            self._history.note_move(before, seat, choice, events)
            self._played.append((self._program.seats[seat], speller.text(choice)))

    def _answer_chance(self, number: int | None = None) -> None:
        """For a state that stops at chance. With no number, its own generator answers."""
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
