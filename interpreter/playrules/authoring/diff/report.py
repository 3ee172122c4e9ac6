"""The public function, `diff`."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from playrules._errors import SetupError
from playrules._facade import public
from playrules._game import load
from playrules.authoring.diff.edits import edits
from playrules.authoring.diff.effects import ChangeEffects
from playrules.authoring.diff.lockstep import Effect
from playrules.authoring.diff.search import DifferenceSearch, Effort, Example
from playrules.authoring.diff.sides import Side, parent_of
from playrules.authoring.playtest.setups import Change, Setup
from playrules.engine.state.chance import checked_seed

_WATCHING, _SHORTENING = 2_000, 1_000  # work, in about a decision of both games


@public
def diff(
    variant: str | os.PathLike[str],
    other: str | os.PathLike[str] | None = None,
    *,
    players: int | None = None,
    options: Mapping[str, int | bool | str] | None = None,
    packs: Iterable[str] = (),
    without_packs: Iterable[str] = (),
    games: int | None = None,
    seed: int = 1,
) -> dict[str, Any]:
    """What a variant changes from its parent, or from `other`, as `playrules diff --json` prints it."""
    if games is not None and (not hasattr(games, "__index__") or games < 1):
        raise SetupError(f"The number of games is a whole number from 1 up, not {games!r}.")
    added, left_out = ([names] if isinstance(names, str) else list(names) for names in (packs, without_packs))
    seed = checked_seed(seed)
    # These report a faulty file or flag as every other command does.
    load(variant, players=players, options=options, packs=added, without_packs=left_out)
    ours, theirs = (
        Side(os.fspath(variant)),
        parent_of(variant, added) if other is None else Side(os.fspath(other)),
    )
    load(theirs.name)

    changes = [Change("--players", "", players)] * (players is not None)
    changes += [Change("--set", name, value) for name, value in (options or {}).items()]
    changes += [Change("--pack", name) for name in added]
    setup = Setup((*changes, *(Change("--without-pack", name) for name in left_out)))
    found = edits(theirs.rules_for(setup).tree, ours.rules_for(setup).tree)
    search = DifferenceSearch(ours, theirs, setup, Effort.from_now(seed, games))
    if found:
        search.watch(_WATCHING)
        search.sift()
        search.shorten(_SHORTENING)
    verdicts = ChangeEffects(ours, theirs, search, Effort.from_now(seed, games)).of(found)
    return {
        "differs": search.effect is not Effect.NONE or any(verdict.test for verdict in verdicts),
        "effect": search.effect.name.lower(),
        "variant": ours.label,
        "other": theirs.label,
        "changes": [
            {"path": ".".join(edit.keys), "kind": edit.kind, "old": edit.old, "new": edit.new}
            | verdict._asdict()
            | {"flags": list(verdict.flags)}
            for edit, verdict in zip(found, verdicts, strict=True)
        ],
        "example": search.best and _example(search.best, setup, ours, theirs),
        "games": search.games,
        "watched": search.watched,
        "unfinished": search.unfinished,
        "bots": search.bots,
    }


def _example(example: Example, setup: Setup, ours: Side, theirs: Side) -> dict[str, Any]:
    parting, seed, bot = example
    return {
        "seed": str(seed),
        "bot": bot,
        "moves": parting.moves,
        "seat": parting.viewer,
        "before": list(parting.before),
        "variant": parting.variant,
        "other": parting.other,
        "command": ours.command(setup, seed, bot),
    }
