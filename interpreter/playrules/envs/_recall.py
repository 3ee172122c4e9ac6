"""All that a seat has ever seen, as text: the same exactly where the seat cannot tell two games apart."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from playrules._state import State

Data = dict[str, Any]


def _facts(view: Data) -> Iterator[tuple[str, Any]]:
    """What a view holds that no event tells of."""
    yield from view["vars"].items()
    for owner in [*view["players"], *view["teams"], *view["zones"]]:
        yield from ((f"{owner['name']}.{name}", value) for name, value in owner["vars"].items())
    for zone in view["zones"]:
        for place, piece in enumerate(zone["pieces"], 1):
            own = piece.get("vars", {}) if piece else {}
            yield from ((f"{zone['name']}.{place}.{name}", value) for name, value in own.items())
    yield "active", [player["name"] for player in view["players"] if player["active"]]
    yield (
        "asked",
        view["decision"] and " ".join(filter(None, [*view["decision"]["asked"], view["decision"]["name"]])),
    )
    yield "prompt", view["decision"] and view["decision"]["prompt"]


def _event_lines(event: Data) -> list[str]:
    """The log leaves out where in a zone each piece lay, and sightings that nobody remarks on."""
    details = []
    for entry in event.get("pieces", ()):
        piece = entry["piece"]
        spots = [entry[key] for key in ("from", "to", "at") if key in entry]
        if event["kind"] != "deal" or piece:
            places = [
                spot["zone"] + ("" if spot["place"] is None else f".{spot['place'] + 1}") for spot in spots
            ]
            details.append(f"{piece.get('label', piece['text']) if piece else '?'} {'>'.join(places)}")
    return [*event["lines"], *[f"({', '.join(details)})"] * bool(details)]


class Recall(NamedTuple):
    text: str
    events: int = 0
    facts: tuple[tuple[str, str], ...] = ()

    def noting(self, line: str) -> "Recall":
        return self._replace(text=f"{self.text}\n{line}")

    def updated(self, state: State, seat: str, view: Data) -> "Recall":
        events = state.events(seat, self.events)
        facts = tuple((name, json.dumps(value, ensure_ascii=False)) for name, value in _facts(view))
        known = set(self.facts)
        news = " ".join(f"{name}={value}" for name, value in facts if (name, value) not in known)
        lines = [self.text, *(line for event in events for line in _event_lines(event)), *[news] * bool(news)]
        return Recall("\n".join(lines), self.events + len(events), facts)
