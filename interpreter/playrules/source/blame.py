"""Moves a fault in a parent's lines to the line of the variant, or pack, that brings it about.

The cause is found by leaving entries out. If the fault goes when `deck` is left out, and again when only
`deck.cards.joker` is, that is the cause. If it stays when every entry is left out, it is the parent's own.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from playrules._errors import Diagnostic, RuleError, SetupError
from playrules.source.finding import GamePath, Unsaved, bundled_folder
from playrules.source.inheritance import inherits
from playrules.source.loader import open_rules
from playrules.source.merge import NOT_RULES
from playrules.source.tree import Mapping, Node, Scalar
from playrules.source.writer import to_yaml

_LINKS = ("extends", "pack_for")
_HARMLESS = (*NOT_RULES, *_LINKS)
_MOST_TRIES = 24

Loaded = TypeVar("Loaded")
Keys = tuple[str, ...]
# What is wrong with the file, as this unsaved text has it. It may raise RuleError instead.
Attempt = Callable[[Unsaved], list[Diagnostic]]


def loaded(game: GamePath, unsaved: Unsaved, load: Callable[[Unsaved], Loaded]) -> Loaded:
    """What `load` gives. Its errors are raised at the lines where the file's author can mend them."""

    def attempt(text: Unsaved) -> list[Diagnostic]:
        load(text)
        return []

    try:
        return load(unsaved)
    except SetupError:
        raise
    except RuleError as error:
        raise RuleError(*Blame(game, unsaved, attempt).placed(error.diagnostics)) from None


def _without(tree: Mapping, keys: Keys) -> Mapping:
    if len(keys) == 1:
        return tree.without(keys)
    inner = _without(tree.mapping(keys[0]), keys[1:])
    return Mapping(tree.at, tree.entries | {keys[0]: (tree.key(keys[0]), inner)})


class Blame:
    """For the faults that one attempt found, which share their further tries."""

    def __init__(self, game: GamePath, unsaved: Unsaved, attempt: Attempt) -> None:
        self._unsaved, self._attempt = unsaved, attempt
        self._results: dict[Keys, list[Diagnostic] | None] = {}
        self._named: dict[Keys, Scalar] = {}
        self._values: dict[Scalar, Node] = {}
        self._messages: set[str] = set()
        self._tree, self._inherited = None, set[Path]()
        with suppress(RuleError):
            self._path, self._tree, self._inherited = open_rules(game, unsaved)

    def placed(self, found: Iterable[Diagnostic], *, only_if_caused: bool = False) -> list[Diagnostic]:
        """Those with one cause become one, with a note for each place in the parent."""
        found, placed = list(found), list[Diagnostic]()
        self._messages |= {each.message for each in found}
        causes: dict[Scalar, list[Diagnostic]] = {}
        for each in found:
            cause = self._cause(self._tree, each) if self._tree and self._is_inherited(each) else None
            if only_if_caused and (not cause or (self._tree and not self._cures(self._tree, (), each))):
                continue
            if cause:
                causes.setdefault(cause, []).append(each)
            else:
                placed.append(each)
        return placed + [_moved(faults, key, self._values.get(key, key)) for key, faults in causes.items()]

    def _is_inherited(self, fault: Diagnostic) -> bool:
        return Path(fault.file).resolve() in self._inherited

    def _cause(self, tree: Mapping, fault: Diagnostic) -> Scalar | None:
        """The key to point at, whose text is the whole path to it."""
        link = next(tree.key(key) for key in _LINKS if key in tree)
        if not self._cures(tree, (), fault):
            # Nobody can mend a bundled game where it lies.
            return link if Path(fault.file).resolve().is_relative_to(bundled_folder().resolve()) else None
        keys: Keys = ()
        cause, entry = link, tree.without(_HARMLESS)
        value: Node = entry
        while entry.entries and (name := self._culprit(tree, keys, entry, fault)):
            keys, (cause, value), entry = (*keys, name), entry.entries[name], entry.mapping(name)
        named = self._named.setdefault(keys, replace(cause, text=".".join(keys)) if keys else link)
        self._values[named] = value
        return named

    def _culprit(self, tree: Mapping, keys: Keys, entry: Mapping, fault: Diagnostic) -> str | None:
        """An entry that the variant itself needs cannot be left out, so is found by ruling out the rest."""
        words = f"{fault.message} {fault.source_line}"
        doubtful = []
        for name in sorted(entry.entries, key=lambda name: name.partition("(")[0] not in words):
            if (cures := self._cures(tree, (*keys, name), fault)) is None:
                doubtful.append(name)
            elif cures:
                return name
        is_telling = len(doubtful) == 1 or (doubtful and doubtful[0] in words)
        return doubtful[0] if is_telling else None

    def _cures(self, tree: Mapping, keys: Keys, fault: Diagnostic) -> bool | None:
        """Whether leaving out that entry does, or with no keys all. None if that breaks something else."""
        if keys not in self._results and len(self._results) < _MOST_TRIES:
            less = _without(tree, keys) if keys else tree.without(tree.entries.keys() - _HARMLESS)
            unsaved = copy(self._unsaved)
            unsaved[self._path.resolve()] = to_yaml(less)
            try:
                self._results[keys] = self._attempt(unsaved)
            except RuleError as error:
                self._results[keys] = error.diagnostics or None
        if (left := self._results.get(keys)) is None:
            return None if keys else True
        if any((each.file, each.line, each.code) == (fault.file, fault.line, fault.code) for each in left):
            return False
        return True if not keys or all(each.message in self._messages for each in left) else None


def _moved(faults: list[Diagnostic], key: Scalar, value: Node) -> Diagnostic:
    first, parent = faults[0], Path(faults[0].file).name
    start = f"In {parent}" if key.text in _LINKS else f"With `{key.text}`, in {parent}"
    moved = key.at.diagnostic(first.code, f"{start}: {first.message}", first.severity)
    places = list(
        dict.fromkeys(f"{each.file}:{each.line}: {each.source_line.strip()[:160]}" for each in faults)
    )
    more = [f"And {len(places) - 3} more lines there."] * (len(places) > 3)
    if key.text.endswith((".do", ".always")) and not inherits(value):
        more.append(
            "These steps replace the parent's. To add to them, put `- inherited` where they should run."
        )
    return moved.noting(*places[:3], *more, *first.notes)
