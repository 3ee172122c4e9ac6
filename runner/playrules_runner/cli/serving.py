"""`playrules serve`."""

import re
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

import playrules
from playrules._decoding import decode
from playrules._install_hint import install_command
from playrules_runner.cli import options
from playrules_runner.common.reporting import report

_PIECE = re.compile(r"(^\ufeff?|[\r\n])(pack_for|part_of):")
_NEEDED = ("msgspec", "starlette", "uvicorn", "websockets")


def _is_whole(file: str) -> bool:
    """A folder's packs and parts come with their games."""
    try:
        return Path(file).is_file() and not _PIECE.search(decode(Path(file).read_bytes())[0])
    except OSError:
        return False


def serve(
    games: Annotated[
        list[str] | None,
        typer.Argument(metavar="GAME", help="Rule files or folders to offer, or a game to start with."),
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any that is free.")
    ] = 8765,
    other_names: Annotated[
        list[str] | None,
        typer.Option(
            "--allow-host", metavar="NAME", help="Answer to this name too, as behind a proxy. Repeats."
        ),
    ] = None,
    players: options.Players = None,
    settings: options.Settings = None,
    packs: options.Packs = None,
    without_packs: options.WithoutPacks = None,
    seed: options.Seed = None,
) -> None:
    """Play in a browser, with bots or friends. It needs the `web` extra."""
    if not all(map(find_spec, _NEEDED)):
        raise playrules.SetupError(f"serve needs the `web` extra. Install it with: {install_command('web')}")
    from playrules_runner.web import server
    from playrules_runner.web.games import Games, Settings

    given = [file for file in options.rule_files(games) if file in games or _is_whole(file)] if games else []
    defaults = Settings(
        players,
        options.pairs(settings, "--set", "OPTION=VALUE"),
        dict.fromkeys(packs or [], True) | dict.fromkeys(without_packs or [], False),
    )
    if len(given) != 1 and (defaults != Settings() or seed is not None):
        raise playrules.SetupError("--players, --set, --seed and the pack flags need exactly one game.")
    offered = Games(given, defaults, seed)
    for fault in offered.faults:
        report(fault.diagnostics, sys.stderr)
    server.serve(offered, host, port, other_names or [])
