"""Steps that can never run, or that leave nothing behind."""

import re
from collections.abc import Iterator

from playrules.authoring.lint.outline import (
    Outline,
    Place,
    Slip,
    Step,
    Usage,
    code_in,
    is_left_blank,
    is_say,
    short,
    steps_of,
    verb,
)
from playrules.source.tree import Mapping, Node, Scalar

_LET = re.compile(r"\s*let\s+(\w+)\s*=")


def find(outline: Outline, _: Usage) -> Iterator[Slip]:
    variables = {"direction": "direction", "score": "player.score", "active": "player.active"}
    for place in outline.places:
        if place.section == "vars":
            owner = place.entry.text("per").replace("team", "player.team")
            variables[place.key.text] = f"{owner}.{place.key.text}".lstrip(".")
    declared: dict[Place, set[str]] = {}
    for steps, place in outline.blocks:
        earlier = declared.setdefault(place, _inputs(place))
        # A phase that is running its `always` steps has ended already, so `end` may skip none of them.
        yield from _unreachable(steps) if place.key.text != "always" else ()
        yield from _empty_branches(steps)
        yield from _unread_lets(steps, variables, earlier)
        earlier |= {found[1] for line, _ in steps if (found := _LET.match(line.text))}


def _inputs(place: Place) -> set[str]:
    while place.outer and place.section != "routines":
        place = place.outer
    return {*place.entry.mapping("inputs").entries, *["result"] * ("result" in place.entry)}


def _unreachable(steps: list[Step]) -> Iterator[Slip]:
    if (last := _last_to_run(steps)) is not None and last + 1 < len(steps):
        line, body = steps[last]
        cause = f"`{short(line.text)}` above it leaves" if body is None else "every branch above it leaves"
        message = f"This step never runs, since {cause} first. Move it up, or check the indentation."
        if line.at.source is not steps[last + 1][0].at.source:
            message = (
                "This step never runs, since the inherited steps leave first. Put it before `inherited`."
            )
        yield Slip(steps[last + 1][0].at, "unreachable-step", message)


def _last_to_run(steps: list[Step]) -> int | None:
    """The position of the first step that always leaves."""
    all_leave = False
    for position, (line, body) in enumerate(steps):
        if body is None and verb(line) in ("end", "return", "cancel"):
            return position
        if body is not None and (verb(line) == "if" or (verb(line) == "else" and all_leave)):
            all_leave = _last_to_run(steps_of(body)) is not None
            if all_leave and line.text.strip() == "else":
                return position
    return None


def _empty_branches(steps: list[Step]) -> Iterator[Slip]:
    for line, body in steps:
        if verb(line) == "else" and is_left_blank(line, body):
            yield Slip(
                line.at, "no-effect", "This block has no steps. Indent them further than its first word."
            )
        elif verb(line) == "match" and isinstance(body, Mapping) and "else" not in body:
            for case in (case for case, branch in body if is_left_blank(case, branch)):
                message = "This case has no steps, and does not share those of the next. Give it its own."
                yield Slip(case.at, "no-effect", message)


def _unread_lets(steps: list[Step], variables: dict[str, str], earlier: set[str]) -> Iterator[Slip]:
    if not any(_LET.match(line.text) for line, _ in steps):
        return
    later: set[str] = set()
    for line, body in reversed(steps):
        found = _LET.match(line.text)
        if found and (name := found[1]) not in later and (name in variables or name in earlier):
            target = name if name in earlier else variables[name]
            message = f"`let` makes a new `{name}`, which nothing reads. To change `{target}`, write"
            yield Slip(line.at, "misread", f"{message} `set {target} = ...`.")
        later.update(_words(line), _words(body))


def _words(node: Node | None) -> Iterator[str]:
    """The names that these steps may read. A field, such as the `score` of `player.score`, is not one."""
    if isinstance(node, Scalar):
        yield from re.findall(r"(?<![\w.])\w+|(?<=\.\.)\w+", code_in(node, "say" if is_say(node) else "code"))
    elif node:
        for child in [part for entry in node for part in entry] if isinstance(node, Mapping) else node.items:
            yield from _words(child)
