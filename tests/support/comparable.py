"""A state as the two engines can be expected to agree on it."""

from dataclasses import replace
from functools import lru_cache

from playrules.engine.state.core import Core, Frame
from playrules.native.c_program.translation import translated
from playrules.program.expressions import Comprehension, Expr, children
from playrules.program.instructions import Block, Jump
from playrules.program.model import Program


@lru_cache(maxsize=8)
def _ordered_zones(program: Program) -> frozenset[int]:
    return translated(program).ordered_zones


def _bound_slots(expr: Expr) -> set[int]:
    own = {loop.slot for loop in expr.loops} if isinstance(expr, Comprehension) else set()
    return own.union(*map(_bound_slots, children(expr)))


@lru_cache(maxsize=1024)
def _scratch_slots(block: Block) -> set[int]:
    """The test for whether any trigger fires loops over the slot that firing them then sets afresh."""
    tests = [step.unless for step in block.code if isinstance(step, Jump) and step.shortcut and step.unless]
    return set().union(*map(_bound_slots, tests))


def comparable(program: Program, core: Core) -> Core:
    """The same core, less what the native engine has no need to keep."""
    ordered = _ordered_zones(program)
    zones = [zone if index in ordered else tuple(sorted(zone)) for index, zone in enumerate(core.zones)]
    frames = []
    for frame in core.frames:
        lasting = set(frame.block.lasting_slots) - _scratch_slots(frame.block)
        slots = [value if slot in lasting else None for slot, value in enumerate(frame.slots)]
        frames.append(Frame(frame.block, slots, frame.pc, frame.into))
    return replace(
        core,
        zones=zones,
        frames=frames,
        arranged=True,
        chosen=tuple(sorted(core.chosen, key=lambda pair: pair[0])),
    )
