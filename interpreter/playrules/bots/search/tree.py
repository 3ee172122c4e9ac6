"""The search's playouts, interpreted. `native/runtime/search_tree.c` does the same in C."""

from dataclasses import dataclass
from math import log, sqrt
from typing import NamedTuple

from playrules._errors import PlayError, SetupError
from playrules.bots.search.horizon import LONGEST_PLAYOUT, Horizon, Yardstick
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.flow.machine import Machine
from playrules.engine.knowledge.memory import Memory
from playrules.engine.knowledge.sampling import Beliefs, sample
from playrules.engine.moves.legal import Menu
from playrules.engine.state.chance import Generator, derive, seeded
from playrules.engine.state.core import Choice, Core
from playrules.program.visibility import sees

EXPLORATION = 1.0  # in standard deviations of a playout's value, so payoffs may be of any scale
WIDEST_NODE = 16
WANDERING = 3  # one simultaneous choice in this many is made at random
MOST_FAULTS = 16


class Position(NamedTuple):
    """All that a search is given, which is nothing of the real state but what its seat knows."""

    world: Core  # one guess at the game, with the searching seat first in `waiting`
    memory: Memory
    beliefs: Beliefs
    yardstick: Yardstick
    horizon: Horizon
    playouts: int
    seed: int


@dataclass(slots=True)
class _Edge:
    """A move from a point in the game as the searching seat would know it."""

    seat: int
    offered: int = 1  # others' hands differ between worlds, so it is not on offer at every visit
    visits: int = 0
    total: float = 0.0

    def promise(self, deviation: float) -> float:
        return self.total / self.visits + EXPLORATION * deviation * sqrt(log(self.offered) / self.visits)


def _spread(moves: int) -> list[int]:
    """Of many moves: the first few, where one-word actions tend to be, and an even spread to the last."""
    width = min(moves, WIDEST_NODE)
    return [e if e < 4 else 3 + (e - 3) * (moves - 4) // (width - 4) for e in range(width)]


class Tree:
    def __init__(self, evaluator: Evaluator, position: Position) -> None:
        self._evaluator, self._program, self._position = evaluator, evaluator.program, position
        self._root = Menu(evaluator, position.world, position.world.waiting[0])
        self._nodes: dict[object, dict[object, _Edge]] = {}
        seats = len(self._program.seats)
        self._played, self._faults = 0, 0
        self._sums, self._squares = [0.0] * seats, [0.0] * seats

    def play(self, moves: list[int], worlds: range) -> list[float]:
        """Each move's total value over the same worlds. A world where any of them faults is left out."""
        position, seat, totals = self._position, self._root.seat, [0.0] * len(moves)
        for number in worlds:
            if self._faults > MOST_FAULTS + self._played:
                break
            seed = derive(position.seed, number)
            try:
                world = sample(self._program, position.world, position.memory, seat, seed, position.beliefs)
                menu = Menu(self._evaluator, world, seat)
                if agree(menu, self._root, moves):
                    values = [self._playout(menu, menu[move], seed) for move in moves]
                    totals = [total + value for total, value in zip(totals, values, strict=True)]
            except (PlayError, SetupError):
                self._faults += 1
        return totals

    def _playout(self, menu: Menu, choice: Choice, seed: int) -> float:
        evaluator, yardstick = self._evaluator, self._position.yardstick
        counter, stride = self._position.horizon
        core, generator = menu.core.copy(), Generator(seeded(derive(seed, 2)))
        machine = Machine(evaluator, core)
        deal = None if counter is None else core.cells[counter]
        standings = yardstick.standings(evaluator, core) if stride < LONGEST_PLAYOUT else None
        heard: list[object] = [() for _ in self._program.seats]
        path: list[_Edge] = []
        in_tree = True
        for made in range(1, LONGEST_PLAYOUT + 1):
            if in_tree:
                secret, name = len(core.asked) > 1 or choice.action.secret, _name(menu, choice)
                heard = [past if secret and s != menu.seat else (past, name) for s, past in enumerate(heard)]
            machine.choose(menu.seat, menu.committed(choice))
            if core.outcome or (counter is not None and core.cells[counter] != deal):
                break
            if made % stride == 0 and yardstick.standings(evaluator, core) != standings:
                break
            menu = Menu(evaluator, core, core.waiting[0])
            if in_tree and len(menu) > 1:
                edge, choice = self._select(menu, heard[menu.seat], generator)
                path.append(edge)
                in_tree = edge.visits > 0
            else:
                choice = menu[generator.below(len(menu))]
        return self._back_up(core, path)[self._root.seat]

    def _select(self, menu: Menu, heard: object, generator: Generator) -> tuple[_Edge, Choice]:
        program, core, viewer = self._program, menu.core, self._root.seat
        looks = [*program.kin_of[: program.card_count], *core.faces[program.card_count :]]
        seen = sorted((zone, looks[p]) for p, zone in enumerate(core.where) if sees(program, core, viewer, p))
        edges = self._nodes.setdefault((menu.seat, heard, *seen), {})
        offered = {_name(menu, choice): choice for choice in map(menu.__getitem__, _spread(len(menu)))}
        for name in offered.keys() & edges.keys():
            edges[name].offered += 1
        # Seats that choose at once would otherwise fall into step, as if one saw the other's choice.
        wanders = len(core.asked) > 1 and not generator.below(WANDERING)
        if open_ := [name for name in offered if wanders or name not in edges or not edges[name].visits]:
            name = generator.one_of(open_)
            return edges.setdefault(name, _Edge(menu.seat)), offered[name]
        deviation = self._deviation(menu.seat)
        name = max(offered, key=lambda name: edges[name].promise(deviation))
        return edges[name], offered[name]

    def _deviation(self, seat: int) -> float:
        mean = self._sums[seat] / self._played
        return sqrt(max(self._squares[seat] / self._played - mean * mean, 0))

    def _back_up(self, core: Core, path: list[_Edge]) -> list[float]:
        values = self._position.yardstick.values(self._evaluator, core)
        self._played += 1
        for seat, value in enumerate(values):
            self._sums[seat] += value
            self._squares[seat] += value * value
        for edge in path:
            edge.visits += 1
            edge.total += values[edge.seat]
        return values


def _name(menu: Menu, choice: Choice) -> object:
    return choice.action.name, menu.keys(choice)


def agree(one: Menu, other: Menu, moves: list[int]) -> bool:
    """Whether these indexes mean the same moves in two worlds."""
    return len(one) == len(other) and all(_name(one, one[m]) == _name(other, other[m]) for m in moves)
