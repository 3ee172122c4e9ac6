"""Names, lists and an outline's phrases, as a rulebook words them."""

from collections.abc import Iterable
from typing import Any

import playrules
from playrules_runner.common.words import spaced
from playrules_runner.printing.markup import Content, tag

Data = dict[str, Any]


class Words:
    def __init__(self, game: playrules.Game) -> None:
        self._labels: dict[str, str] = game.presentation["labels"]

    def label(self, name: str) -> str:
        return self._labels.get(name) or spaced(name)

    def title(self, name: str) -> str:
        return capital(self.label(name))

    def ending(self, name: str) -> str:
        return capital(self._labels.get(f"{name} ending") or self.label(name))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """With its full stop and a space after it, or nothing."""
    text = text.strip()
    return text and f"{capital(text)}{'' if text[-1] in '.!?…。！？”)' else '.'} "


def listed(items: Iterable[str]) -> str:
    *others, last = [*items] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def phrase(before: str, found: Data | None, after: str = ". ") -> Content:
    if not found:
        return None
    return [before, found["words"] if "words" in found else tag("code", found["formula"]), after]


def table(style: str, head: list[str], rows: Iterable[Iterable[Content]]) -> Content:
    """The first cell of each row is its heading. With no rows there is no table."""
    body = [tag("tr", tag("th", first), (tag("td", cell) for cell in rest)) for first, *rest in rows]
    top = tag("thead", tag("tr", (tag("th", cell) for cell in head)))
    return tag(f"table.{style}", top, tag("tbody", body)) if body else None
