"""Turns a card list's rows and columns into places that a text editor can show."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from playrules import _limits as limits
from playrules._decoding import decode
from playrules._errors import Diagnostic, RuleError, printable
from playrules.authoring.scope_at_cursor import Meaning
from playrules.source.card_lists.delimited import place_in_text
from playrules.source.card_lists.files import is_workbook
from playrules.source.card_lists.groups import SUFFIXES
from playrules.source.finding import Unsaved
from playrules.source.loader import card_list_references
from playrules.source.reader import read_bytes
from playrules.source.tree import Scalar


class ListPlaces:
    """A workbook has no text, so what is in one is shown where the rules name it."""

    def __init__(self, game: Path, unsaved: Unsaved) -> None:
        self._game, self._unsaved = game, unsaved
        self._texts: dict[Path, str] = {}

    def diagnostic(self, found: Diagnostic) -> Diagnostic:
        path = Path(found.file).resolve()
        if not (reference := self._reference(path)):
            return found
        if place := self._in_text(path, found.line, found.column):
            line, column, length, text = place
            shown = printable(text.replace("\t", " "))
            return replace(found, line=line, column=column, length=length, source_line=shown)
        moved = reference.at.diagnostic(found.code, f"In {path.name}: {found.message}", found.severity)
        return moved.noting(*found.notes)

    def meaning(self, found: Meaning) -> Meaning:
        if not found.file or not (reference := self._reference(path := Path(found.file).resolve())):
            return found
        if place := self._in_text(path, found.line, found.column):
            return replace(found, line=place[0], column=place[1])
        source, start, _ = reference.at
        line, column = source.line_and_column(start)
        return replace(found, file=source.name, line=line, column=column)

    def named_by(self, reference: Scalar) -> Path | None:
        """The text file that this value of the game's own file names."""
        here = ((path, each) for path, each in self._references.items() if each.text == reference.text)
        return next((path for path, _ in here if not is_workbook(path)), None)

    @cached_property
    def _references(self) -> dict[Path, Scalar]:
        return card_list_references(self._game, self._unsaved)

    def _reference(self, path: Path) -> Scalar | None:
        return self._references.get(path) if path.suffix.lower() in SUFFIXES else None

    def _in_text(self, path: Path, row: int, column: int) -> tuple[int, int, int, str] | None:
        if is_workbook(path):
            return None
        try:
            if path not in self._texts and path not in self._unsaved:
                self._texts[path] = decode(read_bytes(path, "", limits.FILE_BYTES))[0]
            return place_in_text(self._texts.get(path) or self._unsaved.get(path, ""), row, column)
        except RuleError:
            return None
