"""Numbers a game's actions and questions, and gives each block's lasting slots their places in a frame."""

from playrules.program import instructions as ops
from playrules.program.model import Program


class Layout:
    def __init__(self, program: Program) -> None:
        asks = [step for block in program.blocks for step in block.code if isinstance(step, ops.Ask)]
        # Asks that offer the same actions share one menu.
        self.questions = {
            actions: n for n, actions in enumerate(dict.fromkeys(tuple(a.actions) for a in asks))
        }
        offered = dict.fromkeys(action for actions in self.questions for action in actions)
        self.actions = {action: number for number, action in enumerate(offered)}
        self.places = [
            {slot: place for place, slot in enumerate(sorted(lasting_slots(block)))}
            for block in program.blocks
        ]
        # Those that may pick a piece that their player cannot see.
        self.blind: set[ops.Action] = set()


def lasting_slots(block: ops.Block) -> set[int]:
    """Those that an instruction writes. The rest live only while one expression is worked out."""
    slots = set(range(1 + block.shared))
    if block.turn_slot:
        slots |= {block.turn_slot, block.turn_slot + 1}
    for step in block.code:
        match step:
            case ops.Store(slot=slot) | ops.Advance(slot=slot) | ops.Call(into=int() as slot):
                slots.add(slot)
            case ops.Announce():
                slots |= {pick.slot for pick in step.action.picks}
    return slots
