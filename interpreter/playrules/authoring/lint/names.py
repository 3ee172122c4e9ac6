"""Names that are listed twice, run together, or hard to tell apart."""

import re
from collections.abc import Iterable, Iterator

from playrules.authoring.lint.outline import Outline, Place, Slip, Usage, listed, scalars_of, short
from playrules.source.spelling import folded
from playrules.source.tree import Scalar, words

_EVENTS = ("before", "after", "enters", "leaves")


def find(outline: Outline, usage: Usage) -> Iterator[Slip]:
    # What players type: each of these is one set, wherever its names are declared.
    typed: dict[str, list[Scalar]] = {"cards": [], "ranks": [], "suits": [], "zones": [], "faces": []}
    for place in outline.places:
        key = "" if place.is_named else place.key.text
        if place.shape.name == "deck":
            for part in ("ranks", "suits"):
                typed[part] += listed(place.entry, part)
        elif place.describes_cards and place.section == "cards":
            typed["cards"].append(place.key)
        elif place.section in ("zones", "dice"):
            typed["zones"].append(place.key)
        elif key in ("rank", "suit", "faces") and place.top in ("deck", "decks", "dice"):
            typed[f"{key.removesuffix('s')}s"] += words(place.node)
        elif key in ("actions", "bots", "teams"):
            yield from _similar(name for name, _ in place.entry)
        elif key == "scoring":
            groups = outline.tree.sections(key)
            yield from _similar(name for _, group in groups for name, _ in group.mapping("categories"))
        elif place.section == "names" or (key == "values" and place.top == "options"):
            yield from _repeated(place, "Remove one.")
            yield from _run_together(place, usage)
            yield from _similar([*scalars_of(place.node), *(name for name, _ in place.entry)])
        elif key in _EVENTS:
            yield from _repeated(place, "The trigger fires twice.")
        elif key == "must_if_able" and place.outer:
            for name in (name for name, _ in place.entry if name.text in place.outer.entry.mapping("must")):
                message = (
                    f"`{short(name.text)}` is also under `must`, which still applies. Remove or rename one."
                )
                yield Slip(name.at, "similar-names", message)
    for names in typed.values():
        yield from _similar(names)


def _similar(names: Iterable[Scalar]) -> Iterator[Slip]:
    first: dict[str, Scalar] = {}
    for name in names:
        other = first.setdefault(folded(name.text), name)
        if other.text != name.text:
            where = other.at.describe_from(name.at)
            message = (
                f"`{short(name.text)}` differs from `{short(other.text)}` on {where} only by case or `_`."
            )
            yield Slip(
                name.at, "similar-names", f"{message} Spell them alike if they are one, or rename one."
            )


def _repeated(place: Place, outcome: str) -> Iterator[Slip]:
    seen = set()
    for name in scalars_of(place.node):
        if name.text in seen:
            yield Slip(name.at, "similar-names", f"`{short(name.text)}` is listed twice. {outcome}")
        seen.add(name.text)


def _run_together(place: Place, usage: Usage) -> Iterator[Slip]:
    names = list(scalars_of(place.node))
    for name in names:
        parts = re.split(r", ?| ", name.text)
        is_list = "," in name.text or len(names) == 1 or usage.words.issuperset(parts)
        if not name.style and len(parts) > 1 and is_list and all(map(str.isidentifier, parts)):
            message = f"This is read as one name. For several, write `[{short(', '.join(parts))}]`."
            yield Slip(name.at, "misread", message)
