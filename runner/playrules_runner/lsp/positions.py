"""Converts between the library's columns, which count composed visible characters, and a client's units."""

import re
import unicodedata
from bisect import bisect_left

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_UNCOUNTED = dict.fromkeys(map(ord, "\ufeff\u200b"))


def _columns(text: str) -> int:
    return len(unicodedata.normalize("NFC", text).translate(_UNCOUNTED))


def line_of(text: str, index: int) -> str:
    lines = re.split(r"\r\n|\r|\n", text)
    return lines[index] if index < len(lines) else ""


def to_column(line: str, units: int, encoding: str) -> int:
    codec, width = _CODECS[encoding]
    before = line.encode(codec, "replace")[: units * width].decode(codec, "ignore")
    return _columns(before) + 1


def to_units(line: str, column: int, encoding: str) -> int:
    codec, width = _CODECS[encoding]
    end = bisect_left(range(1, len(line) + 1), column, key=lambda length: _columns(line[:length]))
    return len(line[:end].encode(codec, "replace")) // width
