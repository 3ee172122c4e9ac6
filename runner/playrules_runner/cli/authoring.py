"""The `check` and `schema` commands."""

import json
import sys
from enum import StrEnum
from typing import Annotated

import typer

import playrules
from playrules_runner.cli import options
from playrules_runner.common.reporting import github_annotation, render
from playrules_runner.common.words import counted


class Format(StrEnum):
    text = "text"
    json = "json"
    github = "github"


def check(
    paths: options.Paths,
    output: Annotated[Format, typer.Option("--format", help="How to print what is found.")] = Format.text,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            min=0,
            metavar="N",
            help="Random games to try of each; 0 for none. By default, a few seconds' worth.",
        ),
    ] = None,
) -> None:
    """Validate rule files."""
    files = options.rule_files(paths)
    found = playrules.check(*files, games=games)
    errors = sum(each.severity == "error" for each in found)
    if output == Format.json:
        print(json.dumps({"diagnostics": [each.to_dict() for each in found]}, indent=2))
    else:
        for each in found:
            print(github_annotation(each) if output == Format.github else render(each))
        totals = f"{counted(errors, 'error')}, {counted(len(found) - errors, 'warning')}"
        print(f"Checked {counted(len(files), 'file')}: {totals}.", file=sys.stderr)
    raise typer.Exit(1 if errors or (strict and found) else 0)


def schema() -> None:
    """Print the JSON Schema of rule files."""
    print(json.dumps(playrules.schema(), indent=2))
