"""Lists a game's actions, branches, phases, triggers and endings, with the conditions that each waits on."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from playrules._ruleset import Ruleset
from playrules._spans import Span
from playrules.authoring.playtest.evidence import both, some
from playrules.checker.expressions.conversion import apply, choose, negation
from playrules.checker.flow.blocks import Phase
from playrules.engine.moves.legal import range_ends
from playrules.program import builtins
from playrules.program import instructions as ops
from playrules.program.expressions import Apply, Const, Expr, Function, Invoke, Local, Loop, Pack
from playrules.program.model import Ending, Program
from playrules.program.types import BOOL, PLAYER, list_of

# A rule's kind and its place in a file, which are the same in every set-up.
Key = tuple[str, str, int]


class Way(NamedTuple):
    """The rule applies when play comes to one of these steps with the condition true."""

    steps: tuple[ops.Instruction, ...]
    condition: Expr


@dataclass(eq=False)
class Rule:
    """A rule of the kind `step` is never reported. That it has not run may excuse some other rule."""

    kind: str
    name: str
    at: Span
    block: ops.Block
    ways: list[Way] = field(default_factory=list)
    signs: list[ops.Instruction] = field(default_factory=list)  # steps that run only if it applies
    body: list[ops.Instruction] = field(default_factory=list)

    @property
    def key(self) -> Key:
        return self.kind, self.at.source.name, self.at.start

    @property
    def reads_inputs(self) -> bool:
        """Whether its condition may depend on what its routine was given. A `let` may hold an input."""
        action = self.block.action if self.kind == "action" else None
        tests = [_has_a_move(action)] if action else [way.condition for way in self.ways]
        held = range(1, 1 + self.block.shared) if action else self.block.lasting_slots[1:]
        return bool(self.block.shared) and any(slot in held for test in tests for slot in test.slots)

    @property
    def places(self) -> list[Span]:
        """Where it and its conditions are written, which for a variant may be in different files."""
        return [self.at, *(way.condition.at for way in self.ways)]


def rules_of(ruleset: Ruleset) -> list[Rule]:
    """A trigger with several events is in the list once for each."""
    program, flow = ruleset.program, ruleset.checked.flow
    found = [*_actions(program), *_endings(program)]
    for block, start, at in flow.branches:
        found += _branch(block, start, at)
    bodies: dict[Span, list[ops.Instruction]] = {}
    for block in program.blocks:
        bodies.setdefault(block.at, []).extend(block.code)
        steps = (step for step in block.code if isinstance(step, ops.Assign | ops.Call))
        found += [Rule("step", "", step.at, block, signs=[step]) for step in steps]
    for key, block, step, fires in flow.firings:
        way = Way((step,), fires)
        found.append(Rule("trigger", key.text, key.at, block, [way], body=bodies[key.at]))
    for phase in flow.phases.values():
        found += _skipped(phase)
    for block in program.blocks:
        found += _held_up(block, flow.phases, program)
    return found


def for_each_asked(ask: ops.Ask, block: ops.Block, test: Expr) -> Expr:
    """Whether the test, written in `block`, holds for some seat that is asked."""
    seat, slots = len(ask.owner.slots), block.slots
    shared = [Local(slots[slot].type, test.at, slot) for slot in range(1, 1 + block.shared)]
    call = Invoke(BOOL, test.at, Function("asked", test, len(slots)), (Local(PLAYER, test.at, seat), *shared))
    return test if isinstance(test, Const) else some(Loop(seat, ask.seats, None), call)


def _actions(program: Program) -> Iterator[Rule]:
    asks: dict[ops.Action, list[ops.Ask]] = {}
    for ask in program.asks:
        for action in ask.actions if ask.owner.kind != "trigger" else ask.actions[:1]:
            asks.setdefault(action, []).append(ask)
    for action, places in asks.items():
        block, legal = action.block, _has_a_move(action)
        ways = [Way((ask,), for_each_asked(ask, block, legal)) for ask in places]
        yield Rule("action", action.name, block.at, block, ways, body=block.code)


def _has_a_move(action: ops.Action) -> Expr:
    at = action.block.at
    legal = _all([must.test for must in action.must], at)
    for pick in reversed(action.picks):
        if ends := range_ends(action, pick):
            some_value = apply(builtins.OPERATORS["<="], BOOL, pick.choices.at, *ends)
            legal = choose(at, pick.when, some_value, legal) if pick.when else some_value
            continue
        choices = pick.choices
        if pick.when:
            unmade = Const(pick.type, at, () if pick.type.kind == "list" else None)
            choices = choose(at, pick.when, choices, Pack(list_of(pick.type), at, (unmade,)))
        legal = some(Loop(pick.slot, choices, None), legal)
    return _all([*filter(None, [action.when]), *(gate.test for gate in action.gates), legal], at)


def _all(tests: list[Expr], at: Span) -> Expr:
    return reduce(both, tests) if tests else Const(BOOL, at, True)


def _ends(ending: Ending) -> Expr:
    when, at = ending.ends_when, ending.at
    if when is None or isinstance(when.body, Const):
        return when.body if when else Const(BOOL, at, True)
    return Invoke(BOOL, when.body.at, when, (Apply(PLAYER, at, builtins.TURN),))


def _endings(program: Program) -> Iterator[Rule]:
    checks = tuple(step for block in program.blocks for step in block.code if isinstance(step, ops.CheckWin))
    last = tuple(check for check in checks if check.last)
    for index, ending in enumerate(program.endings):
        earlier = [each for each in program.endings[:index] if each.ends_when or not ending.ends_when]
        test = _all([_ends(ending), *(negation(_ends(each)) for each in earlier[:32])], ending.at)
        way = Way(checks if ending.ends_when else last, test)
        yield Rule("ending", ending.name, ending.at, program.blocks[0], [way])


def _branch(block: ops.Block, start: int, at: Span) -> Iterator[Rule]:
    code, before = block.code, block.code[start - 1]
    rule = Rule("branch", at.text, at, block, signs=[code[start]])
    if isinstance(before, ops.Jump) and before.unless:
        rule.ways, rule.body = [Way((before,), before.unless)], code[start : before.target]
        following = code[before.target]
        is_written = before.target < block.pass_end and not isinstance(following, ops.Jump | ops.Store)
        if isinstance(code[before.target - 1], ops.Unwind) and is_written:
            way, rest = Way((before,), negation(before.unless)), code[before.target : block.pass_end]
            yield Rule("sequel", at.text, at, block, [way], [following], rest)
    elif isinstance(before, ops.Jump):
        tests = (
            step for step in reversed(code[:start]) if isinstance(step, ops.Jump) and step.target == start
        )
        rule.ways = [Way((step,), negation(step.unless)) for step in tests if step.unless][:1]
        rule.body = code[start : before.target]
    yield rule


def _test_of(phase: Phase, key: str) -> ops.Jump | None:
    written = phase.entry.get(key)
    jumps = (step for step in phase.block.code if isinstance(step, ops.Jump))
    return next((jump for jump in jumps if written and jump.at is written.at), None)


def _skipped(phase: Phase) -> Iterator[Rule]:
    """A phase that its `when` always skips, or that its `repeat_until` leaves before the first pass."""
    block = phase.block
    for key in ("when", "repeat_until"):
        if (jump := _test_of(phase, key)) and jump.unless:
            way = Way((jump,), jump.unless)
            yield Rule(block.kind, block.name, phase.entry.key(key).at, block, [way], body=block.code)


def _held_up(block: ops.Block, phases: dict[str, Phase], program: Program) -> Iterator[Rule]:
    """What follows a phase that repeats until the game is over."""
    turns = [
        step for step in block.code if _begins_a_phase(step) or (isinstance(step, ops.CheckWin) and step.last)
    ]
    for call, following in pairwise(turns):
        assert isinstance(call, ops.Call)
        phase = phases[call.block.name]
        steps = (step for each in program.blocks for step in each.code)
        if not phase.block.counter or any(_ends_by_name(step, phase.block) for step in steps):
            continue
        until = _test_of(phase, "repeat_until")
        if until and until.unless:
            way = Way((until,), negation(until.unless))
        else:
            way = Way((call,), Const(BOOL, phase.entry.key("turns_from").at, False))
        if isinstance(following, ops.Call):
            later = following.block
            yield Rule(
                "phase", later.name, later.at, phase.block, [way], [following], [following, *later.code]
            )
        elif last := next((each for each in program.endings if not each.ends_when), None):
            yield Rule("last ending", last.name, last.at, phase.block, [way], [following])


def _begins_a_phase(step: ops.Instruction) -> bool:
    return isinstance(step, ops.Call) and step.block.kind == "phase"


def _ends_by_name(step: ops.Instruction, block: ops.Block) -> bool:
    return isinstance(step, ops.Unwind) and step.block is block and step.mark != "pass_end"
