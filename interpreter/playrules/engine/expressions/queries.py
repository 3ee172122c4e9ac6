"""Built-in functions and fields that read the state."""

from collections.abc import Callable

from playrules.engine.state.core import Core
from playrules.engine.state.visibility import seats_seeing
from playrules.program.model import Program
from playrules.program.operations import Refused, flattened
from playrules.program.types import Value


def seats_from(program: Program, core: Core, first: int) -> tuple[int, ...]:
    """Every seat in the direction of play."""
    count = len(program.seats)
    step = -1 if (core.cells[program.direction.base] or 1) < 0 else 1
    return tuple([(first + step * places) % count for places in range(count)])


def around(program: Program, core: Core, first: int) -> tuple[int, ...]:
    active, cells = program.active.base, core.cells
    return tuple([seat for seat in seats_from(program, core, first) if cells[active + seat]])


def next_player(program: Program, core: Core, seat: int, places: int = 1) -> int | None:
    order = around(program, core, seat)
    if not order or places == 0:
        return seat if places == 0 else None
    # An inactive player stands just before the first of `order`.
    return order[(places - (order[0] != seat and places > 0)) % len(order)]


def unscored(program: Program, core: Core, seat: int) -> tuple[int, ...]:
    once = [index for group in program.score_groups if group.once_each for index in group.categories]
    return tuple([index for index in once if core.cells[program.categories[index].boxes.base + seat] is None])


def _of_active(program: Program, core: Core, zones: tuple[int, ...]) -> tuple[int, ...]:
    active = (None, *around(program, core, 0))
    return tuple(zone for zone in zones if program.zones[zone].player in active)


def _payoff(_: Program, core: Core, seat: int) -> int:
    if core.outcome is None or not core.outcome.payoffs:
        raise Refused("Payoffs are known only once the game is over.")
    return core.outcome.payoffs[seat]


QUERIES: dict[str, Callable[..., Value]] = {
    "contents": lambda _, core, zone: core.zones[zone],
    "each_zone_opened": lambda _, core, zones: flattened([core.zones[zone] for zone in zones]),
    "turn": lambda _, core: core.turn,
    "to_move": lambda _, core: core.waiting[0] if core.waiting else None,
    "over": lambda _, core: core.outcome is not None,
    "winners": lambda _, core: core.outcome.winners if core.outcome else (),
    "ending": lambda _, core: core.outcome.ending if core.outcome else None,
    "seats_from_turn": lambda program, core: seats_from(program, core, core.turn),
    "next": next_player,
    "around": around,
    "holder": lambda program, core, piece: program.zones[core.where[piece]].player,
    "unscored": unscored,
    "sheet": lambda program, core, seat, box: core.cells[program.categories[box].boxes.base + seat] or 0,
    "of_active": _of_active,
    ".zone": lambda _, core, piece: core.where[piece],
    ".moved_by": lambda _, core, piece: core.moved_by[piece],
    ".face": lambda _, core, piece: core.faces[piece],
    ".face_up": lambda program, core, piece: seats_seeing(program, core, piece) == program.everyone,
    ".payoff": _payoff,
}
