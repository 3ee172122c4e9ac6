"""Finds the conditions that judge a picked combo by its kind alone, so that refused kinds are never built."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple, cast

from playrules._errors import PlayError
from playrules.engine.expressions.closures import Slots
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.state.core import Core
from playrules.program.expressions import Combos, Const, Expr, Invoke, Local, Part, children
from playrules.program.instructions import Action
from playrules.program.types import Value


class Sieve(NamedTuple):
    """For an action whose last pick is `combos(...)`. `narrowed` takes its kinds from an extra, last slot."""

    slot: int
    kinds: tuple[int, ...]
    tests: tuple[Expr, ...]
    narrowed: Combos

    def choices(self, evaluator: Evaluator, core: Core, slots: Slots) -> Value:
        tests, kept = [evaluator.closure(test) for test in self.tests], []
        for kind in self.kinds:
            slots[self.slot] = (kind,)
            try:
                for test in tests:
                    if not test(core, slots):
                        break
                else:
                    kept.append(kind)
            except PlayError:
                # It is a fault only if such a combo exists, and then the menu meets it again.
                kept.append(kind)
        return evaluator.closure(self.narrowed)(core, [*slots, kept])


def sieve_of(evaluator: Evaluator, action: Action) -> Sieve | None:
    if (Sieve, action) not in evaluator.derived:
        evaluator.derived[Sieve, action] = _new_sieve(action)
    return cast("Sieve | None", evaluator.derived[Sieve, action])


def _new_sieve(action: Action) -> Sieve | None:
    slot, source = action.picks[-1].slot, action.picks[-1].choices
    if not (isinstance(source, Combos) and isinstance(source.kinds, Const) and source.kinds.value):
        return None
    # Only the first conditions will do, as one may guard the next against `none`.
    tests = tuple(takewhile(lambda test: _reads_only_kind(test, slot), (each.test for each in action.must)))
    narrowed = replace(source, kinds=Local(source.kinds.type, source.kinds.at, -1))
    return Sieve(slot, source.kinds.value, tests, narrowed) if tests else None


def _reads_only_kind(expr: Expr, slot: int, follow_calls: bool = True) -> bool:
    match expr:
        case Part(subject=Local(), position=0):
            return True
        case Local():
            return expr.slot != slot
        case Invoke() if follow_calls:
            return all(
                _reads_only_kind(expr.function.body, parameter, follow_calls=False)
                if isinstance(argument, Local) and argument.slot == slot
                else _reads_only_kind(argument, slot)
                for parameter, argument in enumerate(expr.arguments)
            )
    return all(_reads_only_kind(child, slot, follow_calls) for child in children(expr))
