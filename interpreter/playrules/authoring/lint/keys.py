"""Keys that are read as names because of their indentation, and keys that do nothing where they stand."""

from collections.abc import Iterator

from playrules.authoring.lint.outline import Outline, Place, Slip, Usage, is_left_blank, short
from playrules.source.merge_keys import is_merge_key
from playrules.source.tree import Mapping, Scalar, is_empty

# Keys that nobody would choose as a name, unlike `ask`, `deal` or `pick`.
_NEVER_NAMES = {
    *("about", "alike", "automatic", "categories", "copies", "discloses", "do", "during", "ends_when"),
    *("expect", "from", "given", "must", "must_if_able", "never_sees", "once_each", "payoff_range", "per"),
    *("phases", "prompt", "ranks", "repeat_until", "routines", "seen_by", "suits", "that", "then"),
    *("turns_from", "vars", "when", "without"),
}
_ENTRIES = {
    **{"actions": "an action", "bots": "a bot", "cards": "a group of cards", "categories": "a category"},
    **{"combos": "a combo", "decks": "a deck", "define": "a definition", "dice": "a zone of dice"},
    **{"inputs": "an input", "must": "a condition", "must_if_able": "a condition", "names": "a set of names"},
    **{"phases": "a phase", "pick": "a pick", "ranks": "a rank", "routines": "a routine", "rules": "a rule"},
    **{"scoring": "a scoring group", "suits": "a suit", "tests": "a test", "triggers": "a trigger"},
    **{"vars": "a variable", "win": "an ending", "zones": "a zone", "modifiers": "a modifier"},
}
# An entry of these is there to be named by other rules.
_REFERRED_TO = ("define", "dice", "inputs", "names", "routines", "vars", "zones")


def find(outline: Outline, usage: Usage) -> Iterator[Slip]:
    yield from _deal_undone(outline)
    for place in outline.places:
        if is_merge_key(place.key, place.node):
            message = 'Here `<<` is read as a name, though other YAML tools would merge it. Write `"<<"`.'
            yield Slip(place.key.at, "misread", message)
        elif place.section in _ENTRIES:
            yield from _taken_for_a_name(place, usage)
        elif place.key.text == "about" and place.outer and place.outer.section == "names":
            message = (
                "`about` is read as one of the names. A set takes none: describe each name, or use a comment."
            )
            yield Slip(place.key.at, "misread", message)
        elif _is_blank_key(place):
            name = place.key.text
            message = f"`{name}` has nothing after it, so it does nothing. Give it a value, or remove it."
            yield Slip(place.key.at, "no-effect", message)
        for key, reason in _idle_keys(place):
            if key in place.entry:
                yield Slip(place.entry.key(key).at, "no-effect", f"`{key}` does nothing here: {reason}")


def _deal_undone(outline: Outline) -> Iterator[Slip]:
    own = [key for key, _ in outline.tree.mapping("deal") if outline.owns(key.at)]
    for name, phase in outline.tree.sections("phases")[:1] if own else ():
        if isinstance(phase.get("deal"), Mapping) and "when" not in phase:
            message = (
                f"This deal is undone at once, as `{short(name.text)}` gathers the deck for its own `deal`."
            )
            yield Slip(own[0].at, "no-effect", f"{message} Change that one.")


def _is_blank_key(place: Place) -> bool:
    """An empty section at the top level is a heading for what is yet to come."""
    is_heading = place.outer is not None and place.outer.outer is None and place.shape.name != "text"
    is_meant = place.is_named or is_heading or (place.top == "tests" and place.key.text in ("only", "packs"))
    return not is_meant and is_left_blank(place.key, place.node)


def _taken_for_a_name(place: Place, usage: Usage) -> Iterator[Slip]:
    name, section = place.key.text, place.outer
    assert section and section.outer
    is_sure = name in _NEVER_NAMES or (name == "deal" and _is_deal(place))
    is_sure |= name == "actions" and (place.section == "actions" or is_empty(place.node))
    if place.section in _REFERRED_TO:
        is_odd = name not in usage.words
    else:
        is_flag = isinstance(place.node, Scalar) and place.node.as_bool is not None
        is_odd = is_sure or is_flag or (place.section, name) == ("categories", "points")
        is_odd &= name not in usage.words or place.section not in ("pick", "categories", "cards")
    if not is_odd:
        return
    inner, outer = place.shape.keys.get(name), section.outer.shape.keys.get(name)
    advice = []
    if inner and (is_sure or inner.fits(place.node)):
        siblings = [*section.entry.entries]
        above = siblings[: siblings.index(name)][-1:]
        is_flat = not above or not place.shape.keys.keys().isdisjoint(above)
        target = "a name of your own" if is_flat else f"`{short(above[0])}`"
        if is_sure or (above and is_empty(section.entry.entries[above[0]][1])):
            advice.append(f"indent it under {target}")
    if outer and (is_sure or (outer.fits(place.node) and name not in section.outer.entry.entries)):
        advice.append(f"line it up with `{place.section}`")
    if is_sure and not advice and (level := _level_with(name, section.outer)):
        advice.append(f"line it up with `{level}`")
    if advice:
        message = f"`{name}` is read as the name of {_ENTRIES[place.section]}."
        yield Slip(place.key.at, "misread", f"{message} If it is the key, {', or '.join(advice)}.")


def _is_deal(place: Place) -> bool:
    """Such as `deal: {hand: 5}`."""
    root = place
    while root.outer:
        root = root.outer
    return (
        bool(place.entry.entries) and place.entry.entries.keys() <= root.entry.mapping("zones").entries.keys()
    )


def _level_with(key: str, place: Place) -> str:
    """The nearest key further out that this one could stand beside."""
    while place.outer and key not in place.outer.shape.keys:
        place = place.outer
    return place.key.text if place.outer else ""


def _idle_keys(place: Place) -> Iterator[tuple[str, str]]:
    entry, section = place.entry, place.section
    if section == "options" and "values" in entry:
        yield "range", "`values` lists the choices. Keep one of the two."
    elif section in ("phases", "routines") and not entry.mapping("actions").entries:
        yield "prompt", f"`{short(place.key.text)}` has no `actions`. Put it beside those that it is for."
    elif section == "triggers" and "pick" not in entry and not entry.flag("optional"):
        for key in ("prompt", "note"):
            yield key, "this trigger asks nobody. Add `optional: true` or a `pick`, or use a `say` step."
    elif place.key.text == "refill" and not place.is_named and "from" not in entry:
        for key in ("keep", "when"):
            yield key, "add `from`, the zone to refill from."
    if section in ("actions", "triggers") and not entry.mapping("pick").entries:
        if entry.flag("secret"):
            yield "secret", "it hides only picks, and there are none. Make the choice a `pick` of one action."
        yield "must_if_able", "with no `pick`, there are no moves to choose among. Use `must`."
