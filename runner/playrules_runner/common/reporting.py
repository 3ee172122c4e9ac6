"""Diagnostics as text."""

from collections.abc import Iterable
from typing import TextIO

from rich.cells import cell_len

from playrules import Diagnostic

_WIDEST_SOURCE = 160


def render(diagnostic: Diagnostic) -> str:
    lines = [str(diagnostic)]
    if diagnostic.source_line:
        is_long = len(diagnostic.source_line) > _WIDEST_SOURCE
        cut = max(0, diagnostic.column - _WIDEST_SOURCE // 2) if is_long else 0
        source, start = diagnostic.source_line[cut : cut + _WIDEST_SOURCE], diagnostic.column - 1 - cut
        number = str(diagnostic.line)
        marked = source[start : start + diagnostic.length]
        underline = " " * cell_len(source[:start]) + "^" * max(1, cell_len(marked))
        lines += [f" {number} | {source}", f" {' ' * len(number)} | {underline}"]
    return "\n".join(lines + [f"  = {note}" for note in diagnostic.notes])


def github_annotation(diagnostic: Diagnostic) -> str:
    def escaped(text: str, special: str = "%\r\n") -> str:
        return "".join(f"%{ord(character):02X}" if character in special else character for character in text)

    line, column = diagnostic.line, diagnostic.column
    file = escaped(diagnostic.file, "%:,")
    place = f"file={file},line={line},col={column},endColumn={column + diagnostic.length}"
    message = "\n".join([diagnostic.message, *diagnostic.notes])
    return f"::{diagnostic.severity} {place},title={diagnostic.code}::{escaped(message)}"


def report(diagnostics: Iterable[Diagnostic], stream: TextIO) -> None:
    for diagnostic in diagnostics:
        print(render(diagnostic), file=stream)
