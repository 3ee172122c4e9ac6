"""The search's playouts, interpreted. `native/runtime/search_tree.c` does the same in C."""

from math import log, sqrt

from playrules._errors import PlayError, SetupError
from playrules.bots.outlook import LONGEST_PLAYOUT
from playrules.bots.position import Position
from playrules.engine.chance import Generator, derive, seeded
from playrules.engine.core import Choice, Core
from playrules.engine.evaluator import Evaluator
from playrules.engine.machine import Machine
from playrules.engine.menu import Menu
from playrules.engine.sampling import sample
from playrules.engine.sight import sees
from playrules.engine.table import Table
from playrules.program.model import Arrangement

EXPLORATION = 1.0  # in standard deviations of a playout's value, so payoffs may be of any scale
WIDEST_NODE = 16
MOST_FAULTS = 16


class _Node:
    """A decision as its seat sees it, with the visits and total value of each move tried there."""

    def __init__(self, moves: int) -> None:
        width = min(moves, WIDEST_NODE)
        # Of many moves: the first few, where one-word actions tend to be, and an even spread to the last.
        self.moves = [e if e < 4 else 3 + (e - 3) * (moves - 4) // (width - 4) for e in range(width)]
        self.visits, self.totals = [0] * width, [0.0] * width

    def select(self, deviation: float, generator: Generator) -> int:
        if untried := [edge for edge, visits in enumerate(self.visits) if not visits]:
            return untried[generator.below(len(untried))]
        reach = EXPLORATION * deviation * sqrt(log(sum(self.visits)))
        bounds = [total / n + reach / sqrt(n) for total, n in zip(self.totals, self.visits, strict=True)]
        return bounds.index(max(bounds))


class Tree:
    def __init__(self, evaluator: Evaluator, position: Position) -> None:
        self._evaluator, self._program, self._position = evaluator, evaluator.program, position
        self._root = Menu(evaluator, position.world, position.world.waiting[0])
        self._nodes: dict[object, _Node | None] = {}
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
                world = sample(self._program, position.world, position.memory, seat, seed)
                menu = Menu(self._evaluator, world, seat)
                if agree(menu, self._root, moves):
                    values = [self._playout(menu, menu[move], seed) for move in moves]
                    totals = [total + value for total, value in zip(totals, values, strict=True)]
            except (PlayError, SetupError):
                self._faults += 1
        return totals

    def _playout(self, menu: Menu, choice: Choice, seed: int) -> float:
        evaluator, (_, _, yardstick, (counter, stride), _, _) = self._evaluator, self._position
        core, seat, generator = menu.core.copy(), menu.seat, Generator(seeded(derive(seed, 2)))
        machine = Machine(evaluator, Table(self._program, core, Arrangement(), None, False))
        deal = None if counter is None else core.cells[counter]
        standings = yardstick.standings(evaluator, core) if stride < LONGEST_PLAYOUT else None
        heard: list[object] = [() for _ in self._program.seats]
        path: list[tuple[_Node, int, int]] = []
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
            if in_tree and len(menu) > 1 and (node := self._node(menu, heard[menu.seat])):
                edge = node.select(self._deviation(menu.seat), generator)
                path.append((node, edge, menu.seat))
                choice = menu[node.moves[edge]]
            else:
                in_tree &= len(menu) == 1
                choice = menu[generator.below(len(menu))]
        return self._back_up(core, path)[seat]

    def _node(self, menu: Menu, heard: object) -> _Node | None:
        """None on a first visit: most decisions never get a second."""
        program, core, seat = self._program, menu.core, menu.seat
        looks = [*program.kin_of[: program.card_count], *core.faces[program.card_count :]]
        seen = sorted((zone, looks[p]) for p, zone in enumerate(core.where) if sees(program, core, seat, p))
        key = (seat, len(menu), heard, *seen)
        self._nodes[key] = (self._nodes[key] or _Node(len(menu))) if key in self._nodes else None
        return self._nodes[key]

    def _deviation(self, seat: int) -> float:
        played = max(self._played, 1)
        mean = self._sums[seat] / played
        return sqrt(max(self._squares[seat] / played - mean * mean, 0))

    def _back_up(self, core: Core, path: list[tuple[_Node, int, int]]) -> list[float]:
        values = self._position.yardstick.values(self._evaluator, core)
        self._played += 1
        for seat, value in enumerate(values):
            self._sums[seat] += value
            self._squares[seat] += value * value
        for node, edge, seat in path:
            node.visits[edge] += 1
            node.totals[edge] += values[seat]
        return values


def _name(menu: Menu, choice: Choice) -> object:
    return choice.action.name, menu._keys(choice)


def agree(one: Menu, other: Menu, moves: list[int]) -> bool:
    """Whether these indexes mean the same moves in two worlds."""
    return len(one) == len(other) and all(_name(one, one[m]) == _name(other, other[m]) for m in moves)
