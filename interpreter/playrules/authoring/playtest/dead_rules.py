"""Decides which unreached rules play has shown to be dead, and words the warning."""

import re

from playrules._errors import Diagnostic
from playrules._facade import inner
from playrules.authoring.playtest.evidence import Part
from playrules.authoring.playtest.loading import Finding, Loads
from playrules.authoring.playtest.rules import Key, Rule
from playrules.authoring.playtest.setups import Setup, is_tried_whole
from playrules.authoring.playtest.table import Table
from playrules.program import instructions as ops
from playrules.program.expressions import Local, Read, within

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


def open_to(key: Key, tables: list[Table]) -> list[Table]:
    """The set-ups that leave the rule possible. First come those in which most would be learnt."""
    possible = [table for table in tables if not table.reach.rules_out(key)]
    possible.sort(key=lambda table: (not table.reach.obstacles(key, _A_HINT), -table.reach.tries(key).tries))
    leaders = {_form(key, table): table for table in reversed(possible)}
    return sorted(possible, key=lambda table: (table not in leaders.values(), _distance(key, table)))


def is_suspect(rule: Rule, tables: list[Table]) -> bool:
    """Whether more play might show it to be dead."""
    possible = open_to(rule.key, tables)
    if any(
        parts and not _is_excused(rule, parts, t)
        for t in possible
        if (parts := t.reach.obstacles(rule.key, _A_HINT))
    ):
        return True
    is_neglected = any(table.is_native for table in tables) and not any(table.is_native for table in possible)
    return is_neglected and any(table.reach.tries(rule.key).tries for table in possible)


def finding(rule: Rule, tables: list[Table], loads: Loads) -> Finding | None:
    """Nothing, if the rule may yet be alive."""
    key, possible = rule.key, open_to(rule.key, tables)
    proofs = {table: parts for table in possible if (parts := table.reach.obstacles(key))}
    if proofs:
        table, parts = max(proofs.items(), key=lambda proof: proof[0].reach.tries(key).tries)
        wall = min(_distance(key, each) for each in proofs)
        if (
            {_form(key, each) for each in possible} != {_form(key, each) for each in proofs}
            or any(2 * _distance(key, each) < wall for each in possible)
            or any(_is_excused(rule, *proof[::-1]) for proof in proofs.items())
        ):
            return None
        tally = table.reach.tries(key)
        extent = f"in {tally.tries:,} tries over {tally.games:,} games"
    elif not possible and not loads.untried and len(tables) == len(loads.games):
        table = next(table for table in tables if key in table.reach.approaches)
        parts, extent = table.reach.obstacles(key) or [], "with any options and players"
        if not all(_is_settled(part, table) for part in parts):
            return None
    else:
        return None
    reasons = " and ".join(dict.fromkeys(f"`{part.at.text[:60]}` was {part.finding}" for part in parts[:3]))
    why = f"{reasons}, {extent}." if parts[0].at.text != "turns_from" else "The phase before it never ends."
    message = f"{_HEADLINES[rule.kind].format(rule.name[:60])} {why}"
    own = [at for at in (rule.at, *(part.at for part in parts)) if at.source.name in loads.own_files]
    warning = (
        (own or [rule.at])[0].diagnostic("dead-rule", message, "warning").noting(*[_ADVICE] * bool(proofs))
    )

    def recurs(changed: Loads) -> list[Diagnostic]:
        reached: set[Key] = set()
        Table(Setup(), changed.load(Setup()), reached).interpret(0.3, 100)
        return [] if key in reached else [warning]

    return Finding(warning, recurs, is_inherited=not own) if own or proofs else None


def _form(key: Key, table: Table) -> frozenset[tuple[str, int]]:
    """Options can add tests to a condition, and a proof about one form says nothing of another."""
    return frozenset((part.at.source.name, part.at.start) for part, _ in table.reach.readings(key))


def _distance(key: Key, table: Table) -> int:
    return sum(tally.closest for _, tally in table.reach.readings(key) if not tally.is_met)


def _is_excused(rule: Rule, parts: list[Part], table: Table) -> bool:
    """Whether some other step that play never reached could change what these parts read."""
    read = [each for part in parts if part.gauge for each in within(part.gauge.reading)]
    variables = {each.variable for each in read if isinstance(each, Read)}
    home = rule.block.root
    reads_inputs = any(isinstance(each, Local) and 0 < each.slot <= home.shared for each in read)
    own = {step.at[1:] for step in rule.body}
    for step in (step for step in table.reach.unreached_steps() if step.at[1:] not in own):
        if isinstance(step, ops.Assign) and step.variable in variables:
            return True
        if isinstance(step, ops.Call) and step.block.name == home.name and reads_inputs:
            return True
    return False


def _is_settled(part: Part, table: Table) -> bool:
    """Whether a constant test can be no other way. A bare `false`, or a definition, is meant as a switch."""
    words = set(re.findall(r"\w+", part.at.source.lines[part.at.line - 1].lower() + " " + part.at.text))
    symbols = inner(table.game).checked.context.symbols
    options = [option for name, option in table.game.options.items() if name.lower() in words]
    is_switch = any(symbols[name].kind == "definition" for name in symbols if name.lower() in words)
    is_switch |= part.at.text.lower() in ("true", "false", "yes", "no", "on", "off")
    return not is_switch and len(options) + ("players" in words) <= 2 and all(map(is_tried_whole, options))
