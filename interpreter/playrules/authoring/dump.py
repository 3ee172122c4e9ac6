"""A state as an author wants to see it: all of it, or as a test to paste."""

import json
import re
from typing import Any

from playrules._errors import SetupError
from playrules._facade import inner, public
from playrules._game import State
from playrules.engine.text.values import plain

_MOST_PIECES = 24
_LAST_LINES = 6


def written(value: Any) -> str:
    """Plain data as an expression would put it."""
    if isinstance(value, dict):
        return f"({', '.join(f'{name}={written(field)}' for name, field in value.items())})"
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def open_table(state: State) -> list[str]:
    """Every card face up. Zones are written top first, as `given` takes them."""
    program, core = inner(state).program, inner(state).core
    running = [
        frame.block.name for frame in core.frames if frame.block.kind in ("phase", "routine", "trigger")
    ]
    lines = [
        f"over: {state.ending}"
        if state.over
        else f"{' and '.join(state.waiting)} to move in {' > '.join(running)}"
    ]
    for zone, pieces in zip(program.zones, core.zones, strict=True):
        if pieces:
            shown = [
                program.design(p).full_text
                if p < program.card_count
                else str(plain(program, core, zone.piece, p))
                for p in pieces[::-1][:_MOST_PIECES]
            ]
            lines.append(
                f"{zone.name}: {' '.join(shown)}"
                + f" ... ({len(pieces)} in all)" * (len(pieces) > _MOST_PIECES)
            )
    owners = {
        "": [""],
        "player": program.seats,
        "team": program.teams,
        "zone": [z.name for z in program.zones],
    }
    values: dict[str, list[str]] = {}
    for variable in program.variables:
        for index, owner in enumerate(
            owners.get(variable.per, ()) if variable.phase in ("", *running) else ()
        ):
            value = plain(program, core, variable.type, core.cells[variable.base + index])
            usual = (
                value
                if variable is program.active
                else value == 1
                if variable is program.direction
                else not value
            )
            if not usual:
                values.setdefault(owner, []).append(f"{variable.name} = {written(value)}")
    lines += [f"{owner or 'vars'}: {', '.join(listed)}" for owner, listed in values.items()]
    return lines + [f"log: {line}" for line in state.log(None)[-_LAST_LINES:]]


def _scalar(text: str) -> str:
    return text if re.fullmatch(r"\w[\w .=@/()-]*", text) else json.dumps(text, ensure_ascii=False)


@public
def as_test(state: State, name: str = "the game so far") -> str:
    """YAML for a rule file's `tests` that plays this game again, and checks where it stands."""
    game, play, luck = state.game, inner(state), inner(state).written_luck
    if luck is None:
        raise SetupError("Only a game begun with `Game.start` can become a test.")
    lines = [f"players: {len(game.seats)}"]
    if changed := [
        f"{o.name}: {_scalar(written(o.value))}" for o in game.options.values() if o.value != o.default
    ]:
        lines.append(f"options: {{{', '.join(changed)}}}")
    for key, wanted in (("packs", True), ("without_packs", False)):
        if packs := [
            _scalar(pack)
            for pack, is_on in game.packs.items()
            if is_on == wanted != (pack in inner(game).rules.default_packs)
        ]:
            lines.append(f"{key}: [{', '.join(packs)}]")
    lines.append(f"seed: {state.seed}")
    lines += [
        f"{key}: {json.dumps(luck[key], ensure_ascii=False)}"
        for key in ("given", "stack", "rolls")
        if luck[key]
    ]
    lines += ["moves:"] * bool(state.played) + [
        f"  - {_scalar(f'{seat} {text}')}" for seat, text in state.played
    ]
    lines += [
        "expect:",
        f"  - winners == {written(state.winners)}" if state.over else f"  - to_move == {state.to_move}",
    ]
    lines += [
        f"  - {seat}.score == {score}"
        for seat, score in ((seat, state.evaluate(f"{seat}.score")) for seat in game.seats)
    ]
    for variable in play.program.variables:
        if variable.display and not (variable.per or variable.phase):
            value = plain(play.program, play.core, variable.type, play.core.cells[variable.base])
            lines += [f"  - {variable.name} == {written(value)}"] * (
                variable.type.kind in ("int", "bool", "player")
            )
    if 0 < len(moves := state.legal_moves()) <= _MOST_PIECES:
        lines.append(f"only: [{', '.join(_scalar(str(move)) for move in moves)}]")
    return "\n".join([f"  {_scalar(name)}:", *(f"    {line}" for line in lines)])
