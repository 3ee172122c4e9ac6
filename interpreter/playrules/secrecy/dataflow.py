"""Follows secrets through the instructions of a game.

The invariant: take two games that a seat cannot tell apart, at the same instruction. A slot whose fact has no
hidden bit holds the same value in both. So a sample may keep that slot, and must redraw every other.

It is an ordinary forward analysis. Each position has a fact for each slot (see `facts`), facts join where
ways meet, and loops run to a fixed point. A block is analysed for each set of facts that it is entered with.

    let n = top(P2.hand).number      n is SECRET, as it looks at a card that P1 has not seen
    let m = 0
    if P1.score > 5: say {n}         n is public on this way alone, so it is SECRET again where they meet
    if n > 7: set m = 1              a secret branch: all that its ways store is SECRET where they meet
    run seek(n, m)                   `seek` is analysed with two secret inputs

A slot stops being secret only when a step tells or shows exactly that slot. Three things are taken as known
because the rules say so: a variable that the seat is among the viewers of, which way the branches go in a
block that `discloses`, and which blocks are running when somebody is asked.
"""

from collections import Counter
from dataclasses import dataclass, field
from operator import or_
from typing import NamedTuple

from playrules.program import expressions as ir
from playrules.program.expressions import Expr
from playrules.program.instructions import Action, Block, Effects, Facing, Transport
from playrules.program.model import Program
from playrules.secrecy.facts import ANY_ZONE, ANYTHING, HIDDEN, LOST, PUBLIC, SECRET, UNPLACED, UNSEEN, Fact
from playrules.secrecy.finder import FactFinder, Facts, Habits, joined, zones_in
from playrules.secrecy.graph import Graph, positions

# Past this many, a block is entered with every slot secret, so that no file can make the analysis explode.
_MOST_ENTRIES = 200

Entry = tuple[Block, tuple[Fact, ...]]


class Known(NamedTuple):
    facts: tuple[Fact, ...]
    branches: int = 0  # the positions of the secret branches whose ways have yet to meet
    mixed: bool = False  # the seat may have lost track of some piece since the block began

    def join(self, other: "Known") -> "Known":
        facts = tuple(map(or_, self.facts, other.facts))
        return Known(facts, self.branches | other.branches, self.mixed or other.mixed)


@dataclass
class Solution:
    block: Block
    leaving: Known
    leaves_secretly: bool = False  # a secret decides whether it ends a block further out
    before: dict[int, Known] = field(default_factory=dict)
    callers: dict[Entry, None] = field(default_factory=dict)


def exact_slot(expr: Expr) -> int | None:
    """The slot that is all of this value, or all of its pieces."""
    match expr:
        case ir.Local(slot=slot) | ir.Pack(items=(ir.Local(slot=slot),)):
            return slot
        case ir.Part(subject=ir.Local(slot=slot) as whole):
            holding = [position for position, part in enumerate(whole.type.parts) if part.holds_pieces]
            holding = holding[:1] if whole.type.kind == "combo" else holding
            return slot if holding == [expr.position] else None
    return None


