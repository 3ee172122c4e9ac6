"""Reads the top-level `must`, which says what options, players and cards go together."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from playrules._errors import RuleError
from playrules._spans import Span
from playrules.checker.expressions.context import Context
from playrules.checker.expressions.conversion import choose
from playrules.program.expressions import Apply, Const, Function, Query, Read, within
from playrules.program.types import BOOL
from playrules.source.tree import Mapping, Node, Scalar, as_mapping


class Requirement(NamedTuple):
    at: Span
    refusal: str
    test: Function


def read_requirements(context: Context, tree: Mapping) -> Iterator[Requirement]:
    for key, node in tree.mapping("must"):
        with context.log.carrying_on():
            yield _requirement(context, key, node)


def plainly_unmet(context: Context, tree: Mapping) -> Requirement | None:
    """For a game that has failed to load, which may be for that very reason."""
    for key, node in tree.mapping("must"):
        with suppress(RuleError, KeyError):  # Some of its names may not have been declared.
            found = _requirement(context, key, node)
            if isinstance(found.test.body, Const) and not found.test.body.value:
                return found
    return None


def _requirement(context: Context, key: Scalar, node: Node) -> Requirement:
    entry, scope = as_mapping(node, key.at), context.scope(key.at)
    that = entry.get("that") if isinstance(node, Mapping) else node
    if that is None:
        raise key.at.error("missing-key", f"`{key.text}` needs `that`, the condition itself.")
    test = scope.expect(that, BOOL)
    if when := entry.get("when"):
        test = choose(test.at, scope.expect(when, BOOL), test, Const(BOOL, test.at, True))
    for part in within(test):
        if isinstance(part, Read) or (isinstance(part, Apply) and isinstance(part.operation, Query)):
            raise part.at.error(
                "not-constant", "A top-level `must` is tested before play, so cannot read this."
            )
    refusal = f"This set-up breaks the rule: {key.text.replace('_', ' ')}. {entry.text('about')}".strip()
    return Requirement(key.at, refusal, Function(key.text, test, len(scope.slots)))
