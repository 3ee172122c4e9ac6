"""The table of cards and actions, as plain data."""

from collections.abc import Mapping
from typing import Any

from playrules.engine.uptake import Rows
from playrules.program.model import Program
from playrules.simulation.cards.totals import RowTotals
from playrules.simulation.tally import Z

_NOTE = "This shows correlation, not cause: a seat that is already ahead may take different things."


def card_table(
    program: Program, totals: Mapping[int, RowTotals], seeds: int, seatings: int
) -> dict[str, Any]:
    """It has the rows that were ever offered."""
    names, kinds, actions = Rows(program).names, list[dict[str, Any]](), list[dict[str, Any]]()
    for number in sorted(totals):
        action, kind = names[number]
        figures = {
            name: tally.figure() | {"games": round(tally.games) if tally.weight else 0}
            for name, tally in totals[number].tallies(seeds, seatings)
        }
        if kind is None:
            actions.append({"action": action} | figures)
        else:
            kinds.append({"action": action, "kind": kind} | figures)
    return {"note": _NOTE, "kinds": sorted(kinds, key=rank), "actions": sorted(actions, key=rank)}


def rank(row: dict[str, Any]) -> tuple[bool, float]:
    """Lowest first. It goes by the low end of the interval, so that luck lifts no row."""
    figure = row["stands_out"]
    return not row["taken"]["mean"], Z * figure["se"] - figure["mean"]
