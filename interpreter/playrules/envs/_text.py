"""A view as plain text."""

import json
from collections.abc import Iterator
from typing import Any

from playrules._errors import printable

Data = dict[str, Any]


def _variables(owner: Data) -> list[str]:
    variables = owner.get("vars", {})
    return [f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in variables.items()]


def _lines(view: Data) -> Iterator[list[str]]:
    phases = [phase["name"] + f" {phase['number']}" * bool(phase["number"]) for phase in view["phases"]]
    yield [f"{view['game']}, as {view['seat'] or 'a spectator'} sees it:", ", ".join(phases)]
    yield _variables(view)
    for scorer in [*view["players"], *view["teams"]]:
        boxes = [pair for group in scorer.get("sheet", ()) for pair in group["boxes"].items()]
        filled = [f"{box}={points}" for box, points in boxes if points is not None]
        out = ["inactive"] * (not scorer.get("active", True))
        yield [f"{scorer['name']}:", f"score={scorer['score']}", *out, *_variables(scorer), *filled]
    for zone in (zone for zone in view["zones"] if zone["size"]):
        pieces = [" ".join([p["text"], *_variables(p)]) if p else "?" for p in zone["pieces"]]
        shown = pieces if any(zone["pieces"]) else [f"{zone['size']} unseen"]
        known = [f"(known: {' '.join(zone['known'])})"] * bool(zone["known"])
        yield [f"{zone['name']}:", *shown, *known, *_variables(zone)]
    result = view["result"]
    yield [result["text"]] if result else [f"{view['to_move']} to move.", view["decision"]["prompt"]]


def described(view: Data) -> str:
    return "\n".join(printable(" ".join(filter(None, words))) for words in _lines(view) if words)
