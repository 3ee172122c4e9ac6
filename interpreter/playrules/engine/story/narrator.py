"""Follows the machine from one decision to the next, and notes what a story needs beside the events."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from playrules._errors import Diagnostic, PlayError
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.flow.recorder import Recorder
from playrules.engine.knowledge.history import History
from playrules.engine.state import events
from playrules.engine.state.core import Core, Frame
from playrules.engine.state.events import Event, Glimpse
from playrules.engine.story.wording import (
    Line,
    Mention,
    Private,
    as_it_lies,
    joined,
    lines_of,
    secret_slots,
    words_for,
)
from playrules.engine.text.grammar import PREPOSITIONS, third_person
from playrules.engine.text.values import label_of
from playrules.program import instructions as ops
from playrules.program.presentation import Hush, Presentation

_NEVER_TOLD = (events.Chose, events.Shuffled, events.LaidOut)


class Sentence(NamedTuple):
    line: Line
    mover: int | None = None  # if it tells of a move. With no words, the next line about that seat does
    is_bare: bool = False  # the engine's own words for a move with no picks


class Pause(NamedTuple):
    core: Core
    history: History  # as it was before the passage
    worded: dict[Any, list[Line]]  # for its displays to share


class Passage(NamedTuple):
    """What happened between two decisions. Each note comes after that many of the events."""

    events: Sequence[Event]
    notes: list[tuple[int, Sentence | Pause]]
    untold: set[int]  # the places of events that are left out
    rollers: dict[int, int]  # by the place of each roll that was made in a turn, whose turn it was
    faults: list[Diagnostic]
    retold: dict[int, Any]  # for whoever puts it into words


class Narrator(Recorder):
    """A wording is told when its block's frame crosses `pass_start` or `pass_end`, by whatever jump."""

    def __init__(
        self, evaluator: Evaluator, presentation: Presentation, core: Core, history: History
    ) -> None:
        super().__init__(evaluator.program)
        self._evaluator, self._shown, self._history = evaluator, presentation, history
        self.passage = Passage(self.events, [], set(), {}, [], {})
        self._last_pc = {id(frame): frame.pc - 1 for frame in core.frames}
        self._step: ops.Instruction | None = None
        self._depth = self._judged = 0
        self._mentions: dict[int, list[Mention]] = {}
        self._seen_moving: dict[int, int] = {}

    def glimpse(self, core: Core, piece: int, also: int = 0) -> Glimpse:
        glimpse = super().glimpse(core, piece, also)
        self._seen_moving[piece] = glimpse.seen
        for mention in self._mentions.pop(piece, ()):
            mention.seen |= glimpse.seen
        return glimpse

    def lose_track(self, pieces: Iterable[int]) -> None:
        super().lose_track(lost := list(pieces))
        for piece in lost:
            self._mentions.pop(piece, None)
            self._seen_moving.pop(piece, None)

    def _mention(self, core: Core, piece: int) -> Mention:
        mention = as_it_lies(self.program, core, piece)
        mention.seen |= self._seen_moving.get(piece, 0)
        self._mentions.setdefault(piece, []).append(mention)
        return mention

    def watch(self, core: Core, frame: Frame) -> None:
        """Before each instruction."""
        if self._judged < len(self.events):
            self._judge(core)
        block, pc = frame.block, frame.pc
        is_new = not pc and type(self._step) is not ops.Jump  # A loop may go back to the very start.
        self._step, self._depth = block.code[pc], len(core.frames)
        if block not in self._shown.cued and block.kind != "action":
            return
        last, self._last_pc[id(frame)] = -1 if is_new else self._last_pc.get(id(frame), -1), pc
        if begins := last < pc == block.pass_start:
            self._begin(core, frame)
        if (begins or block.pass_start <= last < block.pass_end) and pc >= block.pass_end:
            self._end(core, frame)

    def _judge(self, core: Core) -> None:
        """Whether the last instruction's events are told. A move is told by its sentence instead."""
        hush = self._hush(core.frames[: self._depth])
        is_heard = hush == Hush.NONE or (hush == Hush.QUIET and type(self._step) is ops.Say)
        for place in range(self._judged, len(self.events)):
            event = self.events[place]
            is_unremarked = isinstance(event, events.Sighted) and not event.verb
            if not is_heard or is_unremarked or isinstance(event, _NEVER_TOLD):
                self.passage.untold.add(place)
            elif isinstance(event, events.Rolled) and _is_in_a_turn(core):
                self.passage.rollers[place] = core.turn
        self._judged = len(self.events)

    def _hush(self, frames: list[Frame]) -> Hush:
        hush = Hush.NONE
        for frame in reversed(frames if self._shown.hush else ()):
            hush = max(hush, self._shown.hush.get(frame.block, Hush.NONE))
            if frame.block.kind == "action":
                break
        return hush

    def _begin(self, core: Core, frame: Frame) -> None:
        block, action = frame.block, frame.block.action
        if block in self._shown.story:
            mover = frame.slots[0] if action else None
            if not self._tell(self._shown.story[block], core, frame, mover) and action:
                self._note(Sentence([], mover))
        # Whether a pass was forced is a secret, so none is told.
        elif action and block not in self._shown.hush and not (action.automatic and not action.picks):
            self._note(Sentence(self._plain_words(action, core, frame), frame.slots[0], not action.picks))

    def _end(self, core: Core, frame: Frame) -> None:
        wording = self._shown.results.get(frame.block)
        is_worth_a_look = self._tell(wording, core, frame, None) if wording else True
        if is_worth_a_look and frame.block in self._shown.pause:
            self._note(Pause(core.copy(), self._history, {}))

    def _tell(self, wording: ops.Block, core: Core, frame: Frame, mover: int | None) -> bool:
        secret, before = secret_slots(frame.block), len(self.passage.notes)
        try:
            for line in lines_of(self._evaluator, core, wording, frame.slots, self._mention, secret):
                self._note(Sentence(line, mover))
        except PlayError as error:
            self.passage.faults.extend(error.diagnostics)
        return len(self.passage.notes) > before

    def _note(self, note: Sentence | Pause) -> None:
        self.passage.notes.append((len(self.events), note))

    def _plain_words(self, action: ops.Action, core: Core, frame: Frame) -> Line:
        """`P1 plays 7H`, `P1 moves 7H to tableau 2`, or `P1 asks P2 (rank 7)`."""
        program, seat = self.program, frame.slots[0]
        label = label_of(program, action.name)
        label = label[:1].lower() + label[1:] if action.name in program.labels else label
        verb = third_person(label)
        line: Line = [f"{program.seats[seat]} {verb or f'chooses {label}'}"]
        made = [pick for pick in action.picks if action.secret or frame.slots[pick.slot] not in (None, ())]
        for pick in made:
            words = words_for(program, core, pick.type, frame.slots[pick.slot], self._mention)
            part: Line = [Private(seat, words)] if action.secret else [*words]
            if pick.name in PREPOSITIONS:
                line += [f" {pick.name} ", *part]
            elif pick is made[0]:
                line += [" " if verb else ": ", *part]
            elif pick.type.kind == "zone":
                line += [" to ", *part]
            else:
                line += [f" ({label_of(program, pick.name)} ", *part, ")"]
        return joined([*line, "."])


def _is_in_a_turn(core: Core) -> bool:
    return any(frame.block.turn_slot is not None for frame in core.frames)
