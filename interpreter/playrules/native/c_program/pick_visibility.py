"""Where the pieces of a pick come from, and so whether their player is sure to see them."""

from playrules.native.c_expressions.unit import Unit
from playrules.native.optimiser.nodes import Let, Tabled, is_slot
from playrules.program import builtins
from playrules.program import expressions as ir
from playrules.program.expressions import PLAYER_SLOT, Expr


def are_in_sight(unit: Unit, expr: Expr) -> bool:
    """Whether every piece in this simplified list lies face up to whoever is `player`."""
    match expr:
        case ir.Const():
            return not expr.value
        case ir.Apply(operation=builtins.CONTENTS, arguments=(zone,)):
            return _is_open(unit, zone)
        case ir.Apply(operation=builtins.JOIN):
            return all(are_in_sight(unit, side) for side in expr.arguments)
        case ir.Apply() if expr.operation.subset:
            return are_in_sight(unit, expr.arguments[0])
        case ir.Choose():
            return are_in_sight(unit, expr.then) and are_in_sight(unit, expr.otherwise)
        case ir.Comprehension(loops=(loop,)):
            return is_slot(expr.element, loop.slot) and are_in_sight(unit, loop.source)
        case ir.Subsets(items=inner) | ir.Combos(pieces=inner) | Let(body=inner):
            return are_in_sight(unit, inner)
    return False


def _is_open(unit: Unit, zone: Expr) -> bool:
    program = unit.program
    if isinstance(zone, ir.Const):
        by_seat = [zone.value] * len(program.seats)
    elif isinstance(zone, Tabled) and is_slot(zone.subject, PLAYER_SLOT):
        by_seat = zone.entries[:-1]
    else:
        return False
    return all(
        isinstance(index, int)
        and program.zones[index].viewers >> seat & 1
        and index not in unit.ordering.may_hold_face_down
        for seat, index in enumerate(by_seat)
    )
