"""Validates rule files in layers: YAML, the schema, names and types; then lint; then play."""

import os
from collections.abc import Iterator

from playrules._errors import Diagnostic, RuleError, SetupError
from playrules._facade import inner, public
from playrules._game import Game
from playrules._spans import start_of
from playrules.authoring import lint
from playrules.authoring.leaks import Leaks
from playrules.authoring.playtest import Playtest
from playrules.authoring.setups import Setup, other_setups
from playrules.source.loader import Unsaved, load_rules, rule_files

# Enough for every bundled game. It keeps a file with thousands of options from taking thousands of loads.
_MOST_SETUPS = 48
_MOST_SETUP_CHARACTERS = 3_000_000
_LEAK_DECISIONS = {True: 1_000, False: 150}  # with play asked for, and without
_Done = set[tuple[str, frozenset[str]]]  # each game's root file and added packs


@public
def check(*paths: str | os.PathLike[str], games: int | None = None) -> list[Diagnostic]:
    """All that is found wrong with these files, folders or bundled games.

    `games` is how many random games to try of each: 0 for none, and by default a few seconds' worth.
    """
    found: list[Diagnostic] = []
    done: _Done = set()
    for file in dict.fromkeys(file for path in paths for file in rule_files(path)):
        found += _check_file(file, games, done, {})
    return _without_repeats(found)


def check_unsaved(path: str, unsaved: Unsaved) -> list[Diagnostic]:
    """The layers that are quick enough to run as one types, on the default set-up."""
    return _without_repeats(list(_check_file(path, 0, set(), unsaved, thorough=False)))


def _without_repeats(found: list[Diagnostic]) -> list[Diagnostic]:
    """One fault is reported once, however many set-ups, variants or packs run into it."""
    first: dict[object, Diagnostic] = {}
    for each in found:
        place = (os.path.abspath(each.file), each.line, each.column)
        first.setdefault((place, each.code, each.line == 1 and each.message), each)
    return sorted(first.values(), key=lambda each: (each.file, each.line, each.column))


def _check_file(
    path: str, games: int | None, done: _Done, unsaved: Unsaved, *, thorough: bool = True
) -> Iterator[Diagnostic]:
    try:
        rules = load_rules(path, unsaved=unsaved)
        # A game's parts and packs are checked with it, so naming them as well adds nothing.
        whole = (os.path.realpath(rules.root), frozenset(rules.packs) - set(rules.available_packs))
        if whole in done:
            return
        done.add(whole)
        if rules.piece and not whole[1] and thorough:
            path, rules = rules.root, load_rules(rules.root, unsaved=unsaved)
        default = Game(rules, None, {})
    except SetupError as error:
        yield start_of(path).diagnostic("wrong-value", str(error))
        return
    except RuleError as error:
        yield from error.diagnostics
        return
    yield from rules.warnings
    loaded, errors = [(Setup(), default)], list(lint.oversized_deals(inner(default)))
    most = min(_MOST_SETUPS, _MOST_SETUP_CHARACTERS // (rules.characters + 1))
    for setup in [setup for setup in other_setups(default) if thorough or setup.packs][:most]:
        try:
            own = load_rules(path, setup.packs, unsaved=unsaved) if setup.packs else rules
            game = Game(own, setup.players, dict(setup.options))
            faults = list(lint.oversized_deals(inner(game)))
            loaded.append((setup, game))
        except RuleError as error:
            faults = error.diagnostics
        errors += [fault.noting(f"It happens with {setup.flags}") for fault in faults]
    yield from errors
    yield from lint.unguessable_variables(inner(default))
    yield from lint.slips([inner(game) for _, game in loaded])
    judged: set[Diagnostic] = set()
    for setup, game in loaded:
        yield from inner(game).rules.warnings if setup.packs else ()
        if not (setup.extreme or setup.players):
            yield from Leaks(inner(game).evaluator, judged, _LEAK_DECISIONS[games != 0]).found
    if not errors:
        yield from lint.unused_names([inner(game) for _, game in loaded])
        yield from Playtest(path, loaded, games).findings()
