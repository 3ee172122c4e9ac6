"""What one connection is sent. It learns of the game only by its own seat's view, events and moves."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

import playrules
from playrules_runner.web import limits
from playrules_runner.web.tables.match import Match
from playrules_runner.web.tables.store import Handover, Record

Data = dict[str, Any]

# A page connects again after this, as after any dropped connection.
TRY_AGAIN = 1012
UNKNOWN = 4404
CLOSED = 4410
TOO_MANY = 4429

HAS_CLOSED = "This table has closed."
# In a record's `rematch`, where the others are seats.
OPENER = "opener"
NO_CHOICES: Data = {"offers": (), "parts": ()}


class Closing(NamedTuple):
    code: int
    reason: str


@dataclass(eq=False)
class Client:
    """One connection. `outbox` holds its messages, and last how to close it."""

    seat: str | None
    is_host: bool
    outbox: asyncio.Queue[str | Closing] = field(default_factory=asyncio.Queue)
    tab: str = ""  # the same each time that one page connects
    runs_table: bool = False  # whether this is whoever set it up
    told: int | None = None  # how many events, or None if it must start afresh
    beats: int = 0  # how many of the story's it has been sent
    handovers: int = 0  # the number of the last that it has been sent
    replay: playrules.State | None = None
    closed: bool = False

    def send(self, message: str | Data) -> None:
        if self.outbox.qsize() >= limits.UNSENT_MESSAGES:
            self.close(TRY_AGAIN)
        if not self.closed:
            self.outbox.put_nowait(message if isinstance(message, str) else encoded(message))

    def close(self, code: int, reason: str = "") -> None:
        if not self.closed:
            self.closed = True
            self.outbox.put_nowait(Closing(code, reason))


def encoded(message: Data) -> str:
    return msgspec.json.encode(message).decode()


def ready(fields: Data) -> Data:
    """Encoded already, for keeping: the garbage collector need not search bytes."""
    return {name: msgspec.Raw(msgspec.json.encode(value)) for name, value in fields.items()}


def refused(message: str, rule: str | None = None, *, stale: bool = False) -> Data:
    return {"type": "refused", "message": message, "rule": rule, "stale": stale}


def link(token: str) -> str:
    return f"/t/{token}"


def invitations(record: Record, own: str | None) -> dict[str, str]:
    """The links of the other people's seats."""
    return {name: link(seat.token) for name, seat in record.seats.items() if seat.token and name != own}


@lru_cache(maxsize=32)
def described(game: playrules.Game) -> Data:
    """Shared by every table of the game, so not to be changed."""
    options = [{"name": o.name, "value": o.value, "about": o.about} for o in game.options.values()]
    about: Data = {"name": game.name, "about": game.about, "source": game.source}
    about |= {"actions": game.actions, "glossary": game.glossary, "cards": game.cards, "options": options}
    return about | game.presentation


def hello(match: Match, client: Client) -> Data:
    record = match.record
    # A link is all that it takes to play a seat, so no guest is sent another's.
    has_links = client.is_host and client.runs_table and record.hosted
    return {
        "type": "hello",
        "seat": client.seat,
        "game": described(match.game) | {"id": record.game},
        "links": invitations(record, client.seat) if has_links else None,
        "people": record.people,
        "expected": [name for name in record.people if not record.seats[name].opened],
        "spectator": link(record.spectator),
    }


def news(state: playrules.State, record: Record, client: Client) -> Data:
    """The events and beats that this client has not been sent yet. Afresh, it gets the latest of the past."""
    seat, start = client.seat, client.told
    events = state.events(seat, start or 0)
    client.told = (start or 0) + len(events)
    if start is None:
        beats = state.beats(seat, with_tables=False)
        client.beats, client.handovers = len(beats), 0
        beats = _with_handovers(beats, record, client)
        past = {"events": events[-limits.PAST_EVENTS :], "beats": beats[-limits.LOG_LINES :]}
        return {"reset": True, "events": [], "beats": [], "past": past}
    beats = state.beats(seat, client.beats)
    client.beats += len(beats)
    beats = _with_handovers(beats, record, client)
    for beat in beats:
        beat["events"] -= start
    return {"reset": False, "events": events, "beats": beats}


def _with_handovers(beats: list[Data], record: Record, client: Client) -> list[Data]:
    """The game's own story knows nothing of who sits where."""
    due = [
        each
        for each in record.handovers
        if each.number > client.handovers and each.events <= (client.told or 0)
    ]
    if not due:
        return beats
    client.handovers = due[-1].number
    return sorted(
        [*beats, *(_beat(each, record, client.seat) for each in due)], key=lambda beat: beat["events"]
    )


def _beat(handover: Handover, record: Record, reader: str | None) -> Data:
    # A page puts a name in a seat's place, and with none it would call this one a bot.
    seat = handover.seat
    who = record.called(seat) if record.seats[seat].name == seat else seat
    if handover.to_bot:
        text, own = f"A bot takes over for {who}.", "A bot takes over for you."
    else:
        text, own = f"{who} takes the seat back from the bot.", "You take your seat back."
    to_you = own if reader == seat else text
    return {"events": handover.events, "text": text, "to_you": to_you, "mover": None, "pause": None}


class _Offered(msgspec.Struct, gc=False):
    """A decision may have hundreds, and this is quicker than a dict to build and to encode."""

    text: str
    label: str
    note: str
    automatic: bool
    parts: list[int | None]


def choices(offers: list[playrules.Offer]) -> Data:
    parts: list[Data] = []
    places: dict[tuple[object, ...], int] = {}

    def place(part: Data) -> int:
        found = places.setdefault((part["pick"], part["word"], part["zone"], *part["places"]), len(parts))
        if found == len(parts):
            parts.append(part)
        return found

    def moves_of(offer: playrules.Offer) -> Iterator[_Offered]:
        # A pick of several cards or dice is hundreds of moves of a few words, and parts are dear.
        known: dict[str, int] = {}
        relabelled: set[str] = set()
        only_pieces, automatic = len(offer.picks) == 1, any(move.automatic for move in offer.moves[:1])
        for move in offer.moves:
            text = str(move)
            words = text.split()[1:]
            if only_pieces and None not in (used := list(map(known.get, words))):
                label = text if relabelled.isdisjoint(words) else move.label
            else:
                own, label = move.parts, move.label
                used = list(map(place, own))
                only_pieces &= all(part["zone"] and part["pick"] == offer.picks[0] for part in own)
                if only_pieces and sorted(words) == sorted(part["word"] for part in own):
                    known |= {part["word"]: at for part, at in zip(own, used, strict=True)}
                    labels = zip(words, label.split()[1:], strict=False)
                    relabelled.update(word for word, shown in labels if shown != word)
            yield _Offered(text, label, move.note, automatic, used)

    listed = []
    for offer in offers:
        ranges = [each._asdict() for each in offer.ranges]
        listed.append(offer._asdict() | {"moves": list(moves_of(offer)), "ranges": ranges})
    return {"offers": listed, "parts": parts}
