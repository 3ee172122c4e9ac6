"""What one seat can work out from its observations: where each card may be.

Copies of a card cannot be told apart, so memory holds one token for each card, and decides for itself
which of several like tokens a sighting was. Token t looks like card t.
"""

from playrules.engine import events
from playrules.engine.events import Event, Spot, Transfer
from playrules.program.model import Program
from playrules.program.types import CARD


class Memory:
    def __init__(self, program: Program) -> None:
        self._program = program
        # A bit for each zone that the token may be in; 0 while its exact place is known.
        self.may_be = [0] * program.card_count
        self.places: list[list[int | None]] = [[] for _ in program.zones]
        self.faces: dict[int, int] = {}

    def copy(self) -> "Memory":
        twin = Memory(self._program)
        twin.may_be, twin.faces = self.may_be.copy(), self.faces.copy()
        twin.places = [places.copy() for places in self.places]
        return twin

    def surely_in(self, zone: int) -> list[int]:
        """The tokens known to be in a zone, at a known place or not."""
        placed = [token for token in self.places[zone] if token is not None]
        return sorted(placed + [token for token, zones in enumerate(self.may_be) if zones == 1 << zone])

    def take(self, observation: Event) -> None:
        match observation:
            case events.Moved():
                for transfer in observation.transfers:
                    self._transfer(transfer)
            case events.Sighted():
                self._sighted(observation)
            case events.Shuffled(zone=zone):
                for token in self.places[zone]:
                    if token is not None:
                        self.may_be[token] = 1 << zone
                self.places[zone] = [None] * len(self.places[zone])
            case events.LaidOut():
                self._laid_out(observation)
            case events.Rolled():
                for die, _ in observation.dice:
                    self.faces.pop(die.die or 0, None)
                    self._note_die(die)

    def _note_die(self, piece: events.Glimpse) -> None:
        if piece.die is not None and piece.look is not None:
            self.faces[piece.die] = piece.look

    def identify(self, design: int, zone: int, taken: set[int]) -> int:
        """The token to stand for a card seen in a zone at a place that was not known."""
        alike = [t for t in self._program.copies_of[design] if self.may_be[t] >> zone & 1 and t not in taken]
        token = min(alike, key=lambda token: self.may_be[token].bit_count())
        for other in alike:
            # It may really have been the other one, which leaves this one wherever it could be.
            self.may_be[other] |= self.may_be[token]
        self.may_be[token] = 1 << zone
        return token

    def _transfer(self, transfer: Transfer) -> None:
        piece, origin, target = transfer
        if piece.die is not None:
            self._note_die(piece)
            return
        token = self.places[origin.zone].pop(origin.place or 0)
        if token is None and piece.look is not None:
            token = self.identify(piece.look, origin.zone, set())
        if token is None:
            source, added = 1 << origin.zone, 1 << target.zone
            self.may_be = [zones | added if zones & source else zones for zones in self.may_be]
        else:
            self.may_be[token] = 1 << target.zone if target.place is None else 0
        self.places[target.zone].insert(target.place or 0, None if target.place is None else token)
        self._close_if_known(origin.zone)

    def _close_if_known(self, zone: int) -> None:
        if None not in self.places[zone]:
            self.may_be = [zones & ~(1 << zone) for zones in self.may_be]

    def _sighted(self, observation: events.Sighted) -> None:
        taken: set[int] = set()
        for piece, spot in observation.pieces:
            self._note_die(piece)
            if piece.die is None and piece.look is not None and not self._is_placed(spot):
                token = self.identify(piece.look, spot.zone, taken)
                taken.add(token)
                if spot.place is not None:
                    self.places[spot.zone][spot.place], self.may_be[token] = token, 0
                    self._close_if_known(spot.zone)

    def _is_placed(self, spot: Spot) -> bool:
        return spot.place is not None and self.places[spot.zone][spot.place] is not None

    def _laid_out(self, observation: events.LaidOut) -> None:
        program = self._program
        forgotten = {token: zones for deck, zones in observation.decks for token in program.decks[deck].cards}
        if not observation.gathered:
            self.faces.clear()
        for zone, size in enumerate(observation.sizes):
            if program.zones[zone].piece != CARD:
                continue
            if len(self.places[zone]) != size or any(zones >> zone & 1 for _, zones in observation.decks):
                self.take(events.Shuffled(zone))
                self.places[zone] = [None] * size
        for token, zones in forgotten.items():
            self.may_be[token] = zones
