"""The `simulate` command."""

import json
import sys
from typing import Annotated, Any

import typer

import playrules
from playrules_runner.cli import options


def simulate(
    game: options.GameName,
    games: Annotated[int, typer.Option("-n", min=1, metavar="N", help="How many games.")] = 1000,
    seats: Annotated[
        str, typer.Option(metavar="BOT,...", help="A bot for each seat, or one for all.")
    ] = "random",
    measure: Annotated[
        list[str] | None, typer.Option(metavar="NAME=EXPRESSION", help="Read at each game's end. Repeats.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Processes. By default, every core once it pays.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    players: options.Players = None,
    settings: options.Settings = None,
    packs: options.Packs = None,
    without_packs: options.WithoutPacks = None,
    seed: options.Seed = None,
) -> None:
    """Play many games between bots."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    names = options.seat_names(seats)
    loaded = options.load_game(game, players, settings, packs, without_packs, names)
    measures = options.pairs(measure, "--measure", "NAME=EXPRESSION")
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Playing", total=games)
        summary = playrules.simulate(
            loaded,
            games,
            seats=names,
            measures=measures,
            seed=seed or 0,
            jobs=jobs,
            progress=lambda more: bar.advance(task, more),
        )
    print(json.dumps(summary, indent=2) if as_json else _as_text(loaded, summary))


def _figure(figure: dict[str, Any], percent: bool = False) -> str:
    if figure["mean"] is None:
        return "-"
    form = ".1%" if percent else ",.3f"
    return f"{figure['mean']:{form}} +/- {1.96 * figure['se']:{form}}"


def _as_text(game: playrules.Game, summary: dict[str, Any]) -> str:
    rows = [["seat", "wins", "payoff", "score"]]
    for seat, figures in summary["seats"].items():
        rows.append(
            [seat, _figure(figures["win_rate"], True), _figure(figures["payoff"]), _figure(figures["score"])]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["   ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)) for row in rows]
    others = [("ties", _figure(summary["tie_rate"], True)), ("decisions", _figure(summary["decisions"]))]
    others += [(name, _figure(figure)) for name, figure in summary["measures"].items()]
    width = max(len(name) for name, _ in others)
    title = (
        f"{game.name}: {summary['games']:,} games in {summary['seconds']:.1f} s. Means with 95% intervals."
    )
    return "\n".join([title, "", *table, "", *(f"{name.ljust(width)}   {text}" for name, text in others)])
