"""Puts a passage into words for one seat. The engine's own words come only from what that seat observed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from playrules._errors import listing
from playrules.engine.state import events
from playrules.engine.state.events import Event, Glimpse, observed
from playrules.engine.story.narrator import Passage, Pause, Sentence
from playrules.engine.story.wording import Private, heard, pieces_words, text_of
from playrules.engine.text.log import narrate
from playrules.engine.text.values import place_words
from playrules.program.model import Program

# After `P1 flips.`, the card that then moves is what was flipped.
_TAKING_AN_OBJECT = re.compile(r"P\d+ (draws|flips|takes|(re)?rolls|throws|turns|deals|discards|plays)\.")
_SCORE = re.compile(r"(.+ (?:scores|loses) )(\d+), and has (-?\d+)\.")
_CATEGORY = re.compile(r"(P\d+ scores )(\d+ for [^.,]+)\.")
_SEAT = re.compile(r"\bP\d+\b")
_MOST_DEALS_TOLD = 4
_FOR_ALL = -1


@dataclass(slots=True)
class Beat:
    """A line of the story, or a pause, after that many of the passage's events."""

    after: int
    text: str = ""
    mover: int | None = None
    pause: Pause | None = None
    is_bare: bool = False
    # For a line that more pieces may join: the words on either side of them, and all that comes before.
    form: tuple[str, str] | None = None
    lead: str = ""
    pieces: tuple[Glimpse, ...] = ()
    scores: tuple[str, ...] = ()


def beats_of(program: Program, passage: Passage, seat: int) -> list[Beat]:
    """Most passages hide nothing from anyone, and are then told once for all."""
    if _FOR_ALL not in passage.retold:
        is_public = all(seen == program.everyone for seen in _audiences(passage))
        passage.retold[_FOR_ALL] = _retold(program, passage, seat) if is_public else None
    shared: list[Beat] | None = passage.retold[_FOR_ALL]
    return _retold(program, passage, seat) if shared is None else shared


def _audiences(passage: Passage) -> Iterator[int]:
    """The seats that know each thing that is told, a bit for each."""
    for part in (part for _, note in passage.notes if isinstance(note, Sentence) for part in note.line):
        if not isinstance(part, str):
            yield from [0] if isinstance(part, Private) else [mention.seen for mention in part]
    for place, event in enumerate(passage.events):
        match None if place in passage.untold else event:
            case events.Moved(transfers=pieces):
                yield from [piece.seen for piece, _, _ in pieces]
            case events.Rolled(dice=placed) | events.Sighted(pieces=placed):
                yield from [piece.seen for piece, _ in placed]
            case events.Hinted():
                yield 0


def _retold(program: Program, passage: Passage, seat: int) -> list[Beat]:
    teller, notes = _Teller(program, seat), list(reversed(passage.notes))
    for place, event in enumerate((*passage.events, None)):
        while notes and notes[-1][0] == place:
            teller.take_note(place, notes.pop()[1])
        if event is not None and place not in passage.untold:
            teller.take(place + 1, observed(program, event, seat), passage.rollers.get(place))
    teller.end_deal()
    # A move with no words of its own is told by the next line, if that is about its player.
    for move, beat in pairwise(teller.beats):
        if not move.text and move.mover is not None and beat.text.startswith(f"{program.seats[move.mover]} "):
            beat.mover = move.mover
    return [beat for beat in teller.beats if beat.text or beat.pause]


