"""Goes through a block's steps in an imagined world, moving nothing, to find likely values for its slots.

The world is as it is now, and not as it was when the steps ran, so the values may be ones that the seat could
rule out. They never depend on the real ones, provided that the world and the slots given hold no secret.
"""

from collections.abc import Collection, Container, Iterator
from contextlib import suppress

from playrules._errors import PlayError
from playrules.engine.expressions.closures import Slots
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.state.chance import Generator
from playrules.engine.state.core import Core
from playrules.engine.text.values import map_pieces
from playrules.program import instructions as ops
from playrules.program.expressions import Expr
from playrules.program.types import CARD, DIE, Type, Value, blank
from playrules.program.visibility import sees
from playrules.secrecy.dataflow import exact_slot
from playrules.secrecy.graph import Graph

_MOST_STEPS, _MOST_LAPS, _DEEPEST = 5_000, 64, 6


class Rehearsal:
    """`heard` has the seat and name of each action that has been chosen so far."""

    def __init__(
        self,
        evaluator: Evaluator,
        graph: Graph,
        world: Core,
        seat: int,
        heard: Collection[tuple[int, str]],
        luck: Generator,
    ) -> None:
        self._evaluator, self._program, self._graph = evaluator, evaluator.program, graph
        self._world, self._seat, self._heard, self._luck = world, seat, heard, luck
        self._steps = self._depth = 0
        self._leaving = False

    def value(self, expr: Expr, slots: Slots, otherwise: Value = None) -> Value:
        with suppress(PlayError):
            return self._evaluator.closure(expr)(self._world, slots.copy())
        return otherwise

    def made_up(self, type_: Type) -> Value:
        """For when nothing better can be worked out."""
        if type_.kind in ("tuple", "record"):
            return tuple(map(self.made_up, type_.parts))
        if type_ in (CARD, DIE):
            return self._luck.one_of(self._pieces(type_) or [None])
        if type_.kind == "zone":
            return next(
                (i for i, zone in enumerate(self._program.zones) if zone.piece == type_.element), None
            )
        return 0 if self._program.domain(type_) else blank(type_)

    def _pieces(self, type_: Type) -> range:
        cards = self._program.card_count
        return range(cards) if type_ == CARD else range(cards, len(self._world.where))

    def is_in_sight(self, piece: int) -> bool:
        return sees(self._program, self._world, self._seat, piece)

    def reshaped(self, type_: Type, shape: Value, likely: list[int], *, keep_seen: bool = False) -> Value:
        """`shape` with other pieces in it: first the likely ones, then any that are out of sight."""
        for kind in (piece for piece in (CARD, DIE) if type_.mentions(piece.kind)):
            others = sorted(self._luck.shuffled(self._pieces(kind)), key=self.is_in_sight)
            usable = [
                p for p in likely if p in self._pieces(kind) and not (keep_seen and self.is_in_sight(p))
            ]
            pool = iter(dict.fromkeys([*usable, *others]))

            def change(piece: int, pool: Iterator[int] = pool, spare: list[int] = others) -> int:
                return piece if keep_seen and self.is_in_sight(piece) else next(pool, spare[0])

            shape = map_pieces(type_, shape, (kind.kind,), change)
        return shape

    def enter(
        self, step: ops.Effects, caller: Slots, block: ops.Block, slots: Slots, free: Container[int]
    ) -> None:
        """Fill the free slots of a block that this instruction enters."""
        given = {slot: caller[slot] for slot in range(1, 1 + block.shared) if block.outer}
        if step.calls:
            passed = enumerate((step.calls.player, *step.calls.inputs))
            given |= {slot: self.value(expr, caller, slots[slot]) for slot, expr in passed}
        elif step.transports and step.transports.to:
            given[1] = tuple(self._arrivals(step.transports.to, caller))
        for slot, value in given.items():
            if slot in free and (slot or value is not None):
                slots[slot] = value
        self.pick(block, slots, free)

    def pick(self, block: ops.Block, slots: Slots, free: Container[int]) -> None:
        for pick in block.action.picks if block.action else ():
            if pick.slot in free and (choices := self.value(pick.choices, slots)):
                slots[pick.slot] = self._luck.one_of(choices)

    def _arrivals(self, to: Expr, slots: Slots) -> list[int]:
        zone = self.value(to, slots) if to.type.kind == "zone" else None
        return [] if zone is None else list(reversed(self._world.zones[zone]))

    def follow_pieces(
        self, block: ops.Block, effects: ops.Effects, slots: Slots, free: Container[int]
    ) -> None:
        """Pieces that a step has moved are likeliest to be where it put them."""
        move = effects.transports
        if move and move.to and (slot := exact_slot(move.pieces)) is not None and slot in free:
            type_ = block.slots[slot].type
            if (there := self._arrivals(move.to, slots)) and not type_.mentions("combo"):
                slots[slot] = self.reshaped(type_, slots[slot], there)

    def run(self, block: ops.Block, slots: Slots, free: Collection[int], goal: int | None = None) -> int:
        """Change the free slots on the way to the goal or the end. Says how many tests went against it."""
        way = -1 if goal is None else self._graph.leading_to(block, goal)
        loops = [(p, step) for p, step in enumerate(block.code) if isinstance(step, ops.Advance)]
        running = {step for p, step in loops if goal is not None and p < goal < step.target}
        free = {
            *free,
            *(
                s.slot
                for _, each in loops
                if each not in running
                for s in (each.items, each.counter, each.item)
            ),
        }
        position = misfits = laps = 0
        self._leaving = False
        while position not in (goal, len(block.code)) and self._steps < _MOST_STEPS:
            step, effects, wanted = block.code[position], block.effects[position], position + 1
            self._steps += 1
            if isinstance(step, ops.Advance) and step in running:
                misfits += self._resume_loop(step, slots, free)
            elif self._jumps(block, step, effects, slots, free):
                wanted = effects.goes_to or 0
            if goal is None and (self._leaving or effects.unwinds):
                self._leaving = bool(block.outer and block.kind != "phase")
                break
            if wanted <= position and (
                block.pass_end <= position < block.ended or (laps := laps + 1) > _MOST_LAPS
            ):
                wanted = position + 1
            if not way >> wanted & 1:
                onwards = (max(target, position + 1) for target in self._graph.successors(block)[position])
                wanted, misfits = next((p for p in onwards if way >> p & 1), goal or 0), misfits + 1
            position = wanted
        return misfits

    def _resume_loop(self, step: ops.Advance, slots: Slots, free: Container[int]) -> bool:
        """For a loop that the goal is inside. Says whether its list fails to fit."""
        items, counter, item = slots[step.items.slot] or (), step.counter.slot, step.item.slot
        if counter in free:
            slots[counter] = 1 + self._luck.below(len(items) or 1)
        if items and item in free:
            slots[item] = items[min(slots[counter], len(items)) - 1]
        return items[slots[counter] - 1 : slots[counter]] != (slots[item],)

    def _jumps(
        self,
        block: ops.Block,
        step: ops.Instruction,
        effects: ops.Effects,
        slots: Slots,
        free: Collection[int],
    ) -> bool:
        """Do as much of an instruction as changes the free slots, and say whether it jumps."""
        match step:
            case ops.Jump():
                return not (step.unless and self.value(step.unless, slots))
            case ops.Store() if step.slot in free:
                slots[step.slot] = self.value(step.value, slots, slots[step.slot])
            case ops.Advance():
                items, done = slots[step.items.slot] or (), slots[step.counter.slot] or 0
                if done >= len(items):
                    return True
                slots[step.item.slot], slots[step.counter.slot] = items[done], done + 1
        self.follow_pieces(block, effects, slots, free)
        changed = [slot for slot in self._graph.stores(effects) if slot in free]
        if changed and (effects.calls or effects.asks) and self._depth < _DEEPEST:
            self._run_inner(effects, slots, changed)
        return False

    def _run_inner(self, effects: ops.Effects, slots: Slots, changed: list[int]) -> None:
        blocks, seat = self._graph.entered(effects), slots[0]
        if effects.asks:
            seat = self._luck.one_of(self.value(effects.asks.seats, slots) or [None])
            if not (blocks := [block for block in blocks if (seat, block.name) in self._heard]):
                return
        block = self._luck.one_of(blocks)
        inner, everything = self.fresh_slots(block, seat), range(len(block.slots))
        self.enter(effects, slots, block, inner, everything)
        self._depth += 1
        self.run(block, inner, everything)
        self._depth -= 1
        for slot in changed:
            slots[slot] = inner[slot if block.outer else block.result_slot or 0]

    def fresh_slots(self, block: ops.Block, seat: int) -> Slots:
        slots: Slots = [seat, *[None] * (len(block.slots) - 1)]
        for slot in block.lasting_slots[1:]:
            slots[slot] = self.made_up(block.slots[slot].type)
        return slots
