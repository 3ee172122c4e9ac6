"""Moves and observations as plain data, for front ends that draw them."""

from typing import Any

from playrules.engine.moves.cache import lasting
from playrules.engine.moves.format import Atom, Speller, groups_by_pick, is_piece
from playrules.engine.state import events
from playrules.engine.state.core import Choice
from playrules.engine.state.events import Event, Glimpse, Spot
from playrules.engine.text.log import story_of
from playrules.engine.text.values import card_data, face_name
from playrules.program.model import Program

Data = dict[str, Any]


def move_parts(speller: Speller, choice: Choice) -> list[Data]:
    if choice.action.picks_pieces:
        return _parts(speller, choice)
    if not choice.values:
        return []
    known = lasting(speller.menu.evaluator, "parts", choice.action)
    parts = known.get(choice.values) or known.setdefault(choice.values, _parts(speller, choice))
    return [{**part, "places": []} for part in parts]


def _parts(speller: Speller, choice: Choice) -> list[Data]:
    groups = groups_by_pick(choice)
    return [_part(speller, choice, pick, atom) for pick, group in groups for atom in group.atoms]


def _part(speller: Speller, choice: Choice, pick: str, atom: Atom) -> Data:
    menu, program = speller.menu, speller.menu.program
    kind = atom.type.name if atom.type.kind in ("name", "int") else atom.type.kind
    word = speller.word(choice.action, atom)
    part: Data = {"pick": pick, "kind": kind, "word": word, "zone": None, "places": []}
    if is_piece(atom) and atom.value is not None:
        part["zone"], part["places"] = program.zones[menu.core.where[atom.value]].name, speller.places(atom)
    return part


def event_data(program: Program, earlier: Event | None, observation: Event) -> Data:
    def piece(glimpse: Glimpse) -> Data | None:
        if glimpse.look is None or glimpse.die is None:
            return None if glimpse.look is None else card_data(program, glimpse.look)
        face = face_name(program, glimpse.look)
        return {"text": str(face), "face": face}

    def spot(at: Spot) -> Data:
        return {"zone": program.zones[at.zone].name, "place": at.place}

    data: Data
    match observation:
        case events.Moved():
            moves = [{"piece": piece(p), "from": spot(a), "to": spot(b)} for p, a, b in observation.transfers]
            data = {"kind": observation.verb, "pieces": moves}
        case events.Sighted(pieces=pieces) | events.Rolled(dice=pieces):
            kind = observation.kind if isinstance(observation, events.Sighted) else "roll"
            data = {"kind": kind, "pieces": [{"piece": piece(p), "at": spot(at)} for p, at in pieces]}
        case events.Hinted():
            told = [
                {"at": spot(Spot(c.zone, c.place)), "answer": text or None} for c, text in observation.clues
            ]
            data = {"kind": "hint", "subject": observation.subject or None, "cards": told}
        case events.Shuffled():
            data = {"kind": "shuffle", "zone": program.zones[observation.zone].name}
        case events.LaidOut():
            sizes = zip(program.zones, observation.sizes, strict=True)
            data = {"kind": "gather", "sizes": {zone.name: size for zone, size in sizes}}
        case events.Chose():
            data = {"kind": "choose", "seat": program.seats[observation.seat], "action": observation.action}
        case events.Said():
            data = {"kind": "say"}
    return data | {"lines": list(story_of(program, earlier, observation))}
