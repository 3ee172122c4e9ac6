"""Which captions a move has left true. A best hand is slow to find, and outlasts a round of betting."""

from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.state.core import Core
from playrules.engine.story.display import Worded
from playrules.program import expressions as ir
from playrules.program.instructions import Block
from playrules.program.model import Program

_ABOUT_PIECES = ("contents", "location", "face")


def still_true(evaluator: Evaluator, worded: Worded, before: Core, now: Core) -> Worded:
    """Those of `before`'s lines that read only pieces and variables, none of which has changed."""
    if before.zones != now.zones or before.facing != now.facing or before.faces != now.faces:
        return {}
    known: dict[Block, list[slice] | None] = evaluator.derived.setdefault(still_true, {})
    kept: Worded = {}
    for key, lines in worded.items():
        if isinstance(wording := key[0], Block):
            if wording not in known:
                known[wording] = _cells_read(evaluator.program, wording)
            spans = known[wording]
            if spans is not None and all(before.cells[span] == now.cells[span] for span in spans):
                kept[key] = lines
    return kept


def _cells_read(program: Program, wording: Block) -> list[slice] | None:
    """None if it reads more than cells and pieces, such as whose turn it is."""
    read = [each for effects in wording.effects for expr in effects.reads if expr for each in ir.within(expr)]
    if any(isinstance(each, ir.Combos) for each in read):
        hooks = [hook for pattern in program.patterns for hook in (pattern.wild, pattern.where) if hook]
        read += [each for hook in hooks for each in ir.within(hook.body)]
    operations = [each.operation for each in read if isinstance(each, ir.Apply)]
    if any(isinstance(each, ir.Query) and each.reads not in _ABOUT_PIECES for each in operations):
        return None
    variables = {each.variable for each in read if isinstance(each, ir.Read)}
    return [slice(each.base, each.base + each.cells) for each in variables]
