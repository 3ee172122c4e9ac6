"""Changes that a variant or a pack makes in the wrong place, or that wipe more than they say."""

import re
from collections.abc import Iterator

from playrules.authoring.lint.outline import (
    Outline,
    Place,
    Slip,
    Usage,
    is_left_blank,
    is_say,
    short,
    steps_of,
)
from playrules.source.merge import Replacement
from playrules.source.spelling import meant_by
from playrules.source.tree import Mapping, Node, Scalar, as_items, is_empty

# By section, the key for which a plain value is short.
_SHORT_FOR = {"vars": "start", "categories": "points"}
_MOST_COMPARED = 300


def find(outline: Outline, _: Usage) -> Iterator[Slip]:
    for replacement in outline.rules.replaced:
        yield from (
            _lost_steps(replacement) if replacement.path[-1] in ("do", "always") else _wiped(replacement)
        )
    actions = [place for place in outline.places if place.section == "actions"]
    inherited = {place.key.text: place for place in actions if not outline.adds(place)}
    for action in actions:
        if (other := inherited.get(action.key.text)) and outline.adds(action):
            yield from _action_elsewhere(action, other)
    for phase in outline.places:
        if phase.section == "phases" and (other := inherited.get(phase.key.text)) and outline.adds(phase):
            yield from _phase_for_action(phase, other)
    groups = [place for place in outline.places if place.describes_cards and place.section == "cards"]
    described = [group for group in groups if group.entry.entries.keys() - {"copies"}]
    bare = [group for group in groups if [*group.entry.entries] == ["copies"]]
    for group in bare[:_MOST_COMPARED]:
        others = (other.key.text for other in described if other.key.at.source is not group.key.at.source)
        if meant := meant_by(group.key.text, others):
            message = f"This makes a new kind of card, with no attributes. Did you mean `{meant}`?"
            yield Slip(group.key.at, "overrides-nothing", message)


def _gist(node: Node) -> Iterator[tuple[str, ...]]:
    """What each step does, and to what: enough to know it again when it is rewritten."""
    for line, body in steps_of(node):
        words = re.findall(r"[\w.]+", line.text)
        if body and not is_say(line):
            yield from _gist(body)
        elif words:
            yield (
                words[0],
                *(word.rpartition(".")[2] for word in words[1:2] if words[0] in ("set", "run", "let")),
            )


def _lost_steps(replacement: Replacement) -> Iterator[Slip]:
    """New steps that neither keep nor rewrite any of the old were likely meant to join them."""
    _, key, old, new = replacement
    before, after = ({each for each in _gist(node) if each != ("say",)} for node in (old, new))
    is_merged = isinstance(old, Mapping) and isinstance(new, Mapping)
    if before and as_items(new) and not is_merged and before.isdisjoint(after):
        message = f"This replaces all of the parent's steps ({old.at.describe_from(key.at)})."
        yield Slip(
            key.at, "replaces-steps", f"{message} To add to them, put `- inherited` where they should run."
        )


def _wiped(replacement: Replacement) -> Iterator[Slip]:
    path, key, old, new = replacement
    name, where = short(key.text), old.at.describe_from(key.at)
    long_key = "min" if path == ("players",) else _SHORT_FOR.get(path[-2]) if len(path) > 1 else None
    if isinstance(old, Mapping) and old.entries and is_left_blank(key, new):
        message = f"With nothing under it, this empties `{name}` ({where})."
        yield Slip(
            key.at, "misread", f"{message} Indent the changes under it, or write `{name}: ~` to empty it."
        )
    elif isinstance(old, Mapping) and long_key == "start" and not is_empty(new):
        if lost := [other for other in ("per", "seen_by", "values", "display") if other in old]:
            message = f"This replaces all of `{name}` ({where}), which loses its `{lost[0]}`."
            yield Slip(key.at, "misread", f"{message} Write `{name}: {{start: {short(new.at.text)}}}`.")
    elif isinstance(new, Mapping) and long_key and long_key not in new.entries and isinstance(old, Scalar):
        is_blank = old.is_empty or old.text in ("0", "false") or (long_key, old.text) == ("min", "1")
        if not is_blank and not (long_key == "min" and "default" in new):
            message = f"This replaces the `{short(old.text)}` of `{name}` ({where})."
            yield Slip(key.at, "misread", f"{message} To keep it, add `{long_key}: {short(old.text)}`.")


def _action_elsewhere(action: Place, other: Place) -> Iterator[Slip]:
    """A new action with conditions and no steps, named as one that has steps in another phase."""
    assert other.outer and other.outer.outer
    if (
        action.entry.entries.keys() - {"about", "automatic"}
        and "do" not in action.entry
        and "do" in other.entry
    ):
        name, phase = short(action.key.text), short(other.outer.outer.key.text)
        message = f"This adds a `{name}` that does nothing. The parent's is in `{phase}`"
        yield Slip(
            action.key.at, "overrides-nothing", f"{message} ({other.key.at.describe_from(action.key.at)})."
        )


def _phase_for_action(phase: Place, action: Place) -> Iterator[Slip]:
    assert phase.outer and action.outer and action.outer.outer
    keys, home = phase.entry.entries.keys(), action.outer.outer
    if keys <= {"about", "when", "do"} and ("do" not in keys or phase.outer.outer is home):
        message = f"This adds a phase. To change the action `{short(phase.key.text)}`, put it under the"
        yield Slip(phase.key.at, "overrides-nothing", f"{message} `actions` of `{short(home.key.text)}`.")
