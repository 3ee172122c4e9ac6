"""Goes through a block's steps in an imagined world, moving nothing, to find likely values for its slots.

The world is as it is now, and not as it was when the steps ran, so the values may be ones that the seat could
rule out. They never depend on the real ones, provided that the world and the frames given hold no secret.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import cycle, islice

from playrules._errors import PlayError
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.knowledge.memory import Memory
from playrules.engine.knowledge.sampling import exchange, sample, unknown_cards, unknown_dice
from playrules.engine.state.chance import Generator, derive, seeded
from playrules.engine.state.core import Core, Frame
from playrules.engine.text.values import map_pieces, pieces_in
from playrules.program import instructions as ops
from playrules.program.expressions import Expr
from playrules.program.types import CARD, DIE, Type, Value, blank
from playrules.program.visibility import sees
from playrules.secrecy.dataflow import exact_slot

_MOST_STEPS, _MOST_LAPS, _DEEPEST = 5_000, 64, 6

Free = Collection[int]  # the slots that may be changed


class Rehearsal:
    def __init__(self, evaluator: Evaluator, core: Core, memory: Memory, seat: int, seed: int) -> None:
        self.evaluator, self.program, self.graph = evaluator, evaluator.program, evaluator.secrets.flow.graph
        self.memory, self.seat, self.luck = memory, seat, Generator(seeded(derive(seed, 2)))
        dice = unknown_dice(self.program, core, memory, seat)
        lost = [die for die in dice if core.where[die] in memory.jumbled]
        by_place = sorted(lost, key=lambda die: (core.where[die], core.zones[core.where[die]].index(die)))
        if swaps := dict(zip(by_place, self.luck.shuffled(lost), strict=True)):
            real, core = core, core.copy()
            exchange(self.program, real, core, swaps)
        self.world = sample(self.program, core, memory, seat, seed)
        self._dealt_from, self.lost_dice = core, lost
        self._steps = self._depth = 0
        self._leaving = False

    @cached_property
    def unplaced(self) -> set[int]:
        """The pieces that were dealt again. Most samples hold no piece in a name, and never ask."""
        cards, _ = unknown_cards(self.program, self._dealt_from, self.memory.copy(), self.seat)
        return set(self.lost_dice).union(*cards.values())

    def value(self, expr: Expr, frame: Frame, otherwise: Value = None) -> Value:
        with suppress(PlayError):
            return self.evaluator.closure(expr)(self.world, frame.slots.copy())
        return otherwise

    def likely(self, expr: Expr, frame: Frame, otherwise: Value = None) -> Value:
        """Where it comes to nothing, it may have read a zone that has been emptied since."""
        if (value := self.value(expr, frame)) in (None, ()):
            with suppress(PlayError):
                return self.evaluator.closure(expr)(self._refilled, frame.slots.copy())
        return otherwise if value is None else value

    @cached_property
    def _refilled(self) -> Core:
        world, cards = self.world.copy(), self.luck.shuffled(self._pieces(CARD))
        spare = cycle(sorted(cards, key=self.in_sight))
        for index, size in enumerate(self.memory.largest):
            for card in () if world.zones[index] else islice(spare, size):
                world.zones[index], world.where[card] = (*world.zones[index], card), index
        return replace(world, cells=self.world.cells)

    def made_up(self, type_: Type) -> Value:
        """For when nothing better can be worked out."""
        if type_.kind in ("tuple", "record"):
            return tuple(map(self.made_up, type_.parts))
        if type_ in (CARD, DIE):
            return self.luck.one_of(self._pieces(type_) or [None])
        if type_.kind == "zone":
            return next((i for i, zone in enumerate(self.program.zones) if zone.piece == type_.element), None)
        return 0 if self.program.domain(type_) else blank(type_)

    def made_up_frame(self, block: ops.Block, seat: int) -> Frame:
        return Frame(block, [seat, *(self.made_up(slot.type) for slot in block.slots[1:])])

    def called_frame(self, block: ops.Block, seat: int, depth: int = 0) -> Frame:
        """One with such inputs as some caller might give it."""
        frame = self.made_up_frame(block, seat)
        if block.shared and depth < _DEEPEST and self.graph.callers[block]:
            outer, position = self.luck.one_of(self.graph.callers[block])
            caller = self.called_frame(outer, seat, depth + 1)
            self.run(caller, range(1, len(outer.slots)), position)
            self.enter(outer.effects[position], caller, frame, range(1, len(block.slots)))
        return frame

    def _pieces(self, type_: Type) -> range:
        cards = self.program.card_count
        return range(cards) if type_ == CARD else range(cards, len(self.world.where))

    def in_sight(self, piece: int) -> bool:
        return sees(self.program, self.world, self.seat, piece)

    def reshaped(self, type_: Type, shape: Value, likely: list[int], *, keep_seen: bool = False) -> Value:
        """`shape` with other pieces in it: first the likely ones, then any that are out of sight."""
        likely = [piece for piece in likely if not (keep_seen and self.in_sight(piece))]
        for kind in (piece for piece in (CARD, DIE) if type_.mentions(piece.kind)):
            others = sorted(self.luck.shuffled(self._pieces(kind)), key=self.in_sight)
            pool = iter(dict.fromkeys([*(piece for piece in likely if piece in others), *others]))

            def change(piece: int, pool: Iterator[int] = pool, spare: list[int] = others) -> int:
                return piece if keep_seen and self.in_sight(piece) else next(pool, spare[0])

            shape = map_pieces(type_, shape, (kind.kind,), change)
        return shape

    def rebuilt(self, type_: Type, shape: Value, likely: Value = None, *, keep_seen: bool = False) -> Value:
        """A combo's kind and rank go with its cards, so it has no shape to keep."""
        if type_.mentions("combo"):
            return likely or self.made_up(type_)
        return self.reshaped(type_, shape, pieces_in(type_, likely), keep_seen=keep_seen)

    def enter(self, step: ops.Effects, caller: Frame, frame: Frame, free: Free) -> None:
        """Fill the free slots of a frame with what this instruction of the caller's would give it."""
        given = {slot: caller.slots[slot] for slot in range(1, 1 + frame.block.shared) if frame.block.outer}
        if step.calls:
            passed = enumerate((step.calls.player, *step.calls.inputs))
            given |= {slot: self.likely(expr, caller, frame.slots[slot]) for slot, expr in passed}
        elif step.transports:
            given[1] = tuple(self._arrivals(step.transports, caller))
        for slot, value in given.items():
            if slot in free and (slot or value is not None):
                frame.slots[slot] = value

    def _arrivals(self, move: ops.Transport, frame: Frame) -> list[int]:
        zone = self.value(move.to, frame) if move.to and move.to.type.kind == "zone" else None
        return [] if zone is None else list(reversed(self.world.zones[zone]))

    def follow_pieces(self, step: ops.Effects, frame: Frame, free: Free) -> None:
        """Pieces that a step has moved are likeliest to be where it put them."""
        if step.transports and (slot := exact_slot(step.transports.pieces)) is not None and slot in free:
            type_, there = frame.block.slots[slot].type, self._arrivals(step.transports, frame)
            if there and not type_.mentions("combo"):
                frame.slots[slot] = self.reshaped(type_, frame.slots[slot], there)

    def run(self, frame: Frame, free: Free, goal: int | None = None) -> int:
        """Change the free slots on the way to the goal or the end. Says how many tests went against it."""
        block, position, misfits, laps, self._leaving = frame.block, 0, 0, 0, False
        for pick in block.action.picks if block.action else ():
            if pick.slot in free and (choices := self.value(pick.choices, frame)):
                frame.slots[pick.slot] = self.luck.one_of(choices)
        way = -1 if goal is None else self.graph.leading_to(block, goal)
        loops = {step: p for p, step in enumerate(block.code) if isinstance(step, ops.Advance)}
        running = {step for step, top in loops.items() if top < (goal or 0) < step.target}
        others = loops.keys() - running
        free = {*free, *(each.slot for step in others for each in (step.items, step.counter, step.item))}
        while position not in (goal, len(block.code)) and self._steps < _MOST_STEPS:
            step, effects, wanted = block.code[position], block.effects[position], position + 1
            self._steps += 1
            if isinstance(step, ops.Advance) and step in running:
                misfits += self._resume_loop(step, frame.slots, free)
            elif self._jumps(step, effects, frame, free):
                wanted = effects.goes_to or 0
            if goal is None and (self._leaving or effects.unwinds):
                self._leaving = block.kind == "action"
                break
            laps += wanted <= position
            if wanted <= position and (laps > _MOST_LAPS or block.pass_end <= position < block.ended):
                wanted = position + 1
            if not way >> wanted & 1:
                onwards = (max(target, position + 1) for target in self.graph.successors(block)[position])
                wanted, misfits = next((p for p in onwards if way >> p & 1), goal or 0), misfits + 1
            position = wanted
        return misfits

    def _resume_loop(self, step: ops.Advance, slots: list[Value], free: Free) -> bool:
        """For a loop that the goal is inside. Says whether its list fails to fit."""
        items, counter, item = slots[step.items.slot] or (), step.counter.slot, step.item.slot
        if counter in free:
            slots[counter] = 1 + self.luck.below(len(items) or 1)
        if items and item in free:
            slots[item] = items[min(slots[counter], len(items)) - 1]
        return items[slots[counter] - 1 : slots[counter]] != (slots[item],)

    def _jumps(self, step: ops.Instruction, effects: ops.Effects, frame: Frame, free: Free) -> bool:
        """Do as much of an instruction as changes the free slots, and say whether it jumps."""
        match step:
            case ops.Jump():
                return not (step.unless and self.value(step.unless, frame))
            case ops.Store() if step.slot in free:
                frame.slots[step.slot] = self.likely(step.value, frame, frame.slots[step.slot])
            case ops.Advance():
                items, done = frame.slots[step.items.slot] or (), frame.slots[step.counter.slot] or 0
                if done >= len(items):
                    return True
                frame.slots[step.item.slot], frame.slots[step.counter.slot] = items[done], done + 1
        self.follow_pieces(effects, frame, free)
        changed = [slot for slot in self.graph.stores(effects) if slot in free]
        if changed and (effects.calls or effects.asks) and self._depth < _DEEPEST:
            self._run_inner(effects, frame, changed)
        return False

    def _run_inner(self, effects: ops.Effects, frame: Frame, changed: list[int]) -> None:
        blocks, seat = self.graph.entered(effects), frame.slots[0]
        if effects.asks:
            seat = self.luck.one_of(self.value(effects.asks.seats, frame) or [None])
            if not (blocks := [block for block in blocks if (seat, block.name) in self.memory.choices]):
                return
        inner = self.made_up_frame(block := self.luck.one_of(blocks), seat)
        self.enter(effects, frame, inner, everything := range(len(block.slots)))
        self._depth += 1
        self.run(inner, everything)
        self._depth -= 1
        for slot in changed:
            frame.slots[slot] = inner.slots[slot if block.outer else block.result_slot or 0]
