"""The `diff` command."""

import json
import textwrap
from collections.abc import Iterator
from typing import Annotated, Any

import typer

import playrules
from playrules_runner.cli.options import GameFlags, flag
from playrules_runner.common.words import counted

_WIDTH = 100
_MOST_CHANGES = 40
_MOST_LINES = 10
_LONG_VALUE = 60
_VARIANT = "A variant or a pack."
_OTHER = "The game to compare it with. By default, its parent."
_GAMES = "Try this many games before saying that there is no effect."
_WARNING = (
    "Having no effect is the commonest way for a house rule to be quietly wrong."
    " If this one is only rare, look further with --games N."
)
_HEADINGS = {
    "play": "Play differs",
    "bot": "Only a bot's choice differs",
    "display": "Only the wording or the display differs",
}
_EFFECTS = {
    "play": "changes play",
    "bot": "changes only a bot",
    "display": "changes only the wording or the display",
    "needed": "the other changes need it",
    "untried": "not tried by itself",
}

Data = dict[str, Any]


def diff(
    variant: Annotated[str, typer.Argument(metavar="VARIANT", help=_VARIANT)],
    other: Annotated[str | None, typer.Argument(metavar="OTHER", help=_OTHER)] = None,
    *,
    flags: GameFlags,
    games: Annotated[int | None, flag("--games", "N", _GAMES, min=1)] = None,
    seed: Annotated[int, flag("--seed", "N", "The first seed to try.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show what a variant changes, in its rules and in play."""
    from playrules_runner.reports.tables import harmless

    result = playrules.diff(
        variant,
        other,
        players=flags.players,
        options=flags.options,
        packs=flags.packs or [],
        without_packs=flags.without or [],
        games=games,
        seed=seed,
    )
    print(json.dumps(result, indent=2) if as_json else harmless(as_text(result)))


def as_text(result: Data) -> str:
    changes, names = result["changes"], f"{result['variant']} against {result['other']}"
    if not changes:
        return f"{names}: the rules are the same, so this has no effect in any game."
    parts = [f"{names}: {counted(len(changes), 'change')}."]
    parts += ["\n".join(_change(each)) for each in changes[:_MOST_CHANGES]]
    parts += [f"And {len(changes) - _MOST_CHANGES:,} more, which --json lists."] * (
        len(changes) > _MOST_CHANGES
    )
    if result["example"]:
        parts.append("\n".join(_example(result)))
    return "\n\n".join(
        [*parts, *(textwrap.fill(each, _WIDTH, break_on_hyphens=False) for each in _verdict(result))]
    )


def _change(change: Data) -> Iterator[str]:
    kind = f", {change['kind']}" * (change["kind"] != "changed")
    yield f"{change['path']}{kind}  ({_effect(change)})"
    old, new = change["old"], change["new"]
    if len(old) == len(new) == 1 and len(old[0]) > _LONG_VALUE and old[0] in new[0]:
        old, new = [], [new[0].replace(old[0], "...as before...")]
    yield from _lines(old, "  - ")
    yield from _lines(new, "  + ")


def _effect(change: Data) -> str:
    games = counted(change["games"], "game")
    if change["test"]:
        return f"changes play in the test `{change['test']}`, but not in {games}"
    if change["flags"]:
        return f"{_EFFECTS[change['effect']]} with {' '.join(change['flags'])}, but not in {games} without"
    if change["effect"] == "none":
        return f"NO EFFECT in {games}" + f", or in {counted(change['setups'], 'other set-up')}" * bool(
            change["setups"]
        )
    words = _EFFECTS[change["effect"]]
    return f"{words}, in {games}" if change["effect"] == "display" else words


def _lines(lines: list[str], mark: str) -> Iterator[str]:
    more = [f"... and {len(lines) - _MOST_LINES:,} more lines"] * (len(lines) > _MOST_LINES + 1)
    for line in [*lines[:_MOST_LINES], *more] if more else lines:
        yield textwrap.fill(line, _WIDTH, initial_indent=mark, subsequent_indent=" " * 8, max_lines=6)


def _example(result: Data) -> Iterator[str]:
    example = result["example"]
    when = f"after move {example['moves']:,}" if example["moves"] else "from the start"
    eyes = f", as {example['seat']} sees it" * bool(example["seat"])
    yield f"{_HEADINGS[result['effect']]} {when} with seed {example['seed']}{eyes}:"
    yield from _lines(example["before"], "    ")
    for side in ("other", "variant"):
        yield f"  In {result[side]}:"
        yield from _lines(example[side] or ["(nothing of the kind)"], "    ")
    yield f"  To play it: {example['command']}"


def _verdict(result: Data) -> Iterator[str]:
    idle = [each["path"] for each in result["changes"] if each["effect"] == "none"]
    if result["effect"] != "play":
        start = "The rules played the same" if result["differs"] else "No effect: both played the same"
        yield f"{start} in all {_extent(result)}"
    if idle and len(idle) < len(result["changes"]):
        yield f"No effect was seen from: {', '.join(idle)}."
    flags = [" ".join(each["flags"]) for each in result["changes"] if each["flags"]]
    if flags and result["effect"] != "play":
        yield f"It has an effect in another set-up. To see that, add {flags[0]}."
    if idle:
        yield _WARNING


def _extent(result: Data) -> str:
    bots = " and ".join(f"by `{bot}`" if bot != "random" else "at random" for bot in result["bots"])
    text = f"{counted(result['games'], 'game')} tried, {bots}."
    if result["watched"] < result["games"]:
        text += f" It compared {result['watched']:,} move by move, and the rest by totals and results."
    return text + f" {result['unfinished']:,} were stopped before their end." * bool(result["unfinished"])
