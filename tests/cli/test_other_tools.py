"""What is written for editors, CI services and shells is in the form that they read."""

import io
import json
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import typer

import playrules
from playrules import _commands
from playrules_runner.cli import authoring, describing, options, templates, testing
from playrules_runner.common.reporting import github_annotation
from playrules_runner.terminal.saves import resume_command


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / "project/.git").mkdir(parents=True)
    (tmp_path / "project/rules").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    return tmp_path / "project"


def annotation(file):
    return github_annotation(playrules.Diagnostic(str(file), 2, 3, "error", "limit", "Too many."))


@pytest.mark.parametrize(
    ("folder", "file"),
    [(".", "./rules/a.yaml"), (".", "{}/rules/a.yaml"), ("rules", "a.yaml"), ("..", "project/rules/a.yaml")],
)
def test_an_annotations_path_starts_at_the_repository(project, monkeypatch, folder, file):
    monkeypatch.chdir(folder)
    wanted = "::error file=rules/a.yaml,line=2,col=3,endColumn=4,title=limit::Too many."
    assert annotation(file.format(project)) == wanted


@pytest.mark.parametrize("file", ["../a.yaml", ".venv/lib/site-packages/playrules/rules/war.yaml"])
def test_an_annotation_outside_the_repository_has_its_place_in_the_message(project, file):
    assert annotation(file) == f"::error title=limit::{file}:2:3: Too many."


def schema_of(game):
    reference = Path(game).read_text("utf-8").splitlines()[0].partition("$schema=")[2]
    assert json.loads((Path(game).parent / reference).read_bytes())["title"] == playrules.schema()["title"]
    return reference


def test_a_new_file_finds_its_schema_in_another_clone(project, tmp_path, rule_file):
    parent = rule_file("extends: pig\n", "project/base.yaml")
    templates.new(str(project / "rules/first"), parent=str(parent))
    templates.new("rules/house/second")
    assert str(tmp_path) not in Path("rules/first.yaml").read_text()
    clone = shutil.move(project, tmp_path / "clone")
    assert schema_of(clone / "rules/first.yaml") == "rules.schema.json"
    assert schema_of(clone / "rules/house/second.yaml") == "../rules.schema.json"


def test_new_keeps_the_projects_schema_and_says_when_it_is_old(project, rule_file, capsys):
    old = json.dumps({"title": playrules.schema()["title"]})
    path = rule_file(old, "project/schemas/rules.schema.json")
    templates.new("rules/a")
    assert (schema_of("rules/a.yaml"), path.read_text()) == ("../schemas/rules.schema.json", old)
    assert "playrules schema > schemas" in capsys.readouterr().err


def test_new_uses_no_schema_of_another_tool_or_project(project, rule_file):
    rule_file(json.dumps(playrules.schema()), "rules.schema.json")
    other = rule_file("[]", "project/rules.schema.json")
    templates.new("a")
    assert (schema_of("a.yaml"), other.read_text()) == ("playrules.schema.json", "[]")


def test_junit_is_well_formed_whatever_the_names(rule_file, tmp_path):
    text = 'extends: pig\ntests: {"a\\uFFFF\\uFFFE": {moves: ["b\\uFFFF"]}}\n'
    paths = [rule_file(text, "odd\uffff.yaml"), rule_file("extends: pig\nname: \x01\uffff", "bad.yaml")]
    with pytest.raises(typer.Exit):
        testing.test([str(path) for path in paths], junit=tmp_path / "junit.xml")
    cases = ElementTree.parse(tmp_path / "junit.xml").findall(".//testcase")
    assert [(case.get("name"), case[0].tag) for case in cases] == [
        ("a\\uffff\\ufffe", "failure"),
        ("loads (line 2)", "error"),
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_resolved_rules_are_utf8_on_any_system(rule_file, tmp_path, monkeypatch, encoding):
    path, output = rule_file("extends: pig\nname: 三国杀 é\n"), tmp_path / "whole.yaml"
    with io.TextIOWrapper(output.open("wb"), encoding, errors="replace") as stream:
        monkeypatch.setattr(sys, "stdout", stream)
        describing.show(str(path), resolved=True, flags=options.GameFlags())
    assert playrules.load(output).name == "三国杀 é"


def test_annotations_are_utf8_on_any_system(project, rule_file, monkeypatch):
    path = rule_file("extends: nothing\n", "project/三国.yaml")
    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), "cp1252", errors="replace"))
    with pytest.raises(typer.Exit):
        authoring.check([str(path)], authoring.Format.github)
    stream.flush()
    assert stream.buffer.getvalue().decode().startswith("::error file=三国.yaml,")


@pytest.mark.parametrize(("platform", "quote"), [("win32", '"'), ("linux", "'")])
def test_a_suggested_command_is_quoted_for_the_platform(project, monkeypatch, capsys, platform, quote):
    monkeypatch.setattr(_commands, "sys", type("System", (), {"platform": platform}))
    templates.new("my game")
    assert f"playrules {quote}my game.yaml{quote}\n" in capsys.readouterr().out
    assert f"playrules check {quote}my game.yaml{quote}\n" in Path("my game.yaml").read_text("utf-8")
    assert resume_command(Path("a b.json")) == f"playrules resume {quote}a b.json{quote}"
