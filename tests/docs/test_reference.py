"""The reference pages agree with the tables in the source. UPDATE_DOCS=1 rewrites the built-ins page."""

import os
import re
from pathlib import Path

from playrules.program.builtins import FUNCTIONS, NAMES, STEPS

DOCS = Path(__file__).parents[2] / "docs"


def table(headings, rows):
    lines = [f"| {' | '.join(cell.replace('|', '&#124;') for cell in row)} |\n" for row in [headings, *rows]]
    lines.insert(1, "|---" * len(headings) + "|\n")
    return "".join(lines)


def test_the_builtins_page_holds_the_builtin_tables():
    page = DOCS / "language" / "builtins.md"
    tables = {
        ("Step", "Meaning"): [(f"`{usage}`", about) for usage, about in STEPS.items()],
        ("Function", "Gives", "Meaning"): [(f"`{f.usage}`", f.result, f.about) for f in FUNCTIONS],
        ("Name", "Meaning"): [(f"`{name}`", about) for name, about in NAMES.items()],
    }
    wanted = page.read_text(encoding="utf-8")
    for headings, rows in tables.items():
        before, after = re.split(rf"(?m)^\| {headings[0]} \|.*\n(?:\|.*\n)*", wanted)
        wanted = before + table(headings, rows) + after
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(wanted, encoding="utf-8")
    assert page.read_text(encoding="utf-8") == wanted, "Run: UPDATE_DOCS=1 pytest tests/docs"
