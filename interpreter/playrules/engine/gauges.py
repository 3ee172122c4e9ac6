"""Readings taken during play, as either engine keeps them: how near some condition comes to holding."""

from dataclasses import dataclass

from playrules.program.expressions import Expr, Unique
from playrules.program.instructions import Instruction

NOT_TRIED = 2**62  # a reading where play did not get as far as the condition


class Gauge(Unique):
    """Read in the running frame before each of `steps`, until it or its `whole` has read 0 or less."""

    steps: tuple[Instruction, ...]
    reading: Expr
    whole: "Gauge | None" = None


@dataclass(slots=True)
class Readings:
    """The fields are in the order of `Readings` in native/runtime/survey.c."""

    closest: int = NOT_TRIED
    farthest: int = 0
    tries: int = 0
    games: int = 0
    arrivals: int = 0  # times that the reading came to `closest`, from another value or in a new game
    arrival_games: int = 0
    last: int = NOT_TRIED
    last_game: int = -1
    last_arrival_game: int = -1

    @property
    def is_met(self) -> bool:
        return self.closest <= 0

    def add(self, reading: int, game: int) -> None:
        if reading >= NOT_TRIED:
            return
        if game != self.last_game:
            self.games, self.last_game, self.last = self.games + 1, game, NOT_TRIED
        if reading < self.closest:
            self.closest, self.arrivals, self.arrival_games, self.last_arrival_game = reading, 0, 0, -1
        if reading == self.closest != self.last:
            self.arrivals += 1
            self.arrival_games += game != self.last_arrival_game
            self.last_arrival_game = game
        self.tries, self.farthest, self.last = self.tries + 1, max(self.farthest, reading), reading
