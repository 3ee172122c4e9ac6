"""Converts between the library's columns, which count composed characters, and a client's units."""

import re
import unicodedata

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def line_of(text: str, index: int) -> str:
    lines = re.split(r"\r\n|\r|\n", text)
    return lines[index] if index < len(lines) else ""


def to_column(line: str, units: int, encoding: str) -> int:
    codec, width = _CODECS[encoding]
    before = line.encode(codec, "replace")[: units * width].decode(codec, "ignore")
    return len(unicodedata.normalize("NFC", before)) + 1


def to_units(line: str, column: int, encoding: str) -> int:
    codec, width = _CODECS[encoding]
    end = column - 1
    while end < len(line) and len(unicodedata.normalize("NFC", line[: end + 1])) < column:
        end += 1
    return len(line[:end].encode(codec, "replace")) // width
