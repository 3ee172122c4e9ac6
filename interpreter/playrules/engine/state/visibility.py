"""The one place that decides what a seat sees. A set of seats is an int with a bit for each."""

from playrules.engine.state.core import Core
from playrules.program.expressions import Variable
from playrules.program.instructions import Facing
from playrules.program.model import Program


def seats_seeing(program: Program, core: Core, piece: int) -> int:
    if facing := core.facing[piece]:
        return program.everyone if facing == Facing.UP else 0
    index = core.where[piece]
    zone = program.zones[index]
    return program.everyone if zone.top_face_up and core.zones[index][-1] == piece else zone.viewers


def sees(program: Program, core: Core, seat: int, piece: int) -> bool:
    return bool(seats_seeing(program, core, piece) >> seat & 1)


def follows_order(program: Program, seat: int, zone: int) -> bool:
    """Anyone can watch places in a pile on the table, but not in somebody else's hand."""
    viewers = program.zones[zone].viewers
    return viewers == 0 or bool(viewers >> seat & 1)


def order_seen(program: Program, core: Core, seat: int, zone: int) -> tuple[int, ...]:
    """A zone's pieces as a view lists them. In another's hand, those seen come first, in deck order."""
    pieces = core.zones[zone]
    if follows_order(program, seat, zone):
        return pieces
    seen = sorted(piece for piece in pieces if sees(program, core, seat, piece))
    return (*seen, *(piece for piece in pieces if piece not in seen))


def sees_cell(program: Program, seat: int, variable: Variable, owner: int) -> bool:
    if variable.seen_by in ("all", "nobody"):
        return variable.seen_by == "all"
    team = program.team_of[seat] if seat < len(program.seats) else None
    if variable.per == "team":
        return owner == team
    return owner == seat or (
        variable.seen_by == "team" and team is not None and program.team_of[owner] == team
    )
