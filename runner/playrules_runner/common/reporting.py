"""Diagnostics as text."""

import io
import os
import sys
from collections.abc import Iterable
from pathlib import Path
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
    message = "\n".join([diagnostic.message, *diagnostic.notes])
    if path := _path_in_repository(diagnostic.file):
        file = escaped(path, "%\r\n:,")
        place = f"file={file},line={line},col={column},endColumn={column + diagnostic.length},"
    else:
        place, message = "", f"{diagnostic.file}:{line}:{column}: {message}"
    return f"::{diagnostic.severity} {place}title={diagnostic.code}::{escaped(message)}"


def _path_in_repository(name: str) -> str | None:
    file, here = Path(os.path.realpath(name)), Path.cwd().resolve()
    workspace = Path(os.environ.get("GITHUB_WORKSPACE", here)).resolve()
    # A workflow may run inside its checkout, or in the workspace above it.
    folders = (here, *here.parents, *(each for each in file.parents if each.is_relative_to(workspace)))
    root = next((folder for folder in folders if os.path.exists(folder / ".git")), workspace)
    if not file.is_relative_to(root) or "site-packages" in file.relative_to(root).parts:
        return None
    return file.relative_to(root).as_posix()


def write_utf8() -> None:
    """For output that a program will read as UTF-8, whatever this system's own encoding is."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def report(diagnostics: Iterable[Diagnostic], stream: TextIO) -> None:
    for diagnostic in diagnostics:
        print(render(diagnostic), file=stream)
