"""A rule file's text as entries that know their positions, and edits to that text."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import yaml

_LOGIC = {"define", "vars", "deal", "phases", "routines", "triggers", "modifiers", "scoring", "win"}
_NOT_LOGIC = {"about", "discloses", "prompt", "note", "display", "type", "per", "seen_by", "inputs"}


class Edit(NamedTuple):
    start: int
    end: int
    text: str
    misread: bool = False  # if the file still loads, some of what it says is sure to have no effect


@dataclass(eq=False)
class Entry:
    """A key with its value, or an item of a list, whose key is `-`."""

    path: tuple[str, ...]
    parent: "Entry | None"
    start: int
    value_start: int
    end: int
    value: str = ""  # a scalar, as written
    flow: bool = False
    children: list["Entry"] = field(default_factory=list)

    @property
    def key(self):
        return self.path[-1]

    @property
    def among_steps(self):
        return not {"do", "always"}.isdisjoint(self.path)

    def get(self, key):
        return next((child for child in self.children if child.key == key), None)

    def under(self, key):
        return self.path[-2:-1] == (key,)


class Outline:
    def __init__(self, text, parent=None):
        """`parent` is the outline of the game that this file extends."""
        self.text, self.parent, self.entries = text, parent, []
        self.root = self._read(yaml.compose(text, yaml.SafeLoader), (), None, 0)
        self.logic = [e for e in self.entries if e.path[0] in _LOGIC and _NOT_LOGIC.isdisjoint(e.path)]
        self.steps = [e for e in self.logic if e.key == "-" and e.among_steps and not e.parent.flow]

    def _read(self, node, path, parent, start):
        entry = Entry(path, parent, start, node.start_mark.index, node.end_mark.index)
        self.entries += [entry] if path else []
        if isinstance(node, yaml.ScalarNode):
            entry.value = self.text[entry.value_start : entry.end].rstrip()
            entry.end = entry.value_start + len(entry.value)
            return entry
        for item in node.value:
            name, first, value = (item[0].value, *item) if isinstance(item, tuple) else ("-", item, item)
            entry.children.append(self._read(value, (*path, name), entry, first.start_mark.index))
        entry.flow = bool(node.flow_style)
        entry.end = entry.end if entry.flow else entry.children[-1].end
        return entry

    def names(self, section):
        return [entry for entry in self.entries if entry.under(section)]

    def find(self, pattern):
        """The matches in expressions and steps, but not in sentences."""
        regex = re.compile(pattern)
        for entry in self.logic:
            if entry.among_steps and re.match(r"(if|else if|while|each|match) ", entry.key):
                yield from regex.finditer(self.text, entry.start, entry.start + len(entry.key))
            if entry.value and not re.match(r'"?say ', entry.value):
                yield from regex.finditer(self.text, entry.value_start + (entry.value[0] == ">"), entry.end)

    def swaps(self, pattern, others):
        """Each match, replaced by each of `others[match]`."""
        for found in self.find(pattern):
            yield from (Edit(*found.span(), other) for other in others.get(found[0], ()))

    def lines_of(self, entry):
        return self.text.rfind("\n", 0, entry.start) + 1, self.text.index("\n", entry.end) + 1

    def column(self, entry):
        return entry.start - self.lines_of(entry)[0]

    def shifted(self, entry, columns):
        start, end = self.lines_of(entry)
        lines = self.text[start:end].splitlines(keepends=True)
        return Edit(start, end, "".join(" " * columns + line[max(0, -columns) :] for line in lines))

    def dropped(self, entry):
        """An only child takes its parent with it."""
        siblings = entry.parent.children
        if len(siblings) == 1:
            return self.dropped(entry.parent)
        if not entry.parent.flow:
            return Edit(*self.lines_of(entry), "")
        if entry is siblings[-1]:
            return Edit(siblings[-2].end, entry.end, "")
        return Edit(entry.start, siblings[siblings.index(entry) + 1].start, "")

    def added(self, beside, line):
        """A new line above an entry, as its sibling."""
        return Edit(beside.start, beside.start, f"{line}\n{' ' * self.column(beside)}")
