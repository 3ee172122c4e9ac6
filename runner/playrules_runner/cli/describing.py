"""The commands that describe games."""

import shutil
import sys
import textwrap
from typing import Annotated

import typer

import playrules
from playrules_runner.cli import options
from playrules_runner.common.reporting import write_utf8
from playrules_runner.terminal.manual import player_counts, rules_text


def list_games() -> None:
    """List the bundled games."""
    games = playrules.catalogue()
    width, room = max(map(len, games)), shutil.get_terminal_size().columns
    for name, game in games.items():
        start = f"{name.ljust(width)}  {player_counts(game.player_counts):>13}  "
        left = max(room - len(start) - 1, 20)
        print(start + textwrap.shorten(f"{game.name}: {game.about}", left, placeholder="..."), flush=True)
    print("\nPlay one with `playrules NAME`, or read its rules with `playrules show NAME`.", file=sys.stderr)


def show(
    game: options.GameName,
    resolved: Annotated[
        bool, typer.Option("--resolved", help="Print the YAML, with parents and packs merged.")
    ] = False,
    *,
    flags: options.GameFlags,
    seed: Annotated[int | None, typer.Option("--seed", hidden=True)] = None,
) -> None:
    """Show a game's rules and options."""
    # `--seed` changes nothing here. It is accepted so that the flags of `play` can be reused.
    loaded = flags.load(game)
    if resolved:
        write_utf8()
    width = shutil.get_terminal_size().columns
    print(loaded.resolved_text().rstrip() if resolved else rules_text(loaded, width))
