"""A YAML tree that remembers where each part was written. Every scalar stays text."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, final

from playrules._spans import Source, Span

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,18}")
_ESCAPE_LENGTHS = {"x": 4, "u": 6, "U": 10}
STANDARD = {"ranks": [*"23456789", "10", *"JQKA"], "suits": ["clubs", "diamonds", "hearts", "spades"]}


class Splice(NamedTuple):
    """A stretch of a scalar's text that was put in the place of a word."""

    start: int
    end: int
    word_start: int
    word_end: int
    origin: "Scalar | None"
    margin: int  # how far into the stretch the origin's text begins


@final
@dataclass(eq=False)
class Scalar:
    at: Span
    text: str
    style: str = ""  # the quote or block mark that opens it, or `!` for plain text tagged `!!str`
    # For text that inherits: what was written, and what was put into it.
    written: "Scalar | None" = None
    splices: tuple[Splice, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not self.style and self.text in ("", "~", "null")

    @property
    def as_int(self) -> int | None:
        return int(self.text) if _WHOLE_NUMBER.fullmatch(self.text) else None

    @property
    def as_bool(self) -> bool | None:
        return _TRUTHS.get(self.text.lower())

    def span(self, start: int, end: int) -> Span:
        """Where `text[start:end]` was written, whatever folding or quoting came between."""
        if self.written:
            return self._spliced_span(self.written, start, end)
        offsets = self._offsets
        if not offsets:
            return self.at
        last = len(offsets) - 1
        first = offsets[min(start, last)]
        return Span(self.at.source, first, max(first, offsets[min(max(end - 1, 0), last)]) + 1)

    def _spliced_span(self, written: "Scalar", start: int, end: int) -> Span:
        first, last = start, end
        for each in self.splices:
            if each.origin and each.start + each.margin <= start and end <= each.end - each.margin:
                return each.origin.span(start - each.start - each.margin, end - each.start - each.margin)
            if start >= each.start:
                first = each.word_start if start < each.end else each.word_end + start - each.end
            if end > each.start:
                last = each.word_end + max(end - each.end, 0)
        return written.span(first, last)

    @cached_property
    def parsed(self) -> dict[object, object]:
        """What the parser has made of it, so that each further set-up of a game need not parse it again."""
        return {}

    def __reduce__(self) -> tuple[type["Scalar"], tuple[object, ...]]:
        return Scalar, (self.at, self.text, self.style, self.written, self.splices)

    @cached_property
    def _offsets(self) -> range | list[int]:
        source, position, end = self.at.source.text, self.at.start, self.at.end
        if source[position:end] == self.text:
            return range(position, end)
        if anchor := re.compile(r"(?:[&!]\S+\s+)+").match(source, position, end):
            position = anchor.end()
        if self.style in ("|", ">"):
            position = source.find("\n", position, end) + 1 or end
        elif self.style in ("'", '"'):
            position += 1
        offsets = []
        for character in self.text:
            if not character.isspace():
                while position < end and source[position].isspace():
                    position += 1
            offsets.append(min(position, end))
            if self.style == '"' and source[position : position + 1] == "\\":
                length = _ESCAPE_LENGTHS.get(source[position + 1 : position + 2], 2)
                position += 12 if length == 6 and character > "\uffff" else length
            elif not character.isspace():
                position += 2 if self.style == character == "'" else 1
        return offsets


@final
@dataclass(eq=False)
class Sequence:
    at: Span
    items: list["Node"] = field(default_factory=list)
    flow: bool = False


@final
@dataclass(eq=False)
class Mapping:
    at: Span
    entries: "Entries" = field(default_factory=dict)
    flow: bool = False

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None

    def __iter__(self) -> Iterator[tuple[Scalar, "Node"]]:
        return iter(self.entries.values())

    def get(self, key: str) -> "Node | None":
        """The value under a key; an empty value counts as absent."""
        entry = self.entries.get(key)
        return None if entry is None or is_empty(entry[1]) else entry[1]

    def key(self, key: str) -> Scalar:
        return self.entries[key][0]

    def scalar(self, key: str) -> Scalar | None:
        node = self.get(key)
        return node if isinstance(node, Scalar) else None

    def mapping(self, key: str) -> "Mapping":
        return as_mapping(self.get(key), self.at)

    def sections(self, key: str) -> list[tuple[Scalar, "Mapping"]]:
        """The named entries under a key, such as each zone of `zones`. A bare name has an empty mapping."""
        return [(name, as_mapping(node, name.at)) for name, node in self.mapping(key)]

    def without(self, keys: Container[str]) -> "Mapping":
        return Mapping(self.at, {name: entry for name, entry in self.entries.items() if name not in keys})

    def items(self, key: str) -> list["Node"]:
        return as_items(self.get(key))

    def scalars(self, key: str) -> list[Scalar]:
        return [item for item in self.items(key) if isinstance(item, Scalar)]

    def text(self, key: str, default: str = "") -> str:
        node = self.scalar(key)
        return default if node is None else node.text.strip()

    def flag(self, key: str, default: bool = False) -> bool:
        node = self.scalar(key)
        return default if node is None else bool(node.as_bool)


Node = Scalar | Sequence | Mapping
Entries = dict[str, tuple[Scalar, Node]]


def is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and node.is_empty


def as_mapping(node: Node | None, fallback: Span) -> Mapping:
    return node if isinstance(node, Mapping) else Mapping(node.at if node else fallback)


def as_items(node: Node | None) -> list[Node]:
    """A list's items. One value on its own is a list of one."""
    if node is None or is_empty(node):
        return []
    return node.items if isinstance(node, Sequence) else [node]


def words(node: Node | None) -> list[Scalar]:
    """The words of `7C 2D`, `7C, 2D` or `[7C, 2D]`, each with its own place."""
    scalars = [item for item in as_items(node) if isinstance(item, Scalar)]
    words = [(item, match) for item in scalars for match in re.finditer(r"[^\s,]+", item.text)]
    return [Scalar(item.span(*match.span()), match.group(), "'") for item, match in words]


def loose_scalar(text: str, origin: str) -> Scalar:
    """Text that came from a caller instead of a file."""
    return Scalar(Span(Source(origin, text), 0, len(text)), text)
