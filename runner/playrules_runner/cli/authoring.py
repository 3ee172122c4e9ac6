"""The `check`, `schema` and `lsp` commands."""

import json
import sys
from enum import StrEnum
from typing import Annotated

import typer

import playrules
from playrules_runner.cli import options
from playrules_runner.common.reporting import github_annotation, render
from playrules_runner.common.words import counted

_GAMES = "Random games to try of each; 0 for none. By default, a few seconds' worth."


class Format(StrEnum):
    text = "text"
    json = "json"
    github = "github"


def check(
    paths: options.Paths,
    output: Annotated[Format, typer.Option("--format", help="How to print what is found.")] = Format.text,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    games: Annotated[int | None, options.flag("--games", "N", _GAMES, min=0)] = None,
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


def lsp(stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True) -> None:
    """Run the language server for editors, over standard input and output."""
    # Many clients pass `--stdio` unasked, so it is accepted, though there is no other transport.
    options.need_extra("lsp", "lsp needs pygls", "pygls")
    from playrules_runner.lsp.server import serve

    serve()
