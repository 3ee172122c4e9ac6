"""Warns of what loads, but almost surely with another meaning than its author's."""

from collections.abc import Iterator
from itertools import islice

from playrules._errors import Diagnostic
from playrules._ruleset import Ruleset
from playrules.authoring.lint import cards, keys, names, overrides, punctuation, steps
from playrules.authoring.lint.outline import Outline, Usage

_FINDERS = (punctuation.find, overrides.find, cards.find, keys.find, names.find, steps.find)
_MOST_OF_A_KIND = 100


def slips(rulesets: list[Ruleset]) -> Iterator[Diagnostic]:
    """Of one game's set-ups. What any pack uses is used, and a parent's lines are its own affair."""
    distinct = {id(each.rules): each for each in rulesets}.values()
    outlines = [Outline(each.rules) for each in distinct]
    usage = Usage(outlines, {name for each in distinct for name in each.checked.context.builtins})
    seen: set[tuple[str, int]] = set()
    for outline in outlines:
        for find in _FINDERS:
            own = (slip for slip in find(outline, usage) if outline.owns(slip.at))
            for slip in islice(own, _MOST_OF_A_KIND):
                # Of two accounts of one place, the first is nearer the cause.
                if (place := (slip.at.source.name, slip.at.start)) not in seen:
                    seen.add(place)
                    yield slip.at.diagnostic(slip.code, slip.message, "warning")
