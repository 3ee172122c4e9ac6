"""The arguments that every command about one game shares."""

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
