"""A report as CSV, with a row for each figure."""

import csv
import io
import re

from playrules_runner.reports.figures import differences, figures
from playrules_runner.reports.results import Summary, faults, is_comparison, variants
from playrules_runner.reports.tables import harmless

_COLUMNS = ["variant", "games", "section", "name", "figure", "mean", "se", "low", "high"]
_CHANGES = ["difference", "difference_se", "p", "real"]


def as_csv(result: Summary) -> str:
    rows: list[list[object]] = []
    for label, summary in variants(result).items():
        changes = {}
        if label in result.get("differences", {}):
            changes = {each.figure.path: each for each in differences(result, label)}
        for path, section, name, column, estimate in figures(summary, result):
            games = summary["skill"]["games"] if path[0] == "skill" else result["games"]
            rows.append([label, games, section, name, column, *(estimate[:4] if estimate else [])])
            if (each := changes.get(path)) and each.change:
                rows[-1] += [each.change.mean, each.change.se, each.p, str(each.real).lower()]
        for fault in faults(summary):
            place = "{file}:{line}:{column}".format_map(fault["diagnostics"][0])
            name = f"{place}, first with seed {fault['games'][0]['seed']}"
            rows.append([label, result["games"], "fault", name, "count", fault["count"]])
    head = _COLUMNS + _CHANGES * is_comparison(result)
    text = io.StringIO()
    csv.writer(text).writerows([head, *([*map(_inert, row), *[""] * (len(head) - len(row))] for row in rows)])
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(cell, str):
        return cell
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"-\d+", cell)
    return "'" * is_formula + harmless(cell)
