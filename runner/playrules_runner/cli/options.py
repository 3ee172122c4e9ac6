"""The arguments that every command about one game shares."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

import playrules

GameName = Annotated[str, typer.Argument(metavar="GAME", help="A rule file, or a bundled game's name.")]
Players = Annotated[int | None, typer.Option("--players", metavar="N", help="How many play.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Set a house rule. Repeats.")
]
Packs = Annotated[list[str] | None, typer.Option("--pack", metavar="NAME", help="Add a pack. Repeats.")]
WithoutPacks = Annotated[
    list[str] | None, typer.Option("--without-pack", metavar="NAME", help="Leave a pack out. Repeats.")
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same luck.")]

Paths = Annotated[list[str], typer.Argument(metavar="PATH", help="Rule files, folders or bundled games.")]
Trace = Annotated[bool, typer.Option("--trace", help="Show each step as it runs. It gives away secrets.")]


def rule_files(paths: list[str]) -> list[str]:
    files = list(dict.fromkeys(file for path in paths for file in playrules.rule_files(path)))
    if not files:
        raise playrules.SetupError(f"There are no .yaml files in {', '.join(paths)}.")
    return files


def tracing(wanted: bool) -> Callable[[str], None] | None:
    return partial(print, file=sys.stderr) if wanted else None


def pairs(written: list[str] | None, flag: str, form: str) -> dict[str, str]:
    found = {}
    for item in written or []:
        name, equals, value = item.partition("=")
        if not (name.strip() and equals and value.strip()):
            raise playrules.SetupError(f"{flag} takes {form}, not `{item}`.")
        found[name.strip()] = value.strip()
    return found


def seat_names(written: str | None) -> list[str]:
    return [name.strip() for name in written.split(",")] if written else []


def load_game(
    game: str,
    players: int | None,
    settings: list[str] | None,
    packs: list[str] | None,
    without_packs: list[str] | None,
    seats: list[str] | None = None,
) -> playrules.Game:
    """Naming several seats says how many play."""
    if players is None and seats and len(seats) > 1:
        players = len(seats)
    options = pairs(settings, "--set", "OPTION=VALUE")
    return playrules.load(
        game, players=players, options=options, packs=packs or [], without_packs=without_packs or []
    )
