"""Each file in bad/ sits beside exactly what is printed for it. PLAYRULES_REWRITE=1 writes those afresh."""

import ast
import os
import re
from pathlib import Path

import pytest

import playrules
import playrules_runner
from playrules_runner.common.reporting import render

BAD = Path(__file__).parent / "bad"
MANUAL = Path(__file__).parents[2] / "docs" / "diagnostics.md"
MAKERS = {"error", "diagnostic", "fault", "Refused", "Slip", "_Telling"}


def findings(name):
    if name.startswith("test_"):
        return [found for result in playrules.run_tests(name).results for found in result.failures]
    return playrules.check(name, games=3)


@pytest.mark.parametrize("path", sorted(BAD.glob("*.yaml")), ids=lambda path: path.stem)
def test_output_is_as_recorded(path, monkeypatch):
    monkeypatch.chdir(BAD)
    printed = "".join(f"{render(found)}\n" for found in findings(path.name))
    if os.environ.get("PLAYRULES_REWRITE"):
        path.with_suffix(".txt").write_text(printed, encoding="utf-8")
    assert printed
    assert printed == path.with_suffix(".txt").read_text(encoding="utf-8")


def codes_in_source():
    """The first one-word string given to whatever makes a diagnostic, and the defaults for `code`."""
    codes = set()
    for package in (playrules, playrules_runner):
        for path in Path(package.__file__).parent.rglob("*.py"):
            text = path.read_text(encoding="utf-8")
            codes.update(re.findall(r'\bcode: str = "([a-z-]+)"', text))
            for call in (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)):
                if getattr(call.func, "attr", getattr(call.func, "id", "")) in MAKERS:
                    given = [str(each.value) for each in call.args if isinstance(each, ast.Constant)]
                    codes.update([word for word in given if re.fullmatch("[a-z-]+", word)][:1])
    return codes - {"warning"}


def test_the_manual_lists_exactly_the_codes_in_the_source():
    listed = re.findall(r"^\| `([a-z-]+)` \|", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    assert sorted(listed) == sorted(codes_in_source())


def test_every_code_has_a_bad_file():
    recorded = "".join(path.read_text(encoding="utf-8") for path in BAD.glob("*.txt"))
    assert set(re.findall(r": (?:error|warning)\[([a-z-]+)\]", recorded)) == codes_in_source()
