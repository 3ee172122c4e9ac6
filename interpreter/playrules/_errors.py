"""Diagnostics, and the exceptions that carry them."""

import difflib
import logging
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

Severity = Literal["error", "warning"]

_MOST_COMPARED = 1_000


@dataclass(frozen=True)
class Diagnostic:
    """One finding about a rule file. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    severity: Severity
    code: str
    message: str
    source_line: str = field(default="", compare=False)
    length: int = field(default=1, compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}[{self.code}]: {self.message}"

    def noting(self, *notes: str) -> "Diagnostic":
        """A copy with more notes."""
        return replace(self, notes=(*self.notes, *map(printable, notes)))

    def to_dict(self) -> dict[str, Any]:
        keys = ("file", "line", "column", "severity", "code", "message")
        return {key: getattr(self, key) for key in keys} | {"notes": list(self.notes)}


class PlayrulesError(Exception):
    """The base of every error that this library raises on purpose."""


class RuleError(PlayrulesError):
    """A rule file is faulty. `diagnostics` says where and why."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = list(diagnostics)

    def __str__(self) -> str:
        return "\n".join(line for each in self.diagnostics for line in (str(each), *each.notes))


class PlayError(RuleError):
    """A rule went wrong during play, or play reached a limit."""


class SetupError(RuleError, ValueError):
    """The caller asked for something that the game does not have, such as an option or a seat."""

    def __init__(self, message: str) -> None:
        super().__init__()
        self.args = (printable(message),)

    def __str__(self) -> str:
        return str(self.args[0])


class SaveError(PlayrulesError):
    """A game could not be saved, or a saved game could not be opened."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class IllegalMove(PlayrulesError, ValueError):
    """A move was refused. `rule` names the condition that it breaks, where there is one."""

    def __init__(self, message: str, rule: str | None = None) -> None:
        super().__init__(printable(message))
        self.rule = rule


class UnknownMove(IllegalMove):
    """The text is no move that this decision knows."""


class AmbiguousMove(IllegalMove):
    """The text could be more than one legal move."""


def is_control(character: str) -> bool:
    """Whether a terminal would obey this character, or reorder text for it, instead of drawing it."""
    if "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069":
        return True
    return unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join("\ufffd" if is_control(character) else character for character in text)


def listing(words: Iterable[str], joiner: str = "or", most: int = 12) -> str:
    """`a, b or c`, cut short when long."""
    items = list(words)
    if len(items) > most:
        return f"{', '.join(items[:most])} {joiner} {len(items) - most} more"
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no known word is close."""
    by_lower = {name.lower(): name for name in known if name != word}
    word = word.lower()[:100]
    names = list(by_lower)
    if len(names) > _MOST_COMPARED:
        # Comparing is slow, and one slip leaves the start or the end of a word as it was.
        starting = [name for name in names if name.startswith(word[:3])]
        names = starting[:50] + [name for name in names if name.endswith(word[-3:])][:50]
    close = difflib.get_close_matches(word, names, n=1, cutoff=0.7)
    return f" Did you mean `{by_lower[close[0]]}`?" if close else ""


def valid_choices(word: str, known: Iterable[str]) -> str:
    """A close match where there is one, otherwise all that would be valid."""
    names = list(known)
    return did_you_mean(word, names) or (f" Use {listing(f'`{name}`' for name in names)}." if names else "")


@cache
def tell_once(message: str) -> None:
    """A remark that is no part of a result. Unless logging is set up, it goes to standard error."""
    logging.getLogger("playrules").warning("playrules: %s", printable(message))
