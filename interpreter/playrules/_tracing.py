"""Tells an author each step as it runs."""

from collections.abc import Callable

from playrules._errors import printable
from playrules.engine.flow.machine import Watcher
from playrules.engine.state.core import Core, Frame
from playrules.program import instructions as ops
from playrules.program.expressions import Const


def _forgets(step: ops.Instruction) -> bool:
    return isinstance(step, ops.Store) and isinstance(step.value, Const) and step.value.value is None


def tracer(tell: Callable[[str], None]) -> Watcher:
    last: tuple[int, str, int] | None = None

    def watch(core: Core, frame: Frame) -> None:
        nonlocal last
        block, step = frame.block, frame.block.code[frame.pc]
        if isinstance(step, ops.Jump) and step.target <= frame.pc:
            last = None
        unconditional = isinstance(step, ops.Jump) and (step.unless is None or step.shortcut)
        own = step.at == block.at and not isinstance(step, ops.Announce)
        if unconditional or own or step.bookkeeping or _forgets(step):
            return
        source, line = step.at.source, step.at.line
        if (id(frame), source.name, line) != last:
            last = (id(frame), source.name, line)
            indent = "  " * (len(core.frames) - 1)
            text = source.lines[line - 1].strip().removeprefix("- ")
            tell(printable(f"{source.name}:{line}: {indent}{text}"))

    return watch
