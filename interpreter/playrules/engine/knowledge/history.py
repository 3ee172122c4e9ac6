"""The events of a game, and each seat's observations, log and memory, worked out when first wanted."""

from typing import Any, NamedTuple

from playrules.engine.flow.recorder import Recorder
from playrules.engine.knowledge.memory import Memory
from playrules.engine.state.core import Choice, Core
from playrules.engine.state.events import Event, observed
from playrules.engine.text.log import story
from playrules.program.model import Program


class Disclosure(NamedTuple):
    """A public move that the rules say gives something away, kept so that a bot can work out what."""

    core: Core  # before it
    seat: int
    choice: Choice
    events: int  # how many came of it
    readings: dict[int, Any]  # each seat's bot's conclusions, kept for next time


class _Witness(NamedTuple):
    """One seat's account of the first `upto` events. Clones share it, so it is replaced, never changed."""

    upto: int
    observations: tuple[Event, ...]
    memory: Memory
    disclosures: tuple[tuple[int, Disclosure], ...] = ()  # each with the place of its first observation


class History:
    def __init__(self, program: Program, core: Core) -> None:
        """Starts with each seat knowing only what it can see of this state."""
        self._program = program
        recorder = Recorder(program)
        recorder.laid_out(core, range(len(program.decks)))
        self.events = recorder.events
        self._witnesses: dict[int, _Witness] = {}
        self._disclosures: tuple[tuple[int, Disclosure], ...] = ()
        # By seat: how many of its observations have been put into words, and the lines.
        self._logs: dict[int, tuple[int, tuple[str, ...]]] = {}

    def copy(self) -> "History":
        twin = object.__new__(History)
        twin._program, twin.events, twin._witnesses = (
            self._program,
            self.events.copy(),
            self._witnesses.copy(),
        )
        twin._disclosures, twin._logs = self._disclosures, self._logs.copy()
        return twin

    def note_move(self, core: Core, seat: int, choice: Choice, start: int) -> None:
        """Of a move made in that core, whose events begin at `start`."""
        action, events = choice.action, len(self.events) - start
        if (
            action.block.discloses
            and events
            and len(core.asked) == 1
            and not (action.secret or action.picks_pieces)
        ):
            self._disclosures += ((start, Disclosure(core, seat, choice, events, {})),)

    def for_sample(self, core: Core, seat: int) -> "History":
        """The history of an imagined world: this seat's past, and nobody else's."""
        imagined = History(self._program, core)
        imagined._witnesses[seat] = self._witness(seat)._replace(upto=len(imagined.events))
        return imagined

    def observations(self, seat: int) -> tuple[Event, ...]:
        return self._witness(seat).observations

    def log(self, seat: int) -> list[str]:
        observations, (told, lines) = self.observations(seat), self._logs.get(seat, (0, ()))
        lines += tuple(story(self._program, observations[told:]))
        self._logs[seat] = len(observations), lines
        return list(lines)

    def memory(self, seat: int) -> Memory:
        return self._witness(seat).memory

    def disclosures(self, seat: int) -> tuple[tuple[int, Disclosure], ...]:
        return self._witness(seat).disclosures

    def _witness(self, seat: int) -> _Witness:
        program = self._program
        known = self._witnesses.get(seat) or _Witness(0, (), Memory(program))
        if known.upto < len(self.events):
            news = tuple(observed(program, event, seat) for event in self.events[known.upto :])
            memory = known.memory.copy()
            for observation in news:
                memory.take(observation)
            shift = len(known.observations) - known.upto
            told = tuple((start + shift, move) for start, move in self._disclosures if start >= known.upto)
            known = _Witness(
                len(self.events),
                known.observations + news,
                memory,
                known.disclosures + told,
            )
            self._witnesses[seat] = known
        return known
