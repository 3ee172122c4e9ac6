"""What a table shows beside a seat's view, as plain data: titles, captions, and how to offer each action."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from playrules._errors import Diagnostic, PlayError
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.state.core import Core, Frame
from playrules.engine.story.wording import Line, as_it_lies, lines_of, text_of
from playrules.engine.text.values import label_of
from playrules.program import expressions as ir
from playrules.program import instructions as ops
from playrules.program.presentation import Presentation
from playrules.program.types import Value
from playrules.program.visibility import sees

Data = dict[str, Any]
Worded = dict[tuple[object, ...], list[Line]]

_TITLE = ("title",)


def said(
    evaluator: Evaluator,
    core: Core,
    wording: ops.Block,
    slots: list[Value],
    seat: int,
    secret: frozenset[int] = frozenset(),
) -> list[str]:
    """A wording's lines for one seat, of the table as it lies. Raises PlayError."""
    lines = lines_of(evaluator, core, wording, slots, partial(as_it_lies, evaluator.program), secret)
    return [text_of(evaluator.program, line, seat) for line in lines]


def captioned(
    evaluator: Evaluator, core: Core, place: str, seat: int
) -> Iterator[tuple[str, str, list[Value]]]:
    """Where one entry of `captions` shows to this seat, and on what slots. A zone must be all in sight."""
    program = evaluator.program
    if zones := program.zones_of.get(place):
        any_turned = any(core.facing)
        for index in zones:
            zone, pieces = program.zones[index], core.zones[index]
            is_open = not zone.viewers or (zone.viewers >> seat & 1 and not any_turned)
            if pieces and (is_open or all(sees(program, core, seat, piece) for piece in pieces)):
                yield "zones", zone.name, [core.turn if zone.player is None else zone.player, index]
    elif place == "player":
        yield from (("players", name, [index]) for index, name in enumerate(program.seats))
    else:
        yield "game", "", [core.turn]


class Display:
    def __init__(
        self,
        evaluator: Evaluator,
        presentation: Presentation,
        core: Core,
        seat: int,
        worded: Worded | None = None,
    ) -> None:
        """`worded` may be shared by the displays of one core, since a line is the same for every seat."""
        self._worded = {} if worded is None else worded
        self._evaluator, self._program, self._shown = evaluator, evaluator.program, presentation
        self._core, self._seat = core, seat
        self.faults: list[Diagnostic] = []  # for `check`

    def data(self) -> Data:
        core = self._core
        captions: Data = {"game": {}, "players": {}, "zones": {}}
        for place, wording in self._shown.captions.items():
            for kind, name, slots in captioned(self._evaluator, core, place, self._seat):
                if lines := self._said(wording, slots):
                    captions[kind][name] = lines
        captions["game"] = captions["game"].get("", [])
        question = core.question if core.waiting and self._seat in core.asked else None
        actions = question.actions if question else ()
        return {
            "title": [text_of(self._program, line, self._seat) for line in self._title()],
            "captions": captions,
            "actions": {each.name: self._action(each) for each in actions if not _is_turned_off(each)},
            "focus": self._zones(question.owner) if question else [],
        }

    def _said(self, wording: ops.Block, slots: list[Value]) -> list[str]:
        lines = self._lines(wording, slots)
        return [text_of(self._program, line, self._seat) for line in lines] if lines else []

    def _lines(self, wording: ops.Block, slots: list[Value]) -> list[Line]:
        if (lines := self._worded.get(key := (wording, *slots))) is None:
            try:
                lines = list(
                    lines_of(self._evaluator, self._core, wording, slots, partial(as_it_lies, self._program))
                )
            except PlayError as error:
                lines, self.faults = [], self.faults + error.diagnostics
            self._worded[key] = lines
        return lines

    def _title(self) -> list[Line]:
        if (lines := self._worded.get(_TITLE)) is None:
            frames = [] if self._core.outcome else self._core.frames
            lines = self._worded[_TITLE] = [line for frame in frames for line in self._titles(frame)]
        return lines

    def _traits_of(self, block: ops.Block) -> "_Traits":
        known: dict[ops.Block, _Traits] = self._evaluator.derived.setdefault(_Traits, {})
        return known.get(block) or known.setdefault(block, _traits(block))

    def _titles(self, frame: Frame) -> list[Line]:
        block = frame.block
        if block in self._shown.titles and block.kind != "action":
            return self._lines(self._shown.titles[block], frame.slots)
        if block.kind != "phase":
            return []
        number = (
            self._core.cells[block.counter.base] if block.counter and self._traits_of(block).is_round else ""
        )
        label = label_of(self._program, block.name)
        return [[f"{label[:1].upper()}{label[1:]} {number}".strip()]]

    def _action(self, action: ops.Action) -> Data:
        block = action.block
        titled = self._shown.titles.get(block)
        titles = self._said(titled, self._core.slots_for(block, self._seat)) if titled else []
        return {
            "label": titles[0] if titles else label_of(self._program, action.name),
            "confirm": block in self._shown.confirm,
            "rolls": self._traits_of(block).rolls,
            "zones": self._zones(block),
        }

    def _zones(self, block: ops.Block) -> list[str]:
        found = []
        for zone in self._traits_of(block).zones:
            with suppress(PlayError):
                found.append(
                    self._evaluator.closure(zone)(self._core, self._core.slots_for(block, self._seat))
                )
        return [self._program.zones[zone].name for zone in found if zone is not None]


class _Traits(NamedTuple):
    is_round: bool  # its number is worth showing, as a turn's is not
    rolls: bool  # the dice that it picks
    zones: list[ir.Expr]


def _traits(block: ops.Block) -> _Traits:
    if not (action := block.action):
        holds_phases = any(isinstance(step, ops.Call) and step.block.kind == "phase" for step in block.code)
        is_round = block.turn_slot is None and (
            holds_phases or any(each.transports for each in block.effects)
        )
        # A prompt has told the seat its zones already.
        named = [each for each in ir.expressions_in(block.prompt) if each.type.kind == "zone"]
        return _Traits(is_round, False, list(filter(_is_fixed, named)))
    rolled = {step.dice.slots for step in block.code if isinstance(step, ops.Roll)}
    rolls = any(pick.type.kind == "list" and frozenset([pick.slot]) in rolled for pick in action.picks)
    # Only a first step is sure to be taken, and so to be what the move is about.
    first = None if action.picks else block.effects[block.pass_start].transports
    ends = [ir.within(each) for each in (first.pieces, first.to) if each] if first else []
    zones = filter(None, (next((each for each in end if each.type.kind == "zone"), None) for end in ends))
    return _Traits(
        False, rolls, [zone for zone in zones if _is_fixed(zone) and zone.slots <= {ir.PLAYER_SLOT}]
    )


def _is_turned_off(action: ops.Action) -> bool:
    return isinstance(action.when, ir.Const) and not action.when.value


def _is_fixed(zone: ir.Expr) -> bool:
    """A zone that is worked out from the cards could be a secret."""
    return all(isinstance(each, ir.Const | ir.Local | ir.Attribute) for each in ir.within(zone))