class _Teller:
    def __init__(self, program: Program, seat: int) -> None:
        self._program, self._seat = program, seat
        self.beats: list[Beat] = []
        self._after = self._moved_at = 0
        self._named: list[int | None] = []  # the looks that the last move's sentence has told of already
        self._seats_named: list[str] = []
        self._mover: int | None = None
        self._dealt: dict[int, list[Glimpse]] = {}

    def take_note(self, after: int, note: Sentence | Pause) -> None:
        self.end_deal()
        if isinstance(note, Pause):
            self.beats.append(Beat(after, pause=note))
            return
        text = text_of(self._program, note.line, self._seat)
        self.beats.append(Beat(after, _opening(text), note.mover, is_bare=note.is_bare))
        if note.mover is not None:
            if (note.mover, after) != (self._mover, self._moved_at):
                self._mover, self._moved_at = note.mover, after
                self._named, self._seats_named = [], [self._program.seats[note.mover]]
            self._seats_named += _SEAT.findall(text)
            if not all(isinstance(part, str) for part in note.line):
                parts = (part for part in heard(note.line, self._seat) if isinstance(part, list))
                self._named += [piece.look for part in parts for piece in part]

    def take(self, after: int, event: Event, in_turn: int | None) -> None:
        match event:
            case events.Moved(verb="deal"):
                for piece, _, target in event.transfers:
                    self._dealt.setdefault(target.zone, []).append(piece)
                self._after = after
                return
        self.end_deal()
        self._after = after
        match event:
            case events.Said():
                self._said(event.text)
            case events.Moved(verb="refill"):
                self._refilled(event.transfers[0].target.zone)
            case events.Moved():
                routes: dict[tuple[int, int], list[Glimpse]] = {}
                for piece, origin, target in event.transfers:
                    routes.setdefault((origin.zone, target.zone), []).append(piece)
                for (source, zone), pieces in routes.items():
                    self._moved(source, zone, pieces)
            case events.Rolled():
                for zone, dice in _by_zone(event.dice):
                    self._rolled(zone, dice, in_turn)
            case events.Sighted():
                for zone, pieces in _by_zone(event.pieces):
                    self._sighted(event, zone, pieces)
            case _:
                for line in narrate(self._program, event):
                    self._say(f"{line}.")

    def _say(self, text: str) -> None:
        self.beats.append(Beat(self._after, _opening(text)))

    def _said(self, text: str) -> None:
        """One player's scores in a row are one line: `P1 scores 4 for fifteens and 2 for pairs.`"""
        if not (found := _CATEGORY.fullmatch(text)):
            self._say(_SCORE.sub(_running_total, text))
            return
        last = self._last
        if last.form != (found[1], ""):
            self.beats.append(last := Beat(self._after, form=(found[1], "")))
        last.after, last.scores = self._after, (*last.scores, found[2])
        last.text = _opening(f"{found[1]}{listing(last.scores, 'and', len(last.scores))}.")

    def _refilled(self, zone: int) -> None:
        """It goes before a bare `P1 draws.`, which the card drawn will complete."""
        text = _opening(f"{place_words(self._program, zone)} is reshuffled.")
        if self._awaits_object:
            self.beats.insert(-1, Beat(self.beats[-1].after, text))
        else:
            self._say(text)

    def _add(self, start: str, pieces: list[Glimpse], end: str = "") -> None:
        """A line about pieces. It joins the line before if that is of the same form, or is the bare move."""
        last, (subject, _, rest) = self._last, start.partition(" ")
        if last.form == (start, end):
            beat = last
        elif last.is_bare and last.text.startswith(f"{subject} "):
            last.lead = last.text[:-1] + (" " if self._awaits_object else f", and {rest}")
            beat, last.is_bare, last.form = last, False, (start, end)
        else:
            self.beats.append(beat := Beat(self._after, form=(start, end), lead=start))
        beat.after, beat.pieces = self._after, (*beat.pieces, *pieces)
        beat.text = f"{beat.lead}{pieces_words(self._program, beat.pieces)}{end}."

    @property
    def _last(self) -> Beat:
        return self.beats[-1] if self.beats else Beat(0)

    @property
    def _awaits_object(self) -> bool:
        return self._last.is_bare and bool(_TAKING_AN_OBJECT.fullmatch(self._last.text))

    def _was_named(self, pieces: list[Glimpse]) -> bool:
        if is_named := self._are_named(pieces):
            for piece in pieces:
                self._named.remove(piece.look)
        return is_named

    def _are_named(self, pieces: list[Glimpse]) -> bool:
        looks = [piece.look for piece in pieces]
        return len(looks) <= len(self._named) and all(looks.count(n) <= self._named.count(n) for n in looks)

    def _moved(self, source: int, target: int, pieces: list[Glimpse]) -> None:
        program = self._program
        start, end = program.zones[source], program.zones[target]
        giver, taker = (None if zone.player is None else program.seats[zone.player] for zone in (start, end))
        is_seen = any(piece.look is not None for piece in pieces)
        if self._was_named(pieces) and {giver, taker} <= {None, *self._seats_named}:
            return
        is_put_away = target == program.out_of_play or not (end.viewers or end.face_up)
        if (
            source == target
            or not end.display
            or (pieces[0].die is not None and not giver and not taker)
            or (is_put_away and not taker and start.viewers == program.everyone)
        ):
            return
        where_from, where_to = (
            place_words(program, source, end.player),
            place_words(program, target, start.player),
        )
        if taker and giver and taker != giver:
            self._add(f"{taker} gets ", pieces, f" from {giver}")
        elif taker and not start.viewers and start.display and not is_put_away and pieces[0].die is None:
            self._drawn(taker, source, pieces)
        elif taker and not giver:
            self._add(f"{taker} takes ", pieces, f" from {where_from}" * start.display)
        elif giver and (end.family == "discard" or target == program.out_of_play):
            self._add(f"{giver} discards ", pieces)
        elif giver:
            self._add(f"{giver} moves ", pieces, f" to {where_to}")
        elif self._mover is not None and self._awaits_object and is_seen:
            self._add(f"{program.seats[self._mover]} draws ", pieces)
        elif is_seen and not is_put_away:
            self._add(f"{_opening(where_to)} gets ", pieces)

    def _drawn(self, taker: str, source: int, pieces: list[Glimpse]) -> None:
        last, shows = self._last, f"{_opening(place_words(self._program, source))} shows "
        was_shown = last.form == (shows, "") and [p.look for p in last.pieces] == [p.look for p in pieces]
        if was_shown:
            self.beats.pop()
        self._add(f"{taker} draws ", pieces, " for all to see" * was_shown)

    def _rolled(self, zone: int, dice: list[Glimpse], in_turn: int | None) -> None:
        roller = self._program.zones[zone].player
        if roller is None:
            roller = self._mover if self._last.is_bare else in_turn
        self._last.form = None  # Two rolls are not one.
        self._named.clear()
        self._add("The roll is " if roller is None else f"{self._program.seats[roller]} rolls ", dice)

    def _sighted(self, event: events.Sighted, zone: int, pieces: list[Glimpse]) -> None:
        owner, seen = self._program.zones[zone].player, [piece for piece in pieces if piece.look is not None]
        if event.verb.startswith("Dealt"):
            self._dealt.setdefault(zone, []).extend(pieces)
        elif seen and not event.verb.startswith("Turned down") and not self._are_named(seen):
            who = place_words(self._program, zone) if owner is None else self._program.seats[owner]
            audience = re.search(r" to .*(?= from$)", event.verb)
            self._add(f"{_opening(who)} shows ", seen, audience[0] if audience else "")

    def end_deal(self) -> None:
        """A deal is one line, unless a few cards are dealt for all to see."""
        if not (dealt := self._dealt):
            return
        program, self._dealt = self._program, {}
        in_sight = {
            zone: pieces
            for zone, pieces in dealt.items()
            if program.zones[zone].viewers in (0, program.everyone) and None not in (p.look for p in pieces)
        }
        partly = {program.zones[zone].family for zone in dealt if zone not in in_sight}
        in_sight = {
            zone: cards for zone, cards in in_sight.items() if program.zones[zone].family not in partly
        }
        if len(in_sight) < len(dealt) or len(dealt) > _MOST_DEALS_TOLD:
            self._say("The cards are dealt.")
        for zone, pieces in in_sight.items() if len(in_sight) <= _MOST_DEALS_TOLD else ():
            owner = program.zones[zone].player
            who = place_words(program, zone) if owner is None else program.seats[owner]
            self._add(f"{_opening(who)} {'shows' if owner is None else 'gets'} ", pieces)


def _by_zone(pieces: tuple[tuple[Glimpse, events.Spot], ...]) -> Iterator[tuple[int, list[Glimpse]]]:
    for zone in dict.fromkeys(spot.zone for _, spot in pieces):
        yield zone, [piece for piece, spot in pieces if spot.zone == zone]


def _running_total(found: re.Match[str]) -> str:
    """`P1 has -50` would be taken for chips or cards."""
    start, change, total = found.groups()
    is_first = int(total) == int(change) * (-1 if start.endswith("loses ") else 1)
    return f"{start}{change}." if is_first else f"{start}{change}, for a total of {total}."


def _opening(text: str) -> str:
    return text[:1].upper() + text[1:]
