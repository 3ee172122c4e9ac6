"""Reads bytes into a tree, refusing what would be misread or would take too long."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import yaml

from playrules import _limits as limits
from playrules._decoding import decode
from playrules._errors import RuleError, is_control
from playrules._spans import Source, Span, start_of
from playrules.source.tree import Mapping, Node, Scalar, Sequence, is_empty

_ODD_SPACES = dict.fromkeys(map(ord, "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"), " ")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))


def read_file(path: Path, name: str) -> Node:
    try:
        if path.exists() and not path.is_file():
            raise start_of(name).error("unreadable-file", "This is not an ordinary file.")
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise start_of(name).error("unreadable-file", f"Cannot read this file: {error.strerror}.") from None
    if len(data) > limits.FILE_BYTES:
        raise start_of(name).error("limit", "This file is over the limit of 1 MB.")
    text, encoding = decode(data)
    return read_text(text, name, encoding)


def read_text(text: str, name: str, encoding: str = "utf-8") -> Node:
    source = Source(name, _tidy(text), encoding)
    builder = _TreeBuilder(source)
    try:
        for event in yaml.parse(source.text, Loader=yaml.SafeLoader):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        raise _explain(error, source) from None
    except yaml.reader.ReaderError as error:
        raise _control_error(Span(source, error.position, error.position + 1), error.character) from None
    except (ValueError, OverflowError):
        at = Span(source, builder.reached, builder.reached + 1)
        message = "A `\\U` escape or `%YAML` version after here is out of range."
        raise at.error("yaml-syntax", message) from None
    return builder.root or Scalar(Span(source, 0, 0), "")


def _tidy(text: str) -> str:
    """Undo what editors and word processors do, keeping every line and column in place."""
    text = unicodedata.normalize("NFC", text).translate(_ODD_SPACES | _INVISIBLE)
    lines = []
    for line in re.split(r"\r\n|\r|\n", text.rstrip("\x1a")):
        body = line.strip(" \t")
        indent = line[: len(line) - len(line.lstrip(" \t"))] if body else ""
        indent = indent.replace("\t", " ") if body.startswith("#") else indent
        lines.append(indent + body.replace("\t", " "))
    return "\n".join(lines)


def _control_error(at: Span, code_point: int) -> RuleError:
    return at.error("control-character", f"Remove the control character U+{code_point:04X}.")


def _explain(error: yaml.MarkedYAMLError, source: Source) -> RuleError:
    problem, context = error.problem or "", error.context or ""
    mark = inner = error.problem_mark
    if error.context_mark and ("quoted scalar" in context or "simple key" in context or "flow" in context):
        mark = error.context_mark
    in_brackets = "flow" in context and inner and mark and inner.line == mark.line
    if in_brackets and inner and source.text.startswith("[", inner.index):
        message = 'Inside brackets, an expression that has a `[` needs quotes: `"winners == [P1]"`.'
        return Span(source, inner.index, inner.index + 1).error("yaml-syntax", message)
    offset = min(mark.index if mark else 0, len(source.text))
    at = Span(source, offset, offset + 1)
    line, column = source.line_and_column(offset)
    text = source.lines[line - 1]
    before = text[: column - 1]
    if text.lstrip(" ").startswith("\t"):
        return at.error("yaml-tab", "This line is indented with a tab. Use spaces.")
    if text.startswith("```"):
        advice = "This is a Markdown code fence. Remove it, and the one that closes it."
    elif "escape" in problem:
        advice = "A backslash inside double quotes starts an escape. Use single quotes."
    elif "quoted scalar" in context:
        advice = "This quotation mark is never closed."
    elif "flow" in context:
        advice = (
            "This bracket is not closed, or holds a `[`, `{`, `?` or `: ` that YAML takes for its own. "
            "Close it, quote the value, or give each entry a line of its own."
        )
    elif "simple key" in context and re.match(r"\s*\w+:\S", text):
        advice = "Put a space after the `:`."
    elif "simple key" in context:
        advice = "This line needs a `: ` after its key, or a `- ` before it, or more indentation."
    elif "mapping values" in problem and ": " in before:
        advice = "This value holds a `: `, which YAML takes for a key. Put the value in quotes."
    elif "mapping values" in problem:
        advice = "This key is indented further than the line above it allows, or that line lacks its `: `."
    elif before.strip():
        advice = "YAML cannot read this value as it stands. Put the whole value in quotes."
    elif "cannot start any token" in problem:
        advice = "A line cannot start with this character. Put the text in quotes."
    else:
        advice = "This line's indentation matches nothing above it. Line it up with its neighbours."
    return at.error("yaml-syntax", advice)


@dataclass
class _Open:
    """A list or mapping whose end has not been read yet."""

    node: Sequence | Mapping
    anchor: str | None
    nodes_before: int
    key: Scalar | None = None
    height: int = 1


class _TreeBuilder:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.root: Node | None = None
        self.reached = 0
        self._open: list[_Open] = []
        self._anchors: dict[str | None, tuple[Node, int, int]] = {}
        self._nodes = 0

    def take(self, event: yaml.Event) -> None:
        assert event.start_mark and event.end_mark
        at = Span(self.source, event.start_mark.index, event.end_mark.index)
        self.reached = at.end
        if getattr(event, "tag", None):
            raise at.error("yaml-tag", "YAML takes a leading `!` for a tag, and rule files have none.")
        if isinstance(event, yaml.ScalarEvent):
            scalar = Scalar(at, event.value, event.style or "")
            if not scalar.text.isprintable():
                for character in scalar.text:
                    if character != "\n" and is_control(character):
                        raise _control_error(at, ord(character))
            self._count(at, nodes=1, height=0)
            self._anchors[event.anchor] = (scalar, 1, 0)
            self._attach(scalar, 0)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise at.error(
                    "yaml-alias",
                    f"An alias inside its own anchor would pass the nesting limit of {limits.NESTING}."
                    if any(each.anchor == event.anchor for each in self._open)
                    else f"There is no anchor `&{event.anchor}` above. If this is text, put it in quotes.",
                )
            node, size, height = self._anchors[event.anchor]
            self._count(at, size, height)
            self._attach(node, height)
        elif isinstance(event, yaml.CollectionStartEvent):
            kind = Mapping if isinstance(event, yaml.MappingStartEvent) else Sequence
            self._count(at, nodes=1, height=1)
            self._open.append(_Open(kind(at, flow=bool(event.flow_style)), event.anchor, self._nodes - 1))
        elif isinstance(event, yaml.CollectionEndEvent):
            done = self._open.pop()
            done.node.at = done.node.at._replace(end=at.end)
            self._anchors[done.anchor] = (done.node, self._nodes - done.nodes_before, done.height)
            self._attach(done.node, done.height)

    def _count(self, at: Span, nodes: int, height: int) -> None:
        self._nodes += nodes
        if self._nodes > limits.NODES:
            message = f"The file is over the limit of {limits.NODES:,} nodes, counting aliases."
            raise at.error("limit", message)
        if len(self._open) + height > limits.NESTING:
            raise at.error("limit", f"The file is nested beyond the limit of {limits.NESTING} levels.")

    def _attach(self, node: Node, height: int) -> None:
        if not self._open:
            if self.root is not None and not is_empty(node):
                raise node.at.error("yaml-syntax", "A rule file holds one document. Remove the `---` above.")
            self.root = self.root or node
            return
        parent = self._open[-1]
        parent.height = max(parent.height, height + 1)
        if parent.node.flow and isinstance(node, Scalar) and not node.style:
            self._refuse_split_call(node)
        if isinstance(parent.node, Sequence):
            parent.node.items.append(node)
        elif parent.key is not None:
            if is_empty(node):
                node = Scalar(parent.key.at, "")
            parent.node.entries[parent.key.text] = (parent.key, node)
            parent.key = None
        elif not isinstance(node, Scalar):
            message = "YAML reads this as a key in brackets. Put the text in quotes."
            raise node.at.error("yaml-syntax", message)
        elif node.text in parent.node.entries:
            first = parent.node.key(node.text).at.line
            message = f"`{node.text[:60]}` is given twice, on line {first} and line {node.at.line}."
            raise node.at.error("duplicate-key", message)
        else:
            parent.key = node

    def _refuse_split_call(self, node: Scalar) -> None:
        if node.text.count("(") > node.text.count(")") and self.source.text.startswith(",", node.at.end):
            message = "Inside brackets, YAML cuts this at the comma. Give it a line of its own."
            raise node.at.error("yaml-comma", message)
