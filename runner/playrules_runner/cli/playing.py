"""The commands that play a game, go on with one, or show one again."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import playrules
from playrules_runner.cli import options
from playrules_runner.common.seats import HUMAN, default_bot
from playrules_runner.terminal import saves
from playrules_runner.terminal.drawing import draw_table
from playrules_runner.terminal.screen import Screen
from playrules_runner.terminal.session import Session, show_log

Seats = Annotated[
    str | None,
    typer.Option(
        "--seats",
        metavar="WHO,...",
        help="`human`, `random`, `search` or one of the file's bots, for each seat or one for all.",
    ),
]
SaveTo = Annotated[Path | None, typer.Option("--save", metavar="FILE", help="Save the game here as it goes.")]
SavedFile = Annotated[
    Path | None,
    typer.Argument(metavar="FILE", help="A saved game. By default, the last one that was left."),
]


def _seating(game: playrules.Game, names: list[str]) -> list[str]:
    count, bot = len(game.seats), default_bot(game, for_a_person=sys.stdin.isatty())
    names = names or [HUMAN if sys.stdin.isatty() else bot] + [bot] * (count - 1)
    if len(names) not in (1, count):
        raise playrules.SetupError(f"There are {count} seats, but {len(names)} are named. Name one, or all.")
    return names * count if len(names) == 1 else names


def play(
    game: options.GameName,
    seats: Seats = None,
    save: SaveTo = None,
    players: options.Players = None,
    settings: options.Settings = None,
    packs: options.Packs = None,
    without_packs: options.WithoutPacks = None,
    seed: options.Seed = None,
    trace: options.Trace = False,
) -> None:
    """Play a game. The word `play` may be left out."""
    names = options.seat_names(seats)
    loaded = options.load_game(game, players, settings, packs, without_packs, names)
    seating = _seating(loaded, names)
    Session(loaded.start(seed, trace=options.tracing(trace)), seating, save, authoring=trace).play()


def resume(file: SavedFile = None, seats: Seats = None, save: SaveTo = None) -> None:
    """Go on with a saved game."""
    file = file or saves.newest_save()
    state, sat = playrules.restore(file)
    Session(
        state, _seating(state.game, options.seat_names(seats) or sat), save or (None if state.over else file)
    ).play()


def replay(
    file: SavedFile = None,
    seat: Annotated[
        str | None,
        typer.Option(metavar="P1", help="Whose eyes. By default the one human's, or a spectator's."),
    ] = None,
) -> None:
    """Show a saved game from the start."""
    state, sat = playrules.restore(file or saves.newest_save())
    sitters = dict(zip(state.game.seats, sat, strict=False))
    humans = [name for name, who in sitters.items() if who == HUMAN]
    viewer = seat or (humans[0] if len(humans) == 1 else None)
    screen, view = Screen(state.game), state.view(viewer).to_dict()
    show_log(screen, state.game, state.log(viewer))
    last = view["result"]["text"] if state.over else f"The game is unfinished, with {state.to_move} to move."
    screen.show(*draw_table(screen, view, sitters), "", last)
