"""The `simulate` and `compare` commands."""

from collections.abc import Callable
from functools import partial
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated, Any

import typer

import playrules
from playrules_runner.cli import options
from playrules_runner.cli.results import Outputs, progress_bar

SKILL_BOT = "search:100"
SKILL_GAMES = 200
_MOST_VARIANTS = 64


def _flag(name: str, metavar: str, about: str, **limits: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=about, **limits)


Games = Annotated[int, _flag("-n", "N", "How many games.", min=1)]
Seats = Annotated[str, _flag("--seats", "BOT,...", "A bot for each seat, or one for all.")]
Measures = Annotated[
    list[str] | None, _flag("--measure", "NAME=EXPRESSION", "Read at each game's end. Repeats.")
]
By = Annotated[
    list[str] | None, _flag("--by", "EXPRESSION", "Group the seats by this, read for each `player`. Repeats.")
]
Skill = Annotated[bool, typer.Option("--skill", help="Also measure what search gains over random play.")]
SkillBot = Annotated[str | None, _flag("--skill-bot", "BOT", f"For --skill. By default, {SKILL_BOT}.")]
SkillGames = Annotated[
    int | None, _flag("--skill-games", "N", f"For --skill. By default, -n up to {SKILL_GAMES}.", min=1)
]
Engine = Annotated[str, _flag("--engine", "ENGINE", "interpreter, native, or auto: native when it pays.")]
Jobs = Annotated[int | None, _flag("--jobs", "N", "Processes. By default, every core once it pays.", min=1)]
Cluster = Annotated[
    str | None, _flag("--cluster", "ADDRESS", "Play on this Dask scheduler's workers (`cluster` extra).")
]
Seed = Annotated[int | None, _flag("--seed", "N", "The same seed gives the same games. By default, 0.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Csv = Annotated[Path | None, _flag("--csv", "FILE", "Also write every figure as CSV.")]
Report = Annotated[
    Path | None, _flag("--report", "FILE.html", "Also write a page with plots (`plots` extra).")
]


def simulate(
    game: options.GameName,
    games: Games = 1000,
    seats: Seats = "random",
    measure: Measures = None,
    by: By = None,
    skill: Skill = False,
    skill_bot: SkillBot = None,
    skill_games: SkillGames = None,
    engine: Engine = "auto",
    jobs: Jobs = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
    csv: Csv = None,
    report: Report = None,
    players: options.Players = None,
    settings: options.Settings = None,
    packs: options.Packs = None,
    without_packs: options.WithoutPacks = None,
    seed: Seed = None,
) -> None:
    """Play many games between bots."""
    outputs, names = Outputs(as_json, csv, report), options.seat_names(seats)
    loaded = options.load_game(game, players, settings, packs, without_packs, names)
    play = partial(playrules.simulate, loaded, seats=names, engine=engine, jobs=jobs, cluster=cluster)
    outputs.deliver(_run(play, games, measure, by, skill, skill_bot, skill_games, seed))


def compare(
    files: Annotated[
        list[str],
        typer.Argument(metavar="GAME", help="Rule files or bundled games. The first is the baseline."),
    ],
    vary: Annotated[
        list[str] | None,
        _flag("--vary", "OPTION=A,B,C", "A variant for each value, or of `players`. Repeats."),
    ] = None,
    games: Games = 1000,
    seats: Seats = "random",
    measure: Measures = None,
    by: By = None,
    skill: Skill = False,
    skill_bot: SkillBot = None,
    skill_games: SkillGames = None,
    engine: Engine = "auto",
    jobs: Jobs = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
    csv: Csv = None,
    report: Report = None,
    players: options.Players = None,
    settings: options.Settings = None,
    packs: options.Packs = None,
    without_packs: options.WithoutPacks = None,
    seed: Seed = None,
) -> None:
    """Play variants on the same seeds, and say which differences are real."""
    outputs, names = Outputs(as_json, csv, report), options.seat_names(seats)
    fixed = [*options.pairs(settings, "--set", "OPTION=VALUE"), *["players"] * (players is not None)]
    combinations = _combinations(vary or [], fixed, len(files))
    variants: dict[str, playrules.Game] = {}
    for file, chosen in product(files, combinations):
        written = [f"{name}={value}" for name, value in chosen.items()]
        label = " ".join([file] * (len(files) > 1) + written)
        label += f" ({len(variants) + 1})" * (label in variants)
        count = int(chosen["players"]) if "players" in chosen else players
        changes = [*(settings or []), *(each for each in written if not each.startswith("players="))]
        variants[label] = options.load_game(file, count, changes, packs, without_packs, names)
    play = partial(playrules.compare, variants, seats=names, engine=engine, jobs=jobs, cluster=cluster)
    outputs.deliver(_run(play, games, measure, by, skill, skill_bot, skill_games, seed))


def _combinations(vary: list[str], fixed: list[str], files: int) -> list[dict[str, str]]:
    values: dict[str, list[str]] = {}
    for item in vary:
        ((name, written),) = options.pairs([item], "--vary", "OPTION=A,B,C").items()
        if name in values or name in fixed:
            raise playrules.SetupError(f"`{name}` is varied, so it cannot be given a second time.")
        values[name] = [value.strip() for value in written.split(",")]
        if not all(values[name]):
            raise playrules.SetupError(f"--vary takes OPTION=A,B,C, not `{item}`.")
    if not all(value.isdecimal() and len(value) < 9 for value in values.get("players", [])):
        raise playrules.SetupError("--vary players takes whole numbers, as in players=2,3,4.")
    count = files * prod(map(len, values.values()))
    if count < 2:
        raise playrules.SetupError(
            "There is nothing to compare. Name a second game, or add --vary OPTION=A,B."
        )
    if count > _MOST_VARIANTS:
        raise playrules.SetupError(f"That makes {count:,} variants, and the most is {_MOST_VARIANTS}.")
    return [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]


def _run(
    play: Callable[..., dict[str, Any]],
    games: int,
    measure: list[str] | None,
    by: list[str] | None,
    skill: bool,
    skill_bot: str | None,
    skill_games: int | None,
    seed: int | None,
) -> dict[str, Any]:
    measures = options.pairs(measure, "--measure", "NAME=EXPRESSION")
    stages = {"Playing": games}
    if skill or skill_bot or skill_games:
        skill_bot, skill_games = skill_bot or SKILL_BOT, skill_games or min(games, SKILL_GAMES)
        stages["Testing skill"] = skill_games
    with progress_bar(stages) as progress:
        return play(
            games,
            measures=measures,
            by=by or (),
            skill=skill_bot,
            skill_games=skill_games,
            seed=seed or 0,
            progress=progress,
            partial=True,
        )
