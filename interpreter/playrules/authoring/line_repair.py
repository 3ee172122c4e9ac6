"""Finishes a half-typed line, so that the checker gets as far as the cursor."""

import re
from collections.abc import Iterator
from contextlib import suppress

from playrules._errors import RuleError
from playrules.source.reader import read_text
from playrules.source.tree import Mapping, Node, Scalar, Sequence
from playrules.syntax.parser import parse_expression, parse_header, parse_step

STAND_IN = "being_typed"
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_ENDINGS = ("", ": gather", " to stock", " = 0", " else 0")
_LEAD = re.compile(r"\s*(?:-\s+)*(?:[^:]*:\s+)?")


def mended_lines(before: str, after: str) -> list[str]:
    """Whole lines with `STAND_IN` at the cursor, the most faithful first."""
    head = before + STAND_IN
    lines = [head + after, *(head + _closers(before) + ending for ending in _ENDINGS)]
    lines.append(head + " else 0" + _closers(before))
    lead = _LEAD.match(before)
    alone = subject_of(before) + STAND_IN
    lines += [f"{lead.group() if lead else ''}{verb}{alone}" for verb in ("assert ", "")]
    return list(dict.fromkeys(lines))


def subject_of(before: str) -> str:
    """The `top(pile).` that the text ends with, or nothing if it does not end with a field's dot."""
    if not before.endswith(".") or before.endswith(".."):
        return ""
    start, depth = len(before), 0
    while start and (depth or re.match(r"[\w.)\]]", before[start - 1])):
        start -= 1
        depth += (before[start] in ")]") - (before[start] in "([")
    return before[start:]


def _closers(before: str) -> str:
    waiting: list[str] = []
    for position, character in enumerate(before):
        if waiting and character == waiting[-1]:
            waiting.pop()
        elif character in _CLOSERS:
            waiting.append(_CLOSERS[character])
        elif character in "\"'" and before[:position].rstrip()[-1:] in ("-", ":", "[", ","):
            waiting.append(character)
    return "".join(reversed(waiting))


def scalar_at(text: str, line: int, column: int) -> tuple[Scalar, tuple[str, ...]] | None:
    """The key or value at a place, and the keys that lead to it. None if the text is not YAML."""
    try:
        root = read_text(text, "")
    except RuleError:
        return None
    offset = sum(len(each) + 1 for each in root.at.source.lines[: line - 1]) + column - 1
    found = (each for each in scalars(root) if each[0].at.start <= offset < each[0].at.end)
    return next(found, None)


def scalars(node: Node, keys: tuple[str, ...] = ()) -> Iterator[tuple[Scalar, tuple[str, ...]]]:
    if isinstance(node, Sequence):
        for item in node.items:
            yield from scalars(item, keys)
    elif isinstance(node, Mapping):
        for key, value in node:
            yield key, keys
            yield from scalars(value, (*keys, key.text))
    else:
        yield node, keys


def could_be_code(scalar: Scalar) -> bool:
    """Far cheaper than checking a whole game, so it sifts the mended lines first."""
    for parse in (parse_expression, parse_step, parse_header):
        with suppress(RuleError):
            parse(scalar)
            return True
    return any(STAND_IN in inside for inside in re.findall(r"\{[^{}]*\}", scalar.text))