class Dataflow:
    def __init__(self, program: Program, graph: Graph, habits: Habits, seat: int | None) -> None:
        self.finder, self.graph = FactFinder(program, habits, seat), graph
        self.solutions: dict[Entry, Solution] = {}
        self._entries: Counter[Block] = Counter()
        self._pending: dict[Entry, None] = {}
        self._refilled = zones_in(tuple(i for i, z in enumerate(program.zones) if z.refill_from is not None))
        self._watched: list[tuple[Block, Fact]] = []
        for name, block in (*program.on_enter.items(), *program.on_leave.items()):
            family = tuple(index for index, zone in enumerate(program.zones) if zone.family == name)
            self._watched.append((block, PUBLIC | zones_in(family)))

    def solve(self, block: Block, given: Facts = ()) -> Solution:
        wanted = self._solution((block, padded(block, given)))
        while self._pending:
            entry, _ = self._pending.popitem()
            solution = self.solutions[entry]
            before = solution.leaving, solution.leaves_secretly
            self._analyse(entry, solution)
            if (solution.leaving, solution.leaves_secretly) != before:
                self._pending |= solution.callers
        return wanted

    def _solution(self, entry: Entry) -> Solution:
        block = entry[0]
        if entry not in self.solutions and self._entries[block] >= _MOST_ENTRIES:
            entry = block, (ANYTHING,) * len(block.slots)
        if entry not in self.solutions:
            self._entries[block] += 1
            self.solutions[entry] = Solution(block, Known((0,) * len(block.slots)))
            self._pending[entry] = None
        return self.solutions[entry]

    def _analyse(self, entry: Entry, solution: Solution) -> None:
        (block, facts), pending = entry, 1
        before = solution.before = {0: Known(facts)}
        while pending:
            position = (pending & -pending).bit_length() - 1
            pending &= pending - 1
            after, targets = self._run(entry, solution, position), self.graph.successors(block)[position]
            # When several are asked, each one's action starts from what the one before has left.
            effects = block.effects[position]
            for target in [*targets, *[position] * bool(effects.asks and not _is_one(effects.asks.seats))]:
                # A loop that has run out stores no item.
                known = after._replace(facts=before[position].facts) if target == effects.goes_to else after
                known = known if target == position else self._meeting(block, before, known, target)
                known = before[target].join(known) if target in before else known
                if before.get(target) != known:
                    before[target], pending = known, pending | 1 << target
        solution.leaving = solution.leaving.join(before.get(len(block.code) - 1, solution.leaving))

    def _meeting(self, block: Block, before: dict[int, Known], known: Known, target: int) -> Known:
        """Where the ways of a secret branch meet, the seat cannot tell which of them stored or told what."""
        for branch in positions(known.branches):
            if not (region := self.graph.region(block, branch)) >> target & 1:
                facts = self.stored_in(block, region, list(map(or_, known.facts, before[branch].facts)))
                known = Known(tuple(facts), known.branches & ~(1 << branch), known.mixed)
        return known

    def stored_in(self, block: Block, region: int, facts: list[Fact]) -> list[Fact]:
        for position in positions(region):
            for slot in self.graph.stores(block.effects[position]):
                facts[slot] |= SECRET | PUBLIC
        return facts

    def _run(self, entry: Entry, solution: Solution, position: int) -> Known:
        block, known = entry[0], solution.before[position]
        effects, is_secret = block.effects[position], False
        facts, mixed, entered = self.begin(block, effects, known.facts)
        inner = [self._solution(each) for each in entered]
        for each in inner:
            each.callers[entry] = None
        if any(each.leaving.mixed for each in inner):
            facts, mixed = self.mix(block, facts), True
        if inner and entered[0][0].outer:
            unasked = [facts] if effects.asks and not _is_one(effects.asks.seats) else []
            for slot in range(1, 1 + block.shared):
                facts[slot] = joined(each[slot] for each in [*unasked, *(s.leaving.facts for s in inner)])
        elif call := effects.calls:
            left = inner[0].leaving.facts
            for slot, value in enumerate(call.inputs, 1):
                if slot not in self.graph.stored[call.block]:
                    _learn(facts, value, HIDDEN & ~left[slot])
            if call.into and call.block.result_slot:
                facts[call.into] = left[call.block.result_slot]
        if not _discloses(block, position):
            is_secret = any(self.finder.fact(test, known.facts) & SECRET for test in effects.test)
            is_secret |= any(each.leaves_secretly for each in inner)
        branches = known.branches | is_secret << position
        solution.leaves_secretly |= bool(branches and self.graph.exits(block, effects))
        return Known(tuple(facts), branches, known.mixed or mixed)

    def mix(self, block: Block, facts: list[Fact]) -> list[Fact]:
        for slot in block.lasting_slots:
            facts[slot] |= UNPLACED * self.finder.can_hide(block.slots[slot].type)
        return facts

    def begin(self, block: Block, effects: Effects, before: Facts) -> tuple[list[Fact], bool, list[Entry]]:
        """The facts after an instruction's own work, whether it mixes pieces, and what it may enter."""
        facts, mixed = list(before), effects.mixes
        entered: list[Entry] = []

        def fact(expr: Expr) -> Fact:
            return self.finder.fact(expr, before)

        for slot, sources in effects.stores:
            facts[slot] = joined(map(fact, sources))
        for told in effects.tells:
            _learn(facts, told, SECRET | UNSEEN)
        if effects.shows and not (effects.shows[1] and fact(effects.shows[1]) & (PUBLIC | SECRET)):
            _learn(facts, effects.shows[0], SECRET | UNSEEN)
        if effects.transports:
            mixed, entered = self._transport(effects.transports, before, facts)
        if call := effects.calls:
            inputs = facts[1 : 1 + block.shared] if call.block.outer else map(fact, call.inputs)
            entered = [(call.block, padded(call.block, [fact(call.player), *inputs]))]
        if ask := effects.asks:
            given = [fact(ask.seats) & PUBLIC, *facts[1 : 1 + block.shared]]
            entered = [(action.block, self._announced(action, given)) for action in ask.actions]
        return self.mix(block, facts) if mixed else facts, mixed, entered

    def _transport(self, move: Transport, before: Facts, facts: list[Fact]) -> tuple[bool, list[Entry]]:
        finder, is_drawn = self.finder, move.pieces.type.kind == "zone"
        source = finder.fact(move.pieces, before)
        pieces = finder.contents(source) if is_drawn else source
        if move.to is None:
            # Nothing is told of a piece that lay face up already, so this does not say which piece it is.
            _learn(facts, move.pieces, UNSEEN * (move.facing == Facing.UP and not pieces & UNPLACED))
            return False, []
        to, is_on_top = finder.fact(move.to, before), _is_one(move.pieces) and not move.bottom
        is_shown = (
            finder.shows(to, top=is_on_top) if move.facing == Facing.AS_ZONE else move.facing == Facing.UP
        )
        _learn(facts, move.pieces, HIDDEN * (is_shown and not is_drawn))
        is_lost = not is_shown and pieces & UNSEEN and (pieces & UNPLACED or not finder.follows(to))
        mover, entered = finder.fact(move.mover, before) if move.mover else 0, []
        for block, family in self._watched if move.mover else ():
            moved = PUBLIC | UNPLACED | (0 if is_shown else pieces & finder.contents(family) & UNSEEN)
            entered.append((block, padded(block, [mover, moved, family])))
        return bool(is_lost or (is_drawn and source & self._refilled)), entered

    def _announced(self, action: Action, given: Facts) -> tuple[Fact, ...]:
        """The table hears the picks, but not the face of a card that it does not see."""
        facts = list(padded(action.block, given))
        for pick in action.picks:
            fact = self.finder.fact(pick.choices, facts) & ~SECRET | PUBLIC
            fact |= LOST * bool(fact & UNPLACED)  # One that the chooser cannot see is left to chance.
            facts[pick.slot] = fact | SECRET * bool(action.secret and given[0] & PUBLIC)
        return tuple(facts)

    def states(self) -> list[tuple[Solution, int]]:
        return [(run, position) for run in list(self.solutions.values()) for position in run.before]


def padded(block: Block, facts: Facts) -> tuple[Fact, ...]:
    """A slot that only an instruction binds, such as the `zone` of a deal, may be any zone."""
    rest = range(len(facts), len(block.slots))
    return (*facts, *[PUBLIC if slot in block.lasting_slots else PUBLIC | ANY_ZONE for slot in rest])


def _discloses(block: Block, position: int) -> bool:
    """A trigger's `when` is tested just before it is called, in the block that it watches."""
    calls = [each.calls.block for each in block.effects[position + 1 : position + 2] if each.calls]
    return any(each.discloses for each in [block, *(each for each in calls if each.owners)])


def _is_one(items: Expr) -> bool:
    is_listed = isinstance(items, ir.Const) and items.type.kind == "list" and len(items.value or ()) == 1
    return is_listed or (isinstance(items, ir.Pack) and len(items.items) == 1)


def _learn(facts: list[Fact], value: Expr, bits: Fact) -> None:
    """Showing the cards of a record or combo tells nothing of its other fields."""
    if (slot := exact_slot(value)) is not None:
        facts[slot] &= ~(bits & ~SECRET if isinstance(value, ir.Part) else bits)
