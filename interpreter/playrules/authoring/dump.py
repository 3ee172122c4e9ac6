"""A state as an author wants to see it: all of it, or as a test to paste."""

import json
import re
from typing import Any

from playrules._errors import SetupError
from playrules._facade import inner, public
from playrules._game import State
from playrules.engine.text.values import face_name, plain
from playrules.program.types import CARD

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
    running = [f.block.name for f in core.frames if f.block.kind in ("phase", "routine", "trigger")]
    asked = f"{' and '.join(state.waiting)} to move in {' > '.join(running)}"
    lines = [f"over: {state.ending}" if state.over else asked]
    for zone, pieces in zip(program.zones, core.zones, strict=True):
        shown = [
            program.design(p).full_text if zone.piece == CARD else str(face_name(program, core.faces[p]))
            for p in pieces[::-1][:_MOST_PIECES]
        ]
        more = f" ... ({len(pieces)} in all)" if len(pieces) > _MOST_PIECES else ""
        lines += [f"{zone.name}: {' '.join(shown)}{more}"] if pieces else []
    zones = [zone.name for zone in program.zones]
    owners = {"": [""], "player": program.seats, "team": program.teams, "zone": zones}
    values: dict[str, list[str]] = {}
    for variable in (variable for variable in program.variables if variable.phase in ("", *running)):
        starts_at_one = variable is program.active or variable is program.direction
        for index, owner in enumerate(owners.get(variable.per, ())):
            value = plain(program, core, variable.type, core.cells[variable.base + index])
            if value != 1 if starts_at_one else value:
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
    if changed := [option for option in game.options.values() if option.value != option.default]:
        lines.append(f"options: {{{', '.join(f'{o.name}: {_scalar(written(o.value))}' for o in changed)}}}")
    usual = play.ruleset.rules.default_packs
    unusual = {pack: on for pack, on in game.packs.items() if on != (pack in usual)}
    for key, wanted in (("packs", True), ("without_packs", False)):
        if packs := [_scalar(pack) for pack, on in unusual.items() if on == wanted]:
            lines.append(f"{key}: [{', '.join(packs)}]")
    lines.append(f"seed: {state.seed}")
    lines += [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in luck.items() if value]
    if played := state.played:
        lines += ["moves:", *(f"  - {_scalar(f'{seat} {text}')}" for seat, text in played)]
    facts: dict[str, Any] = {"winners": state.winners} if state.over else {"to_move": state.to_move}
    facts |= {f"{seat}.score": state.evaluate(f"{seat}.score") for seat in game.seats}
    for each in play.program.variables:
        if each.display and not (each.per or each.phase) and each.type.kind in ("int", "bool", "player"):
            facts[each.name] = plain(play.program, play.core, each.type, play.core.cells[each.base])
    lines += ["expect:", *(f"  - {name} == {written(value)}" for name, value in facts.items())]
    if 0 < len(moves := state.legal_moves()) <= _MOST_PIECES:
        lines.append(f"only: [{', '.join(_scalar(str(move)) for move in moves)}]")
    return "\n".join([f"  {_scalar(name)}:", *(f"    {line}" for line in lines)])
