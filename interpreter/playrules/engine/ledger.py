"""The results of a run of games, as either engine writes them down: a column for each figure."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from playrules.program.expressions import Function
from playrules.program.model import Program

Column: TypeAlias = "array[int]"

UNFINISHED = -1  # the ending of a game that was stopped


class Probe(NamedTuple):
    """An expression of one word, read at each game's end. With no seat, `player` is whose turn it is."""

    function: Function
    seat: int | None = None


def action_names(program: Program) -> list[str]:
    return list(dict.fromkeys(action.name for ask in program.asks for action in ask.actions))


@dataclass
class Ledger:
    """Entry i of each column is about the run's game i. `none` is `flat.NONE`."""

    decisions: Column
    choices: Column  # legal moves, summed over the game's decisions
    tied: Column
    ending: Column
    wins: list[Column]  # by seat
    payoffs: list[Column]
    scores: list[Column]  # with the team's
    actions: list[Column]  # times chosen, in the order of `action_names`
    probes: list[Column]
    # The games that the native engine could not finish, whose entries are the interpreter's to fill in.
    handed_back: list[int] = field(default_factory=list)

    @classmethod
    def blank(cls, program: Program, probes: Sequence[Probe], games: int) -> "Ledger":
        def columns(count: int) -> list[Column]:
            return [array("q", bytes(8 * games)) for _ in range(count)]

        decisions, choices, tied, ending = columns(4)
        wins, payoffs, scores = (columns(len(program.seats)) for _ in range(3))
        actions, probed = columns(len(action_names(program))), columns(len(probes))
        return cls(decisions, choices, tied, ending, wins, payoffs, scores, actions, probed)

    @property
    def columns(self) -> list[Column]:
        single = [self.decisions, self.choices, self.tied, self.ending]
        return [*single, *self.wins, *self.payoffs, *self.scores, *self.actions, *self.probes]
