"""The commands for writing rule files."""

import json
import sys
from enum import StrEnum
from typing import Annotated

import typer

import playrules
from playrules_runner.cli.reporting import report
from playrules_runner.terminal.words import counted

Paths = Annotated[list[str], typer.Argument(metavar="PATH...", help="Rule files, folders or bundled games.")]


class Format(StrEnum):
    text = "text"
    json = "json"


def _files(paths: list[str]) -> list[str]:
    files = list(dict.fromkeys(file for path in paths for file in playrules.rule_files(path)))
    if not files:
        raise playrules.SetupError(f"There are no .yaml files in {', '.join(paths)}.")
    return files


def check(
    paths: Paths,
    output: Annotated[Format, typer.Option("--format", help="How to print what is found.")] = Format.text,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    games: Annotated[int, typer.Option("--games", min=0, metavar="N", help="Random games to try.")] = 10,
) -> None:
    """Validate rule files."""
    files = _files(paths)
    found = list(dict.fromkeys(each for file in files for each in playrules.check(file, games=games)))
    errors = sum(each.severity == "error" for each in found)
    if output == Format.json:
        print(json.dumps({"diagnostics": [each.to_dict() for each in found]}, indent=2))
    else:
        report(found, sys.stdout)
        totals = f"{counted(errors, 'error')}, {counted(len(found) - errors, 'warning')}"
        print(f"Checked {counted(len(files), 'file')}: {totals}.", file=sys.stderr)
    raise typer.Exit(1 if errors or (strict and found) else 0)


def test(paths: Paths) -> None:
    """Run the tests in rule files."""
    results: dict[tuple[str, int], playrules.TestResult] = {}
    faulty = False
    for file in _files(paths):
        try:
            results |= {(result.file, result.line): result for result in playrules.run_tests(file)}
        except playrules.RuleError as error:
            report(error.diagnostics, sys.stdout)
            faulty = True
    failed = [result for result in results.values() if not result.passed]
    for result in failed:
        print(f"FAILED {result.name}")
        report(result.failures, sys.stdout)
    print(f"{len(results) - len(failed)} passed, {len(failed)} failed")
    raise typer.Exit(1 if failed or faulty else 0)


def schema() -> None:
    """Print the JSON Schema of rule files."""
    print(json.dumps(playrules.schema(), indent=2))
