"""Diagnostics as text."""

from collections.abc import Iterable
from typing import TextIO

from rich.cells import cell_len

from playrules import Diagnostic

_WIDEST_SOURCE = 160


def render(diagnostic: Diagnostic) -> str:
    lines = [str(diagnostic)]
    if diagnostic.source_line:
        cut = (
            max(0, diagnostic.column - _WIDEST_SOURCE // 2)
            if len(diagnostic.source_line) > _WIDEST_SOURCE
            else 0
        )
        source, start = diagnostic.source_line[cut : cut + _WIDEST_SOURCE], diagnostic.column - 1 - cut
        number = str(diagnostic.line)
        underline = " " * cell_len(source[:start]) + "^" * max(
            1, cell_len(source[start : start + diagnostic.length])
        )
        lines += [f" {number} | {source}", f" {' ' * len(number)} | {underline}"]
    return "\n".join(lines + [f"  = {note}" for note in diagnostic.notes])


def report(diagnostics: Iterable[Diagnostic], stream: TextIO) -> None:
    for diagnostic in diagnostics:
        print(render(diagnostic), file=stream)
