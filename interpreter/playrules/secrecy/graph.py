"""Where control can go, within and between blocks. A set of positions is an int with a bit for each."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, reduce
from operator import and_

from playrules.program.expressions import Read, Variable, children
from playrules.program.instructions import Assign, Block, Effects, Instruction, Mark
from playrules.program.model import Program

Exit = tuple[Block | None, Mark]


def positions(bits: int) -> Iterator[int]:
    return (position for position in range(bits.bit_length()) if bits >> position & 1)


class Graph:
    def __init__(self, program: Program) -> None:
        self._watchers = [*program.on_enter.values(), *program.on_leave.values()]
        # What a block may do, itself or in those that it enters.
        self.ways_out: dict[Block, set[Exit]] = defaultdict(set)
        self.stored: dict[Block, set[int]] = defaultdict(set)
        self.asking: set[Block] = set()
        self.naming_turns: set[Block] = set()
        self.successors, self.region = cache(self._successors), cache(self._region)
        self.live = cache(self._live)
        self._after, self.leading_to = cache(self._post_dominators), cache(self._leading_to)
        self.writers: dict[Variable, list[tuple[Block, int, Instruction]]] = defaultdict(list)
        self.callers: dict[Block, list[tuple[Block, int]]] = defaultdict(list)
        for block in program.blocks:
            for position, effects in enumerate(block.effects):
                if effects.assigns:
                    self.writers[effects.assigns[0]].append((block, position, block.code[position]))
                for inner in self.entered(effects):
                    self.callers[inner].append((block, position))
        pending = set(program.blocks)
        while pending:
            block = pending.pop()
            before = self._traits(block)
            for effects in block.effects:
                self.ways_out[block].update(self.exits(block, effects))
                self.stored[block].update(self.stores(effects))
                if self.asks(effects):
                    self.asking.add(block)
                if self.names_next_turn(effects):
                    self.naming_turns.add(block)
            pending.update(caller for caller, _ in self.callers[block] if self._traits(block) != before)

    def builds_up(self, variable: Variable) -> bool:
        """Whether some step makes its new value from its old, as `+=` does."""
        values = [step.value for *_, step in self.writers[variable] if isinstance(step, Assign)]
        return any(isinstance(e, Read) and e.variable is variable for v in values for e in children(v))

    def _traits(self, block: Block) -> object:
        sizes = len(self.ways_out[block]), len(self.stored[block])
        return sizes, block in self.asking, block in self.naming_turns

    def entered(self, effects: Effects) -> list[Block]:
        if effects.asks:
            return [action.block for action in effects.asks.actions]
        fires = effects.transports and effects.transports.mover
        return [effects.calls.block] if effects.calls else self._watchers if fires else []

    def stores(self, effects: Effects) -> list[int]:
        """The slots that it may change, itself or through a block that shares them."""
        shared = [s for b in self.entered(effects) if b.outer for s in self.stored[b] if s <= b.shared]
        into = [effects.calls.into] if effects.calls and effects.calls.into else []
        return [*(slot for slot, _ in effects.stores), *shared, *into]

    def asks(self, effects: Effects) -> bool:
        return bool(effects.asks) or not self.asking.isdisjoint(self.entered(effects))

    def names_next_turn(self, effects: Effects) -> bool:
        return bool(effects.names_next_turn) or not self.naming_turns.isdisjoint(self.entered(effects))

    def turns_around(self, block: Block, effects: Effects) -> set[Block]:
        """The phases with turns that may be running when this step of the block is taken, or during it."""
        outer, inner = [block], list(self.entered(effects))
        for each in outer:
            outer += {caller for caller, _ in self.callers[each]}.difference(outer)
        for each in inner:
            inner += {callee for step in each.effects for callee in self.entered(step)}.difference(inner)
        return {each for each in outer + inner if each.turn_slot}

    def _unwinds(self, effects: Effects) -> list[Exit]:
        inner = [each for block in self.entered(effects) for each in self.ways_out[block]]
        return [effects.unwinds] if effects.unwinds else inner

    def exits(self, block: Block, effects: Effects) -> list[Exit]:
        """The ways in which it may leave this block for one further out."""
        return [(to, mark) for to, mark in self._unwinds(effects) if not _stops_at(block, to)]

    def _successors(self, block: Block) -> list[list[int]]:
        found = []
        for position, effects in enumerate(block.effects):
            marks = [mark if _stops_at(block, to) else "cleanup" for to, mark in self._unwinds(effects)]
            targets = [position + 1] * (not effects.always_jumps)
            targets += [] if effects.goes_to is None else [effects.goes_to]
            targets += sorted(max(position + 1, getattr(block, mark)) for mark in marks)
            found.append(list(dict.fromkeys(targets)))
        return found

    def _post_dominators(self, block: Block) -> list[int]:
        """For each position, those that every way on from it must pass, itself included."""
        after, before = [-1] * len(block.code), None
        while after != before:
            before = after.copy()
            for position, targets in reversed(list(enumerate(self.successors(block)))):
                common = reduce(and_, (after[target] for target in targets)) if targets else 0
                after[position] = 1 << position | common
        return after

    def _live(self, block: Block) -> list[int]:
        """For each position, a bit for each slot that may be read afterwards, before it is stored again."""
        used = [sum({1 << slot for e in each.reads if e for slot in e.slots}) for each in block.effects]
        stored = [sum(1 << slot for slot, _ in each.stores) for each in block.effects]
        always = (2 << block.shared) - 1 | (3 << block.turn_slot if block.turn_slot else 0)
        live, before = [always] * len(block.code), None
        while live != before:
            before = live.copy()
            for position, targets in reversed(list(enumerate(self.successors(block)))):
                for target in targets:
                    live[position] |= used[target] | live[target] & ~stored[target]
        return live

    def _region(self, block: Block, branch: int) -> int:
        """The positions from a branch up to where its ways meet again."""
        meeting, region, pending = self._after(block)[branch] & ~(1 << branch), 0, [branch]
        for position in pending:
            for target in self.successors(block)[position]:
                if not (meeting | region) >> target & 1:
                    region |= 1 << target
                    pending.append(target)
        return region

    def _leading_to(self, block: Block, goal: int, avoiding: int = -1) -> int:
        """The positions from which the goal can be reached forwards, leaving each loop at its end."""
        leading = 1 << goal
        for position in reversed(range(goal)):
            onwards = (max(target, position + 1) for target in self.successors(block)[position])
            leading |= (position != avoiding and any(leading >> target & 1 for target in onwards)) << position
        return leading


def _stops_at(block: Block, target: Block | None) -> bool:
    return target is block or (target is None and block.turn_slot is not None)
