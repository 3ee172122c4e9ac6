"""The caller's expressions, checked against one game: measures, and ways to group the seats."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from playrules._errors import RuleError, SetupError
from playrules._facade import inner
from playrules._game import Game
from playrules.engine.ledger import Probe
from playrules.engine.state.flat import NONE
from playrules.program.expressions import Function
from playrules.program.types import BOOL, INT

MOST_GROUPS = 100


class Grouping(NamedTuple):
    expression: str
    probes: slice  # one for each seat
    labels: Sequence[str] | None  # by value; numbers have none

    def label(self, value: int) -> str:
        return "none" if value == NONE else str(value) if self.labels is None else self.labels[value]

    def rank(self, label: str) -> tuple[bool, int]:
        if label == "none":
            return True, 0
        return False, int(label) if self.labels is None else self.labels.index(label)


class Measures:
    """The first probes are the measures, in order."""

    def __init__(self, game: Game, measures: Mapping[str, str], by: Sequence[str]) -> None:
        self.measures = list(measures)
        self.probes = [Probe(_measure(game, name, text)) for name, text in measures.items()]
        self.groupings: list[Grouping] = []
        for text in by:
            function = _checked(game, text, f"the grouping `{text}`")
            first = len(self.probes)
            self.probes += [Probe(function, seat) for seat in range(len(game.seats))]
            labels = _labels(game, text, function)
            self.groupings.append(Grouping(text, slice(first, len(self.probes)), labels))


def check_group_count(expression: str, count: int) -> None:
    if count > MOST_GROUPS:
        advice = "Use a condition, or divide the number with `//`."
        raise SetupError(f"The grouping `{expression}` takes more than {MOST_GROUPS} values. {advice}")


def _checked(game: Game, text: str, what: str) -> Function:
    try:
        return inner(game).expression(text)[0]
    except RuleError as error:
        raise SetupError(f"In {what}: {' '.join(each.message for each in error.diagnostics)}") from None


def _measure(game: Game, name: str, text: str) -> Function:
    function = _checked(game, text, f"the measure `{name}`")
    if (found := function.body.type) not in (INT, BOOL):
        wanted = "a number or a condition"
        raise SetupError(f"The measure `{name}` must be {wanted}, but it is {found.described}.")
    return function


def _labels(game: Game, text: str, function: Function) -> Sequence[str] | None:
    program, found = inner(game).program, function.body.type
    match found.kind:
        case "int":
            return None
        case "bool":
            return ("false", "true")
        case "player":
            return program.seats
        case "team":
            return program.teams
        case "name":
            return program.names[found.name]
        case "card":
            return [program.design(card).text for card in range(program.card_count)]
    hint = f" Try `first({text})`, or a field of that." if found.kind in ("zone", "list") else ""
    wanted = "a number, condition, name, card, player or team"
    raise SetupError(f"The grouping `{text}` must be {wanted}, but it is {found.described}.{hint}")
