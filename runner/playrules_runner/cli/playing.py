"""The command that plays a game."""

import sys
from typing import Annotated

import typer

import playrules
from playrules_runner.cli import options


def play(
    game: options.GameName,
    seats: Annotated[
        str | None, typer.Option(metavar="WHO,...", help="`human` or a bot for each seat, or one for all.")
    ] = None,
    players: options.Players = None,
    settings: options.Settings = None,
    packs: options.Packs = None,
    without_packs: options.WithoutPacks = None,
    seed: options.Seed = None,
) -> None:
    """Play a game. `play` may be left out."""
    names = options.seat_names(seats)
    loaded = options.load_game(game, players, settings, packs, without_packs, names)
    count, bot = len(loaded.seats), next(iter(loaded.bots), "random")
    names = names or ["human" if sys.stdin.isatty() else bot] + [bot] * (count - 1)
    names *= count if len(names) == 1 else 1
    if len(names) != count:
        raise playrules.SetupError(f"There are {count} seats, but {len(names)} are named. Name one, or all.")
    state = loaded.start(seed)
    seated = dict(zip(loaded.seats, names, strict=True))
    bots = {
        seat: playrules.Bot(loaded, name, seed=state.seed) for seat, name in seated.items() if name != "human"
    }
    viewer, told = next((seat for seat in seated if seat not in bots), None), 0
    while True:
        viewer = state.to_move if state.to_move and state.to_move not in bots else viewer
        log = state.log(viewer)
        for line in log[told:]:
            print(line)
        told = len(log)
        if state.to_move is None:
            return
        if state.to_move in bots:
            state.apply(bots[state.to_move].choose(state))
            continue
        for zone in state.view(viewer).to_dict()["zones"]:
            if any(zone["pieces"]):
                print(
                    f"{zone['name']}: {' '.join(piece['text'] if piece else '?' for piece in zone['pieces'])}"
                )
        try:
            state.apply(input(f"{viewer} ({', '.join(offer.action for offer in state.offers())})> "))
        except playrules.IllegalMove as error:
            print(error, file=sys.stderr)
        except EOFError:
            return
