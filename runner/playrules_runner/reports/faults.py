"""The games that faulted at one place, as text."""

from typing import Any

from playrules import Diagnostic
from playrules_runner.common.reporting import render
from playrules_runner.common.words import counted

_MOST_SEEDS = 10


def fault_text(fault: dict[str, Any]) -> str:
    lines = [render(Diagnostic(**each)) for each in fault["diagnostics"]]
    others = fault["games"][1:_MOST_SEEDS]
    lines += [f"  = Also game {each['number']}, with --seed {each['seed']}" for each in others]
    if more := fault["count"] - 1 - len(others):
        lines.append(
            f"  = And {counted(more, 'more game')}. --json has {len(fault['games']):,} of the seeds."
        )
    return "\n".join(lines)
