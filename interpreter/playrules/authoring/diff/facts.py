"""What a player can tell at one point of a game, as sentences that can be matched with another game's."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from playrules._errors import listing
from playrules._playthrough import Playthrough
from playrules.engine.knowledge.memory import Memory
from playrules.engine.knowledge.view import Data, Viewer
from playrules.engine.moves.legal import Stretch
from playrules.engine.state.core import Choice
from playrules.engine.state.events import Chose, Said, observed
from playrules.engine.text.log import story_of
from playrules.engine.text.values import spaced
from playrules.program.model import Program

_LOOKS = ("sort_by", "layout", "row")

# A move's text, and for a run of numbers their range.
Offered = dict[tuple[str, range | None], Choice | Stretch]


class Line(NamedTuple):
    text: str
    is_play: bool  # and not only a matter of wording or display


def offered(play: Playthrough, seat: int) -> Offered:
    speller = play.spellers[seat]
    return {
        (speller.text(entry), entry.numbers if isinstance(entry, Stretch) else None): entry
        for entry in speller.menu.entries
    }


def move_words(text: str, numbers: range | None) -> str:
    return text if numbers is None else f"{text} {numbers[0]}..{numbers[-1]}"


def news(play: Playthrough, seat: int) -> list[Line]:
    """What the last move added to the seat's log. No line depends on what was said before it."""
    lines: list[Line] = []
    choice = None
    for event in (observed(play.program, each, seat) for each in play.history.latest):
        lines += [Line(text, not isinstance(event, Said)) for text in story_of(play.program, choice, event)]
        choice = event if isinstance(event, Chose) else choice
    return lines


def vocabulary(program: Program) -> object:
    """Where two games have the same, the same events are told in the same words."""
    zones = [zone.name for zone in program.zones]
    return zones, [(design.label, design.text) for design in program.designs], program.dice


def view_of(play: Playthrough, seat: int) -> Data:
    """Without the game's name, or what the seat remembers, which follows from its log."""
    return Viewer(play.ruleset.evaluator, play.core, Memory(play.program), seat).view() | {"game": ""}


def facts(view: Data) -> dict[str, Line]:
    """By subject. One that the other game lacks is a matter of display, until it changes something else."""
    return {subject: Line(f"{subject} {text}", is_play) for subject, text, is_play in _facts(view)}


def _facts(view: Data) -> Iterator[tuple[str, str, bool]]:
    if result := view["result"]:
        yield "The winners:", f"{listing(result['winners'], 'and', most=16) or 'nobody'}.", True
        yield "The payoffs:", ", ".join(f"{seat} {paid}" for seat, paid in result["payoffs"].items()), True
        yield "The game", "is a tie." if result["tied"] else "is not a tie.", True
        yield "The ending is", f"{spaced(result['ending'])}.", False
    for side in (*view["players"], *view["teams"]):
        yield f"{side['name']}'s score is", f"{side['score']}.", True
        yield from _variables(f"{side['name']}'s", side["vars"])
    for player in view["players"]:
        yield f"{player['name']} is", "in play." if player["active"] else "out of play.", True
        yield f"{player['name']}'s team is", f"{player['team']}.", True
        for group in player["sheet"]:
            yield from _variables(f"{player['name']}'s score for", group["boxes"])
    yield from _variables("The", view["vars"])
    for zone in view["zones"]:
        pieces = [piece for piece in zone["pieces"] if piece]
        hidden = [f"{count} unseen"] if (count := zone["size"] - len(pieces)) else []
        yield f"{zone['name']} holds", f"{' '.join([p['text'] for p in pieces] + hidden) or 'nothing'}.", True
        yield from _variables(f"{zone['name']}'s", zone["vars"])
        yield f"{zone['name']} is shown with", ", ".join(f"{k} {_words(zone[k])}" for k in _LOOKS), False
        for piece in pieces:
            yield from _variables(f"{piece['text']}'s", piece.get("vars", {}))
            for subject, text, _ in _variables(f"{piece['text']}'s", piece.get("attributes", {})):
                yield subject, text, False
    if decision := view["decision"]:
        yield "The prompt is", f'"{decision["prompt"]}"', False
    yield "It is the turn of", f"{view['turn']}.", False
    yield "The phase is", f"{', '.join(spaced(each['name']) for each in view['phases']) or 'over'}.", False


def _variables(owner: str, values: Data) -> Iterator[tuple[str, str, bool]]:
    return ((f"{owner} {spaced(name)} is", f"{_words(value)}.", True) for name, value in values.items())


def _words(value: Any) -> str:
    if isinstance(value, dict | list):
        return f"[{', '.join(map(_words, value.values() if isinstance(value, dict) else value))}]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
