"""Decides which unreached rules play has shown to be dead, and words the warning."""

import re
from collections.abc import Iterator

from playrules._errors import Diagnostic
from playrules._facade import inner
from playrules._spans import Span
from playrules.authoring.playtest.evidence import Criterion
from playrules.authoring.playtest.loading import Loads, Problem
from playrules.authoring.playtest.rules import Key, Rule
from playrules.authoring.playtest.setups import Setup, is_tried_whole
from playrules.authoring.playtest.table import TrialTable
from playrules.program import instructions as ops
from playrules.program.expressions import Read, within

_HEADLINES = {
    "action": "No game ever offered `{}`.",
    "branch": "No game ever ran the steps under `{}`.",
    "sequel": "No game ever got past `{}` to the steps after it.",
    "trigger": "The trigger `{}` never fired.",
    "phase": "No game ever played `{}`.",
    "routine": "No game ever played `{}`.",
    "ending": "No game ever ended by `{}`.",
    "last ending": "No game ever ended by `{}`.",
}
_ADVICE = "If it is only rare, add a test that reaches it."
_A_HINT = 0.05  # the share of the needed evidence that makes a rule worth more play

# For each set-up in which play shows a rule to be barred, the parts of its condition that bar it.
Proofs = dict[TrialTable, list[Criterion]]


def open_to(key: Key, tables: list[TrialTable]) -> list[TrialTable]:
    """The set-ups that leave the rule possible. First come those in which most would be learnt."""
    possible = [table for table in tables if not table.reach.rules_out(key)]
    possible.sort(key=lambda table: (not table.reach.obstacles(key, _A_HINT), -table.reach.tries(key).tries))
    leaders = {_form(key, table): table for table in reversed(possible)}
    return sorted(possible, key=lambda table: (table not in leaders.values(), _distance(key, table)))


def suspects(rules: list[Rule], tables: list[TrialTable]) -> list[Rule]:
    """Those that more play might show to be dead."""
    hinted = _unexcused({rule: _proofs(rule.key, tables, _A_HINT) for rule in rules})
    return [rule for rule in rules if rule in hinted or _is_neglected(rule.key, tables)]


def findings(rules: list[Rule], tables: list[TrialTable], loads: Loads) -> Iterator[Problem]:
    proofs = {rule: _proofs(rule.key, tables, 1) for rule in rules}
    dead = _unexcused(
        {rule: found for rule, found in proofs.items() if _holds_for_all(rule.key, found, tables)}
    )
    has_every_setup = not loads.untried and len(tables) == len(loads.games)
    for rule in rules:
        if rule in dead:
            tries = {table: table.reach.tries(rule.key) for table in dead[rule]}
            best = max(tries, key=lambda table: tries[table].tries)
            extent = f"in {tries[best].tries:,} tries over {tries[best].games:,} games"
            yield _finding(rule, dead[rule][best], extent, loads)
        elif has_every_setup and not open_to(rule.key, tables):
            table = next(table for table in tables if rule.key in table.reach.approaches)
            parts = table.reach.obstacles(rule.key) or []
            is_own = any(at.source.name in loads.own_files for at in (rule.at, *(each.at for each in parts)))
            if is_own and all(_is_settled(part, table) for part in parts):
                yield _finding(rule, parts, "with any options and players", loads)


def _proofs(key: Key, tables: list[TrialTable], share: float) -> Proofs:
    return {table: parts for table in open_to(key, tables) if (parts := table.reach.obstacles(key, share))}


def _is_neglected(key: Key, tables: list[TrialTable]) -> bool:
    """Whether it is possible only in set-ups that had no native play."""
    possible = open_to(key, tables)
    is_left_out = any(table.is_native for table in tables) and not any(table.is_native for table in possible)
    return is_left_out and any(table.reach.tries(key).tries for table in possible)


def _holds_for_all(key: Key, proofs: Proofs, tables: list[TrialTable]) -> bool:
    """Whether the set-ups with a proof can speak for the rest: none has other tests, or came much nearer."""
    possible, wall = open_to(key, tables), min((_distance(key, each) for each in proofs), default=0)
    same_forms = {_form(key, each) for each in possible} == {_form(key, each) for each in proofs}
    return same_forms and all(2 * _distance(key, each) >= wall for each in possible)


def _unexcused(proved: dict[Rule, Proofs]) -> dict[Rule, Proofs]:
    """Steps inside dead rules excuse nothing. When a rule is excused, its steps may then excuse another."""
    proved = {rule: proofs for rule, proofs in proved.items() if proofs}
    while True:
        idle = {_place(step.at) for rule in proved for step in rule.body}
        excused = [r for r in proved if any(_is_excused(r, *proof, idle) for proof in proved[r].items())]
        if not excused:
            return proved
        proved = {rule: proofs for rule, proofs in proved.items() if rule not in excused}


def _place(at: Span) -> tuple[str, int]:
    return at.source.name, at.start


def _finding(rule: Rule, parts: list[Criterion], extent: str, loads: Loads) -> Problem:
    reasons = " and ".join(dict.fromkeys(f"`{part.at.text[:60]}` was {part.finding}" for part in parts[:3]))
    why = f"{reasons}, {extent}." if parts[0].at.text != "turns_from" else "The phase before it never ends."
    message = f"{_HEADLINES[rule.kind].format(rule.name[:60])} {why}"
    own = [at for at in (rule.at, *(part.at for part in parts)) if at.source.name in loads.own_files]
    notes = [_ADVICE] * any(part.gauge is not None for part in parts)
    warning = (own or [rule.at])[0].diagnostic("dead-rule", message, "warning").noting(*notes)

    def recurs(changed: Loads) -> list[Diagnostic]:
        reached: set[Key] = set()
        TrialTable(Setup(), changed.load(Setup()), reached).interpret(0.3, 100)
        return [] if rule.key in reached else [warning]

    return Problem(warning, recurs, is_inherited=not own)


def _form(key: Key, table: TrialTable) -> frozenset[tuple[str, int]]:
    """Options can add tests to a condition, and a proof about one form says nothing of another."""
    return frozenset(_place(part.at) for part, _ in table.reach.readings(key))


def _distance(key: Key, table: TrialTable) -> int:
    return sum(tally.closest for _, tally in table.reach.readings(key) if not tally.is_met)


def _is_excused(rule: Rule, table: TrialTable, parts: list[Criterion], idle: set[tuple[str, int]]) -> bool:
    """Whether some other step that play never reached could change what these parts read."""
    read = [each for part in parts if part.gauge for each in within(part.gauge.reading)]
    variables = {each.variable for each in read if isinstance(each, Read)}
    for step in (step for step in table.reach.unreached_steps() if _place(step.at) not in idle):
        if isinstance(step, ops.Assign) and step.variable in variables:
            return True
        if isinstance(step, ops.Call) and step.block.name == rule.block.root.name and rule.reads_inputs:
            return True
    return False


def _is_settled(part: Criterion, table: TrialTable) -> bool:
    """Whether a constant test can be no other way. A bare `false`, or a definition, is meant as a switch."""
    words = set(re.findall(r"\w+", part.at.source.lines[part.at.line - 1].lower() + " " + part.at.text))
    symbols = inner(table.game).checked.context.symbols
    options = [option for name, option in table.game.options.items() if name.lower() in words]
    is_switch = any(symbols[name].kind == "definition" for name in symbols if name.lower() in words)
    is_switch |= part.at.text.lower() in ("true", "false", "yes", "no", "on", "off")
    return not is_switch and len(options) + ("players" in words) <= 2 and all(map(is_tried_whole, options))
