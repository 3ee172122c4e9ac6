"""OpenSpiel's information state: all that a seat has seen, equal for games that it cannot tell apart."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from playrules._playthrough import Playthrough
from playrules.engine.knowledge.event_data import event_data
from playrules.engine.knowledge.memory import Memory
from playrules.engine.knowledge.view import Viewer
from playrules.engine.state.events import Event, observed

Data = dict[str, Any]
Own = tuple[int, str] | None  # a seat and its move's text


def _facts(view: Data) -> Iterator[tuple[str, Any]]:
    """What a view holds that no event tells of."""
    # No name in a rule file has a colon, so none of these is taken for a variable.
    yield ":turn", view["turn"]
    yield ":phases", [f"{phase['name']} {phase['number'] or ''}".strip() for phase in view["phases"]]
    yield ":scores", [scorer["score"] for scorer in [*view["players"], *view["teams"]]]
    for player in view["players"]:
        for box, points in (item for group in player["sheet"] for item in group["boxes"].items()):
            if points is not None:
                yield f"{player['name']}:{box}", points
    yield from view["vars"].items()
    for owner in [*view["players"], *view["teams"], *view["zones"]]:
        yield from ((f"{owner['name']}.{name}", value) for name, value in owner["vars"].items())
    for zone in view["zones"]:
        for place, piece in enumerate(zone["pieces"], 1):
            own = piece.get("vars", {}) if piece else {}
            yield from ((f"{zone['name']}.{place}.{name}", value) for name, value in own.items())
    yield ":active", [player["name"] for player in view["players"] if player["active"]]
    decision = view["decision"]
    yield ":asked", decision and " ".join(filter(None, [*decision["asked"], decision["name"]]))
    yield ":prompt", decision and decision["prompt"]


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


class _Account(NamedTuple):
    """What one moment adds to a seat's story, and what the next moment is compared with."""

    text: str
    facts: frozenset[str] = frozenset()
    latest: Event | None = None


class Moment:
    """A link in a game's past. It keeps a core and its latest events, but not its menus."""

    def __init__(
        self, state: Playthrough | None, earlier: "Moment | None" = None, own_move: Own = None, heir: int = -1
    ) -> None:
        """With no state, a draw is still open. In a sample, only the `heir` recalls what was earlier."""
        self.earlier, self._own_move, self.heir = earlier, own_move, heir
        self._table = state and (state.ruleset.evaluator, state.core)
        self._events = state.history.latest if state else ()
        self._accounts: dict[int, _Account] = {}

    def recalled_by(self, seat: int) -> str:
        """Most moments are never asked about, so their accounts are worked out only here."""
        past = [self]
        while past[-1].earlier and past[-1].heir in (-1, seat):
            past.append(past[-1].earlier)
        accounts = [_Account(f"P{seat + 1}")]
        for moment in (moment for moment in reversed(past) if moment.heir != seat):
            accounts.append(moment.account(seat, accounts[-1]))
        return "\n".join(account.text for account in accounts if account.text)

    def account(self, seat: int, before: _Account) -> _Account:
        return self._accounts.get(seat) or self._accounts.setdefault(seat, self._account(seat, before))

    def _account(self, seat: int, before: _Account) -> _Account:
        lines = [f"> {self._own_move[1]}"] if self._own_move and self._own_move[0] == seat else []
        if not self._table:
            return before._replace(text="\n".join(lines))
        (evaluator, core), latest = self._table, before.latest
        program = evaluator.program
        for observation in (observed(program, event, seat) for event in self._events):
            lines += _event_lines(event_data(program, latest, observation))
            latest = observation
        # What the seat remembers of the cards follows from the events.
        view = Viewer(evaluator, core, Memory(program), seat).view()
        facts = [f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in _facts(view)]
        news = " ".join(fact for fact in facts if fact not in before.facts)
        return _Account("\n".join(filter(None, [*lines, news])), frozenset(facts), latest)
