"""Draws every player's sheet as one score card."""

from itertools import zip_longest
from typing import Any

from rich.text import Text

from playrules_runner.common.words import spaced
from playrules_runner.terminal.screen import Screen

# A label, a value for each player, and a style.
Row = tuple[str, list[Any], str]


def score_card(screen: Screen, players: list[dict[str, Any]]) -> list[Text]:
    groups = [
        _group_rows([player["sheet"][index] for player in players])
        for index in range(len(players[0]["sheet"]))
    ]
    if not any(groups):
        return []
    names: Row = ("", [player["name"] for player in players], "bold")
    total: Row = ("total", [player["score"] for player in players], "bold")
    groups = [rows for rows in groups if rows]
    stacked = _column([names, *(row for rows in groups for row in rows), total])
    if len(groups) > 1:
        left, right = (
            _column([names, *groups[0]]),
            _column([names, *(r for rows in groups[1:] for r in rows), total]),
        )
        if left[0].cell_len + right[0].cell_len + 3 <= screen.width:
            blank = Text(" " * left[0].cell_len)
            return [
                Text("   ").join([one or blank, other or Text()]) for one, other in zip_longest(left, right)
            ]
    return stacked


def _group_rows(sheets: list[dict[str, Any]]) -> list[Row]:
    """A box to be filled always has its row. Another category gets one once somebody scores it."""
    group = sheets[0]
    rows: list[Row] = [
        (spaced(name), [sheet["boxes"][name] for sheet in sheets], "") for name in group["boxes"]
    ]
    rows = [row for row in rows if group["once_each"] or any(row[1])]
    if len(rows) > 1:
        rows.append((f"{spaced(group['name'])} subtotal", [sheet["total"] for sheet in sheets], "dim"))
    if group["bonus"] is not None:
        rows.append((f"{spaced(group['name'])} bonus", [sheet["bonus"] for sheet in sheets], "dim"))
    return rows


def _column(rows: list[Row]) -> list[Text]:
    label_width = max(Text(label).cell_len for label, _, _ in rows)
    cell = max(4, *(len(str(value or 0)) + 1 for _, values, _ in rows for value in values))
    lines = []
    for label, values, style in rows:
        line = Text(f"  {label}", style)
        line.pad_right(label_width + 2 - line.cell_len)
        lines.append(
            line.append("".join(("." if value is None else str(value)).rjust(cell) for value in values))
        )
    return lines
