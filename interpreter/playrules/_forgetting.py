"""Replaces the secrets that running rules hold in picks, `let` names and inputs, once the cards are redealt.

A made-up value may be one that the seat could rule out. It never depends on the real one.
"""

from contextlib import suppress

from playrules._errors import PlayError
from playrules.checker.holding import Holding, Running
from playrules.checker.secrecy import Fact, Facts
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.knowledge.history import History
from playrules.engine.knowledge.untold import forget_untold_picks
from playrules.engine.moves.legal import Menu
from playrules.engine.state.chance import Generator, derive, seeded
from playrules.engine.state.core import Core, Frame
from playrules.program import instructions as ops
from playrules.program.expressions import Const, Expr, Read
from playrules.program.types import BOOL, INT, PLAYER, Type, Value, list_of


def forget_held_secrets(
    holding: Holding, evaluator: Evaluator, world: Core, history: History, seat: int, seed: int
) -> bool:
    """In a world just sampled with this seed. Says whether any was more than which card had been picked."""
    forget_untold_picks(evaluator.program, world, history, seat)
    forgetting = _Forgetting(holding, evaluator, world, seat, Generator(seeded(derive(seed, 2))))
    return forgetting.choices_not_yet_shown() | forgetting.slots()


class _Forgetting:
    def __init__(
        self, holding: Holding, evaluator: Evaluator, world: Core, seat: int, luck: Generator
    ) -> None:
        self._holding, self._evaluator, self._world = holding, evaluator, world
        self._seat, self._luck = seat, luck

    def choices_not_yet_shown(self) -> bool:
        """When several chose at once and the first one's action asks again, the others' wait beneath it."""
        frames, kept, found = self._world.frames, list[Frame](), False
        for frame in frames:
            if frame.pc or frame.block.kind != "action" or frame.slots[0] == self._seat:
                kept.append(frame)
                continue
            found, asking = True, self._world.copy()
            asking.frames = kept[: 1 + max(depth for depth, below in enumerate(kept) if below.pc)]
            with suppress(PlayError):
                menu = Menu(self._evaluator, asking, frame.slots[0])
                choice = menu.committed(menu[self._luck.below(len(menu))])
                kept.append(Frame(choice.action.block, menu.slots(choice)))
        frames[:] = kept
        return found

    def slots(self) -> bool:
        frames = self._world.frames
        stack = tuple(Running(frame.block, frame.pc, self._naming_the_seat(frame)) for frame in frames)
        secrets = self._holding.secrets(stack)
        for depth, (frame, held) in enumerate(zip(frames, secrets, strict=True)):
            if held:
                self._renew(frame, frames[depth - 1], held)
        return any(secrets)

    def _naming_the_seat(self, frame: Frame) -> frozenset[int]:
        shared = enumerate(frame.block.slots[: 1 + frame.block.shared])
        return frozenset(s for s, (_, type_) in shared if type_ == PLAYER and frame.slots[s] == self._seat)

    def _renew(self, frame: Frame, caller: Frame, held: Facts) -> None:
        block, inputs = frame.block, caller.block.inputs_for(frame.block, caller.pc)
        picks = block.action.picks if block.action else ()
        # The sample has already dealt a new card in the place of one that was picked unseen.
        dealt = {pick.slot for pick in picks if pick.type.kind in ("card", "die")}
        held = {slot: fact for slot, fact in held.items() if not (slot in dealt and fact.unseen)}
        for slot, fact in held.items():
            frame.slots[slot] = self._made_up(block.slots[slot].type, fact)
        for slot in held.keys() - self._holding.set_inside.get(block, {}).keys():
            if block.outer and slot <= block.shared:
                frame.slots[slot] = caller.slots[slot]
            elif slot <= len(inputs):
                with suppress(PlayError):
                    frame.slots[slot] = self._value(inputs[slot - 1], caller)
        with suppress(PlayError):
            for pick in picks:
                if pick.slot in held and (choices := self._value(pick.choices, frame)):
                    frame.slots[pick.slot] = choices[self._luck.below(len(choices))]
        self._retrace(frame, held)

    def _retrace(self, frame: Frame, held: Facts) -> None:
        """Work the names out again in this world, going once through the steps so far and moving nothing."""
        here, slots, skip_to = frame.pc - 1, frame.slots, 0
        for position, step in enumerate(frame.block.code[: max(here, 0)]):
            if position < skip_to:
                continue
            with suppress(PlayError):
                match step:
                    case ops.Jump() | ops.Advance() if position < step.target <= here:
                        test = step.unless if isinstance(step, ops.Jump) else None
                        skip_to = 0 if test and self._value(test, frame) else step.target
                    case ops.Advance() if step.item.slot in held and slots[step.items.slot]:
                        slots[step.item.slot] = slots[step.items.slot][: slots[step.counter.slot]][-1]
                    case ops.Store() if step.slot in held:
                        slots[step.slot] = self._value(step.value, frame)

    def _value(self, expr: Expr, frame: Frame) -> Value:
        self._world.work = 0
        return self._evaluator.closure(expr)(self._world, frame.slots.copy())

    def _made_up(self, type_: Type, fact: Fact) -> Value:
        """For a name that cannot be worked out again, such as the result of a routine that has finished."""
        program, values = self._evaluator.program, list[Value]()
        match fact.secret:
            case Const() as choices if choices.type == list_of(type_):
                values = choices.value
            case Read(variable=variable) if variable.type == type_:
                values = list(variable.values)
            case _ if type_ in (BOOL, PLAYER):
                values = [False, True] if type_ == BOOL else list(range(len(program.seats)))
            case _ if type_.kind == "name":
                values = list(range(len(program.names[type_.name])))
        if values:
            return values[self._luck.below(len(values))]
        return 0 if type_ == INT else () if type_.kind == "list" else None
