"""What the frames of a running game hide from a seat: the facts of their slots, and where they are waiting.

A frame's counter can be a secret too. After `if secret: run seek(1)` and `else: run seek(2)`, the seat knows
that `seek` is running but not which call began it. Such calls are twins, and their frame is adrift. So is one
inside a loop that a secret may have sent round without asking, as in `each n in 1..9 if n == secret`.
"""

from collections.abc import Sequence
from operator import or_
from typing import NamedTuple

from playrules.program.instructions import Block
from playrules.secrecy.dataflow import Dataflow, Solution, padded
from playrules.secrecy.facts import ANYTHING, HIDDEN, PUBLIC, SECRET
from playrules.secrecy.finder import Facts
from playrules.secrecy.graph import positions


class Running(NamedTuple):
    block: Block
    pc: int
    own: frozenset[int]  # the slots, of `player` and the inputs, that name the seat
    told: bool  # the seat has heard every pick of this action, and every card by its face


class Held(NamedTuple):
    facts: Facts
    live: int = -1  # a bit for each slot that may yet be read
    adrift: Sequence[int] = ()  # if it is, the instructions at which it may be waiting


def held_by(flow: Dataflow, stack: Sequence[Running], starting: bool) -> list[Held]:
    """For each frame, outermost first. With `starting`, the last has yet to begin its instruction."""
    found, offered = list[Held](), {stack[0].block: padded(stack[0].block, ())}
    for depth, (block, pc, own, told) in enumerate(stack):
        given = list(offered.get(block) or [ANYTHING] * len(block.slots))
        for slot in own - flow.graph.stored[block]:
            given[slot] &= ~PUBLIC if not given[slot] & SECRET else -1
        for pick in block.action.picks if block.action and told else ():
            given[pick.slot] &= ~HIDDEN
        run, above = flow.solve(block, given), stack[depth + 1 :]
        marks = (block.pass_end, block.ended, block.finish, block.cleanup)
        if not pc or (starting and not above):
            held = Held(run.before[max(pc - 1, 0)].facts)
        elif pc not in marks or all(each.pc <= each.block.cleanup for each in above):
            held, offered = waiting(flow, run, twins(flow, run, pc - 1), bool(above))
        # An `always` step is running, so an early exit may have moved the counter on from elsewhere.
        elif sites := [p for p in run.before if above[0].block in flow.graph.entered(block.effects[p])]:
            held, offered = waiting(flow, run, sites)
            held = Held(held.facts)
        else:
            held = Held([PUBLIC, *[ANYTHING] * len(block.slots)])  # It was passed over before it began.
        found.append(held)
    return found


def waiting(
    flow: Dataflow, run: Solution, sites: list[int], has_entered: bool = True
) -> tuple[Held, dict[Block, tuple[int, ...]]]:
    """What a frame holds at any of these instructions, and may give to each block that they enter."""
    block, doubtful = run.block, _doubtful(flow, run, sites)
    facts, offered, live = [0] * len(block.slots), dict[Block, tuple[int, ...]](), 0
    for site in sites:
        before = flow.stored_in(block, doubtful, list(run.before[site].facts))
        during, _, entered = flow.begin(block, block.effects[site], before)
        if has_entered and any(flow.solve(*entry).leaving.mixed for entry in entered):
            during = flow.mix(block, during)
        facts, live = list(map(or_, facts, during)), live | flow.graph.live(block)[site]
        for inner, given in entered:
            # Each of several calls may pass values of its own.
            passed = range(1, 1 + inner.shared) if len(sites) > 1 and doubtful and not inner.outer else ()
            given = tuple(fact | (SECRET | PUBLIC) * (slot in passed) for slot, fact in enumerate(given))
            offered[inner] = tuple(map(or_, given, offered.get(inner, given)))
    return Held(facts, live, sites if doubtful else ()), offered


def _tests(run: Solution, site: int) -> list[int]:
    """The secret `if`, `match` and loop tests that an instruction is inside, leaving out `repeat_until`."""
    tests = [(p, run.block.effects[p]) for p in positions(run.before[site].branches)]
    return [p for p, each in tests if each.test and not p < run.block.pass_end < (each.goes_to or 0)]


def twins(flow: Dataflow, run: Solution, site: int) -> list[int]:
    """The instructions that enter the same blocks behind secret tests, each after as many that do so too."""
    effects, counts = run.block.effects, dict[int, int]()
    if effects[site].transports or not _tests(run, site):
        return [site]
    for here, known in sorted(run.before.items()):
        if flow.graph.entered(effects[here]) == flow.graph.entered(effects[site]) and _tests(run, here):
            way = flow.graph.leading_to(run.block, here)
            earlier = [p for p in counts if way >> p & 1 and run.before[p].branches & known.branches]
            counts[here] = max((counts[p] for p in earlier), default=0) + 1
    return [position for position, count in counts.items() if count == counts[site]]


def _doubtful(flow: Dataflow, run: Solution, sites: list[int]) -> int:
    """The positions that may have run more or fewer times than they really have."""
    block, tests = run.block, {(test, site) for site in sites for test in _tests(run, site)}
    doubtful = (1 << max(sites)) - (1 << min(tests)[0]) if tests and len(sites) > 1 else 0
    for end, effects in enumerate(block.effects if tests else ()):
        top = end if effects.goes_to is None or block.pass_end <= end < block.ended else effects.goes_to
        for test, site in tests:
            if top <= test < site < end and flow.graph.leading_to(block, end, site) >> test & 1:
                doubtful |= (1 << end) - (1 << top)
    return doubtful
