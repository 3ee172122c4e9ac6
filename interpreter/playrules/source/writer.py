"""Writes a tree back as YAML that reads to the same tree."""

from collections.abc import Iterator

import yaml

from playrules.source.tree import Mapping, Node, Scalar


def to_yaml(node: Node) -> str:
    events = [yaml.StreamStartEvent(), yaml.DocumentStartEvent(), *_events(node)]
    events += [yaml.DocumentEndEvent(), yaml.StreamEndEvent()]
    return str(yaml.emit(events, Dumper=yaml.SafeDumper, allow_unicode=True, width=110))


def _events(node: Node) -> Iterator[yaml.Event]:
    if isinstance(node, Scalar):
        if node.is_empty:
            yield yaml.ScalarEvent(None, None, (True, True), node.text or "~")
        else:
            is_special = node.text == "<<" or (node.text == "remove" and node.style)
            may_be_plain = not (is_special or Scalar(node.at, node.text).is_empty)
            yield yaml.ScalarEvent(None, None, (may_be_plain, True), node.text)
    elif isinstance(node, Mapping):
        yield yaml.MappingStartEvent(None, None, True, flow_style=_fits_in_brackets(node))
        for key, value in node:
            yield from _events(key)
            yield from _events(value)
        yield yaml.MappingEndEvent()
    else:
        yield yaml.SequenceStartEvent(None, None, True, flow_style=_fits_in_brackets(node))
        for item in node.items:
            yield from _events(item)
        yield yaml.SequenceEndEvent()


def _fits_in_brackets(node: Node) -> bool:
    if isinstance(node, Scalar):
        return True
    children = [value for _, value in node] if isinstance(node, Mapping) else node.items
    return node.flow and all(map(_fits_in_brackets, children))
