"""Finds which slots of the running blocks hold what one seat does not know."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from playrules.checker.flow.blocks import Flow
from playrules.checker.leaks import Leaks
from playrules.checker.secrecy import VIEWER, Fact, Facts
from playrules.program import instructions as ops
from playrules.program.expressions import PLAYER_SLOT, Expr, Local, Pack
from playrules.program.model import Strategy


class Running(NamedTuple):
    block: ops.Block
    pc: int
    own: frozenset[int]  # the slots, of `player` and the inputs, that name the seat


class Holding(Leaks):
    def __init__(self, flow: Flow, seat: int | None) -> None:
        # For each routine, the inputs and result that an action or trigger inside it may set to a secret.
        self.set_inside: dict[ops.Block, Facts] = {}
        self._perhaps_skipped: set[ops.Instruction] = set()
        self._settled = False
        super().__init__(flow, strict=True, seat=seat)
        self._settled = True
        self.secrets = lru_cache(maxsize=1024)(self._secrets)

    def is_read_by(self, strategy: Strategy) -> bool:
        """Whether a bot's rules may read a secret out of a routine's inputs."""
        return any(
            facts.get(slot, Fact()).cause
            for rule, facts in self._rules_as_asked(strategy)
            for function in rule.functions
            for slot in function.body.slots
            if slot <= rule.action.block.shared
        )

    def _read(self, block: ops.Block) -> Facts:
        facts = super()._read(block)
        for slot in (s.slot for s in block.code if isinstance(s, ops.Store) and s.slot <= block.shared):
            if block.outer and (secret := facts[slot].secret):
                self._bring(self.set_inside.setdefault(block.root, {}), slot, Fact(secret))
                self._bring(self._inputs[block.root], slot, Fact(secret))
        return facts

    def _follow(self, block: ops.Block, inputs: Facts, until: int | None = None) -> Facts:
        self._perhaps_skipped = _passed_over(block, len(block.code) if until is None else until)
        return super()._follow(block, inputs, until)

    def _read_step(self, block: ops.Block, step: ops.Instruction, facts: Facts, guard: Expr | None) -> None:
        is_certain = step not in self._perhaps_skipped
        if is_certain or isinstance(step, ops.Call | ops.Ask):
            super()._read_step(block, step, facts, guard)
        for told in _told_to_all(step) if is_certain and not guard else ():
            if isinstance(told, Local) and told.slot in facts:
                facts[told.slot] = facts[told.slot]._replace(secret=None)

    def _secrets(self, stack: tuple[Running, ...]) -> list[Facts]:
        """For each block, outermost first."""
        found: list[Facts] = []
        below: Facts = {}
        for depth, (block, pc, own) in enumerate(stack):
            inputs = self._given(block, stack[depth - 1], below) if depth else {}
            inputs |= self.set_inside.get(block, {})
            inputs |= {slot: VIEWER for slot in own if not inputs.get(slot, Fact()).secret}
            # In a loop, a name may still hold what a later step gave it the last time round.
            later = self._follow(block, inputs) if _is_in_a_loop(block, pc) else {}
            # A question has been put by now, but a call has yet to give its result.
            done = pc if isinstance(block.code[pc - 1], ops.Ask) else max(pc - 1, 0)
            below = self._follow(block, inputs, done)
            below |= {slot: later[slot] for slot in below if later.get(slot, Fact()).secret}
            found.append({slot: fact for slot, fact in below.items() if fact.secret and slot != PLAYER_SLOT})
        return found

    def _given(self, block: ops.Block, caller: Running, facts: Facts) -> Facts:
        if block.outer:
            return {slot: fact for slot, fact in facts.items() if 0 < slot <= block.shared}
        values = caller.block.inputs_for(block, caller.pc)
        return {slot: self._secrecy.fact(value, facts) for slot, value in enumerate(values, 1)}

    def _bring(self, table: Facts, slot: int, fact: Fact) -> None:
        """One answer must not colour the next."""
        if not self._settled:
            super()._bring(table, slot, fact)


def _passed_over(block: ops.Block, until: int) -> set[ops.Instruction]:
    """The steps that need not have run on the way to that one."""
    steps, reach = set(), 0
    for position, step in enumerate(block.code[:until]):
        if position < reach:
            steps.add(step)
        if isinstance(step, ops.Jump | ops.Advance) and step.target <= until:
            reach = max(reach, step.target)
    return steps


def _told_to_all(step: ops.Instruction) -> Sequence[object]:
    match step:
        case ops.Say():
            return step.text
        case ops.Ask(seats=Pack(items=items)):
            return items
        case ops.Assign(variable=variable) if not variable.viewers:
            return [step.value]
    return ()


def _is_in_a_loop(block: ops.Block, pc: int) -> bool:
    return any(isinstance(step, ops.Jump) and step.target < pc for step in block.code[pc:])
