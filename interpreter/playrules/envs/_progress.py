"""A game that stops at every draw of chance and every token of a move. Each step makes a new one."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from playrules._errors import IllegalMove
from playrules._game import Game
from playrules._state import State
from playrules.envs._recall import Recall
from playrules.envs._tokens import Spelling, Vocabulary
from playrules.program.model import Arrangement

Data = dict[str, Any]
# A number answered or chosen, or the seat and seed of a sample.
Step = int | tuple[int, int]


@dataclass(frozen=True, eq=False)
class Sight:
    """What the seats knew at one decision. Most of it is never asked for, so it is worked out late."""

    state: State | None
    earlier: "Sight | None" = None
    own_move: tuple[int, str] | None = None  # what led here, which others may not have seen

    @cached_property
    def _views(self) -> dict[int, Data]:
        return {}

    @cached_property
    def recalls(self) -> dict[int, Recall]:
        return {}

    def view(self, seat: int) -> Data | None:
        if self.state and seat not in self._views:
            self._views[seat] = self.state.view(self.state.game.seats[seat])._data
        return self._views.get(seat)

    def recall(self, seat: int) -> Recall:
        unknown: list[Sight] = []
        sight: Sight | None = self
        while sight and seat not in sight.recalls:
            unknown.append(sight)
            sight = sight.earlier
        recall = sight.recalls[seat] if sight else Recall(f"P{seat + 1}")
        for sight in reversed(unknown):
            if sight.own_move and sight.own_move[0] == seat:
                recall = recall.noting(f"> {sight.own_move[1]}")
            if sight.state and (view := sight.view(seat)):
                recall = recall.updated(sight.state, sight.state.game.seats[seat], view)
            sight.recalls[seat] = recall
        return recall


@dataclass(frozen=True, eq=False)
class Progress:
    vocabulary: Vocabulary
    state: State
    sight: Sight
    steps: tuple[Step, ...] = ()
    begun: Spelling | None = None

    @staticmethod
    def start(game: Game, vocabulary: Vocabulary) -> "Progress":
        state = State(game, 0, Arrangement(), stops_at_chance=True)
        return Progress(vocabulary, state, Sight(None if state._core.chance else state))

    @property
    def mover(self) -> int | None:
        return next(iter(self.state._core.waiting), None)

    @cached_property
    def spelling(self) -> Spelling:
        return self.begun or self.vocabulary.spelt(self.state._speller(self.state._core.waiting[0]).menu)

    def said_by(self, seat: int) -> tuple[int, ...]:
        return self.spelling.said if seat == self.mover else ()

    def then(self, step: Step) -> "Progress":
        if isinstance(step, tuple):
            return self._sampled(*step)
        steps, state, own_move = (*self.steps, step), self.state.clone(), None
        if state.over:
            raise IllegalMove("The game is over.")
        if (seat := self.mover) is None:
            state._answer_chance(step)
        elif isinstance(outcome := self.spelling.then(step), Spelling):
            return replace(self, steps=steps, begun=outcome)
        else:
            state._play(state._speller(seat), outcome)
            own_move = (seat, state._played[-1][1])
        sight = self.sight
        if not state._core.chance:
            sight = Sight(state, sight, own_move)
        elif own_move:
            # Until chance has had its say, the seats see what they saw before.
            sight = Sight(sight.state, sight, own_move)
        return Progress(self.vocabulary, state, sight, steps)

    def _sampled(self, seat: int, seed: int) -> "Progress":
        if seat != self.mover:
            raise IllegalMove("A state can be resampled only for the player who is to move.")
        state = self.state.sample(self.state.game.seats[seat], seed)
        sight = Sight(state)
        sight.recalls[seat] = self.sight.recall(seat)
        world = Progress(self.vocabulary, state, sight, (*self.steps, (seat, seed)))
        said = self.spelling.said
        return replace(
            world, begun=Spelling(said, [m for m in world.spelling.moves if m[0][: len(said)] == said])
        )
