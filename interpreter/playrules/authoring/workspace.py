"""Answers an editor's questions about rule files, saved or not."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from pathlib import Path

from playrules._errors import Diagnostic, RuleError
from playrules._facade import public
from playrules._game import Game
from playrules.authoring.checking import check_unsaved
from playrules.authoring.line_repair import (
    STAND_IN,
    could_be_code,
    mended_lines,
    scalar_at,
    scalars,
    subject_of,
)
from playrules.authoring.list_places import ListPlaces
from playrules.authoring.scope_at_cursor import Meaning, ScopeAtCursor, function_meanings, step_meanings
from playrules.authoring.testing import TestRun, run_unsaved_tests
from playrules.source import finding, loader
from playrules.source.card_lists.groups import file_and_sheet, references
from playrules.source.finding import Unsaved, bundled_parents
from playrules.source.loader import load_rules
from playrules.source.reader import read_file, read_text
from playrules.source.recognition import Verdict
from playrules.source.tidying import composed
from playrules.source.tree import as_mapping

_LINK_KEYS = ("extends", "include", "part_of", "pack_for", "packs")
_STEP_KEYS = {"do", "always"}
_PROSE_KEYS = {"about", "name", "source", "discloses", "label"}
_STEP_STARTS = re.compile(r"(?:^\s*-\s+|:\s+|\bdo:\s*\[(?:.*,)?\s*)[\"']?$")
_BLOCK_FOLLOWS = re.compile(r"\b(?:(run)\s+(?:\w+\s*=\s*)?|end\s+(?:this\s+)?)$")


@public
class Workspace:
    """Rule files as an editor holds them. `unsaved` maps paths, which need not exist, to their text.

    If `confined`, no other file is read, but for the bundled games.
    Lines and columns count from 1, as in a Diagnostic. In a CSV card list they are those of its text.
    An xlsx list is read from disk, whatever text it is given.
    """

    @public
    def __init__(self, unsaved: Mapping[str, str], *, confined: bool = False) -> None:
        self._unsaved: Unsaved = finding.Confined() if confined else {}
        for path, text in unsaved.items():
            self._unsaved[Path(path).resolve()] = re.sub(r"\r\n?", "\n", composed(text))

    def load(
        self,
        game: str,
        *,
        players: int | None = None,
        options: Mapping[str, int | bool | str] | None = None,
        packs: Iterable[str] = (),
        without_packs: Iterable[str] = (),
    ) -> Game:
        """As `playrules.load`, from the unsaved text."""
        return Game(load_rules(game, packs, without_packs, self._unsaved), players, options or {})

    def run_tests(self, game: str) -> TestRun:
        """As `playrules.run_tests`, from the unsaved text."""
        return run_unsaved_tests([game], self._unsaved, "", None)

    def files(self, game: str) -> list[str]:
        """This file, then its parts, parents, packs and card lists, as far as a fault lets them be found."""
        return [str(path) for path in loader.game_files(game, self._unsaved)]

    def candidates(self, game: str) -> list[str]:
        """Paths that are not among `files`, but may be once they change."""
        own = loader.game_files(game, self._unsaved)
        named = (each.resolve() for path in own for each in _named_by(path, self._unsaved))
        return [str(path) for path in dict.fromkeys(named) if path not in own]

    def diagnostics(self, path: str) -> list[Diagnostic]:
        """The quick layers of `check`. An error in another file is also noted where it comes in."""
        file = Path(path).resolve()
        if not (lines := self._lines(file)):
            return []
        found = list(map(ListPlaces(file, self._unsaved).diagnostic, check_unsaved(str(file), self._unsaved)))
        errors = [each for each in found if each.severity == "error"]
        if errors and all(Path(each.file).resolve() != file for each in errors):
            first = errors[0]
            links = (n for key in _LINK_KEYS for n, text in enumerate(lines) if text.startswith(f"{key}:"))
            names_list = re.compile(rf"^[^#]*\bcards:.*\b{re.escape(os.path.basename(first.file))}")
            row = next((n for n, text in enumerate(lines) if names_list.match(text[:500])), next(links, 0))
            message = f"In {os.path.basename(first.file)}, line {first.line}: {first.message}"
            moved = replace(first, file=str(file), line=row + 1, column=1, message=message)
            found.append(replace(moved, source_line=lines[row], length=len(lines[row])))
        return found

    def completions(self, path: str, line: int, column: int) -> list[Meaning]:
        """The names that could be written here, the nearest first. The line may be unfinished."""
        file = Path(path).resolve()
        before, _, after = self._split(file, line, column) or ("#", "", "")
        if re.search(r"(^|\s)#", before) or not before.strip():
            return []
        if re.fullmatch(r"extends:\s+", before):
            return [Meaning(name, "game") for name in bundled_parents()]
        first: dict[str, Meaning] = {}
        for each in self._while_typing(file, line, before, after):
            if STAND_IN not in each.name:
                first.setdefault(each.name, each)
        return list(first.values())

    def meanings(self, path: str, line: int, column: int) -> list[Meaning]:
        """What the name or file named here is: one meaning, or one for each form of a function or step."""
        file = Path(path).resolve()
        return list(map(ListPlaces(file, self._unsaved).meaning, self._meanings(file, line, column)))

    def _meanings(self, file: Path, line: int, column: int) -> list[Meaning]:
        if not (parts := self._split(file, line, column)):
            return []
        before, word, after = parts
        place = scalar_at(self._unsaved[file], line, len(before) + 1)
        if place and len(place[1]) == 1 and place[1][0] in _LINK_KEYS:
            find = _pack if place[1] == ("packs",) else _linked
            target = find(file, place[0].text, self._unsaved)
            return [Meaning(place[0].text, "file", str(target), file=str(target))] if target else []
        if (
            place
            and place[1][-1:] == ("cards",)
            and (target := ListPlaces(file, self._unsaved).named_by(place[0]))
        ):
            return [Meaning(place[0].text, "file", str(target), file=str(target))]
        if not word or re.search(r"(^|\s)#", before) or (place and _is_prose(place[1], before)):
            return []
        in_steps = bool(place and _STEP_KEYS & {*place[1]})
        if in_steps and _STEP_STARTS.search(before) and (steps := _named(word, step_meanings())):
            return steps
        try:
            scope = ScopeAtCursor(file, self._unsaved, line, len(before) + 1)
        except RuleError:
            return _named(word, self._while_typing(file, line, before, after))[:1]
        if place and not scope.reached and re.match(r"say\s", place[0].text):
            return []
        found = _named(word, _usable(scope, before))
        if not found and not scope.reached:
            found = _named(word, scope.owned())
        if after.startswith("("):
            found = [each for each in found if "(" in each.detail] or found
        return _named(word, function_meanings()) if found and found[0].kind == "function" else found[:1]

    def _lines(self, file: Path) -> list[str]:
        """No lines at all for a file that is not open, or is some other kind of YAML."""
        is_ours = file in self._unsaved and finding.recognise(file, self._unsaved) is Verdict.OURS
        return self._unsaved[file].split("\n") if is_ours else []

    def _split(self, file: Path, line: int, column: int) -> tuple[str, str, str] | None:
        """A line as the text before the word at this column, the word, and the rest."""
        lines = self._lines(file)
        if not 1 <= line <= len(lines):
            return None
        text = lines[line - 1]
        for word in re.finditer(r"\w+", text):
            if word.start() <= column - 1 <= word.end():
                return text[: word.start()], word.group(), text[word.end() :]
        return text[: column - 1], "", text[column - 1 :]

    def _while_typing(self, file: Path, line: int, before: str, after: str) -> Iterator[Meaning]:
        lines = self._lines(file)
        best: ScopeAtCursor | None = None
        keys: tuple[str, ...] = ()
        for mended in mended_lines(before, after):
            text = "\n".join([*lines[: line - 1], mended, *lines[line:]])
            column = mended.index(STAND_IN) + 1
            if not (place := scalar_at(text, line, column)):
                continue
            keys = keys or place[1]
            if _is_prose(place[1], before) or re.search(r"(?:-|:)\s+[\"']?say\s[^{]*$", before):
                return
            if could_be_code(place[0]):
                with suppress(RuleError):
                    mended_files = copy(self._unsaved)
                    mended_files[file] = text
                    scope = ScopeAtCursor(file, mended_files, line, column)
                    best = scope if scope.reached else best or scope
                    if scope.reached or _BLOCK_FOLLOWS.search(before):
                        break
        in_steps = bool(_STEP_KEYS & {*keys})
        if in_steps and _STEP_STARTS.search(before):
            yield from step_meanings()
        elif best and (best.reached or in_steps or keys[:1] == ("define",) or "expect" in keys):
            yield from _usable(best, before)


def _usable(scope: ScopeAtCursor, before: str) -> Iterable[Meaning]:
    if subject := subject_of(before):
        return scope.fields(subject[:-1])
    if verb := _BLOCK_FOLLOWS.search(before):
        return [each for each in scope.blocks() if each.kind == "routine" or not verb.group(1)]
    return [*scope.names(), *scope.blocks()]


def _named(word: str, meanings: Iterable[Meaning]) -> list[Meaning]:
    return [each for each in meanings if each.name == word]


def _is_prose(keys: tuple[str, ...], before: str) -> bool:
    return bool(keys) and keys[-1] in _PROSE_KEYS and not re.search(r"\{[^{}:]*$", before)


def _named_by(file: Path, unsaved: Unsaved) -> Iterator[Path]:
    """What a rule file links to, and what lies where its packs do."""
    if file.suffix.lower() not in finding.SUFFIXES:
        return
    with suppress(RuleError):
        top = read_text(unsaved[file], "") if file in unsaved else read_file(file, "")
        names = [each.text for each, keys in scalars(top) if len(keys) == 1 and keys[0] in _LINK_KEYS]
        names = [name for name in names if name.lower().endswith(finding.SUFFIXES)]
        names += [found[0] for each in references(as_mapping(top, top.at)) if (found := file_and_sheet(each))]
        yield from (file.parent / name.replace("\\", "/") for name in names if name.isprintable())
    with suppress(OSError):
        yield from (
            each for each in sorted(file.with_suffix("").iterdir()) if each.suffix in finding.SUFFIXES
        )


def _linked(file: Path, reference: str, unsaved: Unsaved) -> Path | None:
    if reference.lower().endswith(finding.SUFFIXES):
        path = Path(os.path.normpath(file.parent / reference.replace("\\", "/")))
        return path if finding.may_read(path, unsaved) and os.path.isfile(path) else None
    return finding.bundled_folder() / f"{reference}.yaml" if reference in bundled_parents() else None


def _pack(file: Path, name: str, unsaved: Unsaved) -> Path | None:
    """A pack lies in the folder named after the game, or after one that it extends."""
    levels = [file]
    with suppress(RuleError):
        for level in levels:
            for suffix in finding.SUFFIXES:
                if found := _linked(level, f"{level.stem}/{name}{suffix}", unsaved):
                    return found
            top = read_text(unsaved[level], "") if level in unsaved else read_file(level, "")
            parents = (
                _linked(level, each.text, unsaved) for each in as_mapping(top, top.at).scalars("extends")
            )
            levels += [parent for parent in parents if parent and parent not in levels]
    return None
