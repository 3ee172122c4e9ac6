"""Carries out YAML's merge key, `<<`."""

from playrules.source.shapes import ANYTHING, Shape, file_shape
from playrules.source.tree import Entries, Mapping, Node, Scalar, Sequence, as_items

_NEVER_NAMED = ("steps", "table")  # their keys are parsed, and `<<` does not parse


def with_keys_merged(root: Node) -> Node:
    return _merged(root, file_shape(), parsed_keys=False)


def is_merge_key(key: Scalar, value: Node) -> bool:
    """As YAML sees it."""
    holds_mappings = not isinstance(value, Scalar) and all(isinstance(v, Mapping) for v in as_items(value))
    return key.text == "<<" and not key.style and holds_mappings


def _merged(node: Node, shape: Shape, *, parsed_keys: bool) -> Node:
    """Builds new nodes, because aliases share them."""
    if isinstance(node, Scalar):
        return node
    if isinstance(node, Sequence):
        items = [_merged(item, shape.item, parsed_keys=parsed_keys) for item in node.items]
        return Sequence(node.at, items, node.flow)
    entries: Entries = {}
    for key, value in node:
        inner = shape.under(key.text)
        is_parsed = parsed_keys or (inner is not None and inner.name in _NEVER_NAMED)
        # Where an entry such as an action can be called `<<`, and this is one, it stays one.
        if is_merge_key(key, value) and (
            is_parsed or not inner or inner is ANYTHING or not inner.fits(value)
        ):
            for each in as_items(value):
                lent = _merged(each, shape, parsed_keys=parsed_keys)
                assert isinstance(lent, Mapping)
                entries |= {name: entry for name, entry in lent.entries.items() if name not in entries}
        else:
            entries[key.text] = (key, _merged(value, inner or ANYTHING, parsed_keys=is_parsed))
    return Mapping(node.at, entries, node.flow)
