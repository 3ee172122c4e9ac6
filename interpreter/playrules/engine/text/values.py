"""Values as plain data and as words."""

import re
from collections.abc import Callable
from typing import Any, assert_never

from playrules.engine.state.core import Core
from playrules.program.model import Program
from playrules.program.types import INT, KIND, RANK, SUIT, Kind, Type, Value

# A bid of (1, spades) is "1 spade".
_ONE_OF_MANY = re.compile(r"^(1 [a-z ]*[^su])s$")
_MOST_ITEMS_SAID = 60


def spaced(name: str) -> str:
    return name.replace("_", " ")


def label_of(program: Program, name: str) -> str:
    return program.labels.get(name) or spaced(name)


def ending_label(program: Program, name: str) -> str:
    """An ending may share its name with an action, such as `fold`."""
    return program.labels.get(f"{name} ending") or label_of(program, name)


def face_name(program: Program, face: int) -> int | str:
    return face if program.face_type == INT else program.names["face"][face]


def zone_words(program: Program, index: int) -> str:
    zone = program.zones[index]
    name = f"{spaced(zone.family)} {label_of(program, zone.key) or zone.number or ''}".strip()
    if zone.player is not None:
        return f"{program.seats[zone.player]}'s {name}"
    return name if zone.team is None else f"{spaced(program.teams[zone.team])}'s {name}"


def place_words(program: Program, index: int, subject: int | None = None) -> str:
    """As in a sentence: `the stock`, `tableau 2`, `P1's hand`, or if P1 is its subject, `hand`."""
    zone = program.zones[index]
    name = label_of(program, zone.family)
    if zone.player is None and zone.team is None:
        return f"{name} {zone.number}" if zone.number else f"the {name}"
    name = f"{name} {zone.number}" if zone.number else name
    owner = (
        label_of(program, program.teams[zone.team or 0])
        if zone.player is None
        else program.seats[zone.player]
    )
    return name if zone.player == subject is not None else f"{owner}'s {name}"


def plain(
    program: Program, core: Core, type_: Type, value: Value, visible: Callable[[int], bool] | None = None
) -> Any:
    """JSON data. With `visible`, a piece that fails it is None, and so is a combo that holds one."""
    if value is None:
        return None
    match type_.kind:
        case "int" | "bool" | "none" | "broken":
            return value
        case "card" | "die" if visible and (value < 0 or not visible(value)):
            return None
        case "card":
            return program.design(value).text
        case "die":
            return face_name(program, core.faces[value])
        case "list":
            return [plain(program, core, type_.element, item, visible) for item in value]
        case "combo" if visible and not all(map(visible, value[1])):
            return None
        case "tuple" | "record" | "combo":
            parts = [plain(program, core, *pair, visible) for pair in zip(type_.parts, value, strict=True)]
            return dict(zip(type_.labels, parts, strict=True)) if type_.labels else parts
        case "zone":
            return program.zones[value].name
        case "player":
            return program.seats[value]
        case "team":
            return program.teams[value]
        case "name":
            return program.names[type_.name][value]
    assert_never(type_.kind)


def card_data(program: Program, index: int) -> dict[str, Any]:
    """What is printed on the cards of one design, as data that is the caller's own."""
    printed, lists = program.printed.get(index) or program.printed.setdefault(index, _printed(program, index))
    card = printed.copy()
    card["attributes"] = attributes = printed["attributes"].copy()
    for name in lists:
        attributes[name] = attributes[name].copy()
    return card


def _printed(program: Program, index: int) -> tuple[dict[str, Any], list[str]]:
    """With the names of the attributes that are lists."""
    design = program.designs[index]

    def named(type_: Type, value: Value) -> Any:
        if type_.kind == "list":
            return [named(type_.element, item) for item in value]
        return program.names[type_.name][value] if type_.kind == "name" and value is not None else value

    types = program.attribute_types
    attributes = {name: named(types[name], value) for name, value in design.attributes.items()}
    return {
        "text": design.text,
        "label": design.label,
        "order": index,
        **{part.name: named(part, getattr(design, part.name)) for part in (RANK, SUIT, KIND)},
        "attributes": attributes,
    }, [name for name, value in attributes.items() if isinstance(value, list)]


def in_words(program: Program, core: Core, type_: Type, value: Value) -> str:
    """As `say` puts it."""
    if value is None:
        return "none"
    match type_.kind:
        case "int":
            return str(value)
        case "player":
            return program.seats[value]
        case "bool":
            return "yes" if value else "no"
        case "card":
            return program.design(value).label
        case "zone":
            return zone_words(program, value)
        case "combo":
            return in_words(program, core, type_.parts[1], value[1])
        case "list":
            said = [in_words(program, core, type_.element, item) for item in value[:_MOST_ITEMS_SAID]]
            said += ["..."] * (len(value) > _MOST_ITEMS_SAID)
            return (" " if type_.element.kind in ("card", "die") else ", ").join(said) or "nothing"
        case "tuple" | "record":
            parts = [pair for pair in zip(type_.parts, value, strict=True) if pair[1] not in (None, ())]
            return _ONE_OF_MANY.sub(r"\1", " ".join(in_words(program, core, *pair) for pair in parts))
    word = str(plain(program, core, type_, value))
    return label_of(program, word) if type_.kind in ("name", "team") else spaced(word)


def map_pieces(type_: Type, value: Value, kinds: tuple[Kind, ...], change: Callable[[int], Value]) -> Value:
    """The same value, with each card or die in it passed through `change`."""
    if value is None or not any(map(type_.mentions, kinds)):
        return value
    if type_.kind in kinds:
        return change(value)
    parts = type_.parts * len(value) if type_.kind == "list" else type_.parts
    return tuple([map_pieces(part, item, kinds, change) for part, item in zip(parts, value, strict=True)])


def pieces_in(type_: Type, value: Value) -> list[int]:
    found: dict[int, int] = {}
    map_pieces(type_, value, ("card", "die"), lambda piece: found.setdefault(piece, piece))
    return list(found)
