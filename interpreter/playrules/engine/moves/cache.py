"""Remembers what is worked out about moves that pick no piece, which holds at every decision."""

from typing import Any

from playrules.engine.expressions.evaluator import Evaluator
from playrules.program.instructions import Action
from playrules.program.types import Value

_MOST_FOR_AN_ACTION = 2_000


def lasting(evaluator: Evaluator, what: str, action: Action) -> dict[tuple[Value, ...], Any]:
    """The cache called `what` for an action, keyed by the values picked. The caller fills it."""
    known: dict[tuple[Value, ...], Any] = evaluator.derived.setdefault((what, action), {})
    if len(known) > _MOST_FOR_AN_ACTION:
        known.clear()
    return known
