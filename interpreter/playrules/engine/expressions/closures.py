"""What every closure shares: its shape, the meter on work, and the faults that it can meet."""

from collections.abc import Callable
from typing import Protocol

from playrules import _limits as limits
from playrules._errors import PlayError
from playrules.engine.state.core import Core, fault
from playrules.program.expressions import Attribute, Expr, Function, within
from playrules.program.model import Program
from playrules.program.operations import Refused
from playrules.program.types import Value

Slots = list[Value]
Closure = Callable[[Core, Slots], Value]


class Compiler(Protocol):
    program: Program

    def compile(self, expr: Expr) -> Closure: ...
    def optional(self, expr: Expr | None) -> Closure | None: ...
    def nested(self, function: Function, core: Core, arguments: list[Value]) -> Value: ...
    def worth(self, program: Program, core: Core, category: int, seat: int) -> Value: ...


def spend(core: Core, work: int, expr: Expr) -> None:
    core.work += work
    if core.work > limits.ITERATIONS:
        message = f"This passes the limit of {limits.ITERATIONS:,} loop iterations between two decisions."
        raise fault(expr.at, message, "limit")


def _lack(expr: Expr) -> str:
    """The likely source of a `none`, in a game where some card lacks a field that this reads."""
    field = next((each for each in within(expr) if isinstance(each, Attribute) and each.lacking), None)
    return f" Note that `{field.lacking}` has no `{field.name}`." if field else ""


def none_fault(expr: Expr, need: str = "a value") -> PlayError:
    return fault(expr.at, f"`{expr.at.text[:60]}` is none, but {need} is needed here.{_lack(expr)}")


def refusal(expr: Expr, error: Exception) -> PlayError:
    """The fault for a `Refused`, or for a TypeError, which is how an operand of `none` shows itself."""
    if isinstance(error, Refused):
        return fault(expr.at, str(error), error.code)
    return fault(expr.at, f"`{expr.at.text[:60]}` meets `none` where it needs a value.{_lack(expr)}")
