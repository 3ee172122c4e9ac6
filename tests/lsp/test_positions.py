"""A place means the same character to the library and to an editor."""

import pytest

import playrules
from playrules_runner.lsp.positions import to_column, to_units
from small_games import BASE


@pytest.mark.parametrize("before", ["\u200b", "\u200b\ufeff\u200b", "e\u0301", "\U00020000\u200be\u0301"])
@pytest.mark.parametrize(("encoding", "codec", "width"), [("utf-8", "utf-8", 1), ("utf-16", "utf-16-le", 2)])
def test_columns_allow_for_what_the_reader_drops_or_composes(before, encoding, codec, width, tmp_path):
    start, path = f"  x{before}: count(", str(tmp_path / "game.yaml")
    line, units = f"{start}table) + nothing", len(start.encode(codec)) // width
    workspace = playrules.Workspace({path: f"{BASE}define:\n{line}\n"})
    (fault,) = workspace.diagnostics(path)
    assert to_units(line, fault.column, encoding) == units + len("table) + ")
    assert [each.name for each in workspace.meanings(path, fault.line, to_column(line, units, encoding))] == [
        "table"
    ]
