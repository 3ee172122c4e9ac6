"""Splits a line into words and symbols."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from playrules.source.tree import Scalar

SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
DASHES = str.maketrans("–—−‑", "----")  # what a word processor makes of `-`

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<word>[\w\u0300-\u036f\u0900-\u0e7f♣♦♥♠]+)
      | (?P<quoted>'[^']+'|"[^"]+"|‘[^’]+’|“[^”]+”)
      | (?P<COMPARE>==|!=|<=|>=|<|>)
      | (?P<UPDATE>\+=|-=|\*=)
      | (?P<TIMES>\*|//|%)
      | (?P<symbol>\.\.|[-+=.,()\[\]])
      | (?P<stray>\S)
    )""",
    re.VERBOSE,
)
_ADVICE = {
    "/": "There are no fractions. Use `//`, which rounds down.",
    "&": "Write `and`.",
    "|": "Write `or`.",
    "!": "Write `not`, or `!=` for different.",
    "≤": "Write `<=`.",
    "≥": "Write `>=`.",
    "≠": "Write `!=`.",
    "…": "Write a range with two dots, as in `1..6`.",
    "×": "Write `*`.",
    ";": "Give each step a line of its own.",
    **dict.fromkeys("'\"‘“", "It is never closed."),
    **dict.fromkeys("’”", "Names need no quotes."),
    "{": "In text, one pair of braces goes round a value: `{pot}`. In a step, it needs none.",
}


class Piece(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def split(scalar: Scalar, start: int, end: int) -> Iterator[Piece]:
    for match in _TOKEN.finditer(scalar.text[start:end].rstrip().translate(DASHES)):
        kind = match.lastgroup or ""
        first, last = (start + offset for offset in match.span(kind))
        text = scalar.text[first:last] if kind == "quoted" else match.group(kind)
        if kind == "stray":
            name = unicodedata.name(text, "unnamed character").lower()
            message = f"`{text}` ({name}) has no meaning here. {_ADVICE.get(text, '')}".strip()
            raise scalar.span(first, last).error("syntax", message)
        yield Piece(kind, text.translate(SUIT_LETTERS), first, last)
