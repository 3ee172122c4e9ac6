"""Loads a rule file in each of the set-ups that `check` tries."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from playrules._commands import command_line
from playrules._errors import Diagnostic, RuleError
from playrules._facade import inner
from playrules._game import Game
from playrules.authoring import lint
from playrules.authoring.playtest.setups import Setup, changes_of, covering, least_usual
from playrules.source.finding import Unsaved
from playrules.source.loader import Rules, load_rules

# Enough for every bundled game. They keep a file with thousands of options from taking thousands of loads.
_MOST_SINGLES, _MOST_PAIRINGS = 96, 24
_MOST_CHARACTERS = 2_000_000

Recurs = Callable[["Loads"], list[Diagnostic]]


class Problem(NamedTuple):
    """`recurs` looks for it in a changed file. With `is_inherited`, it counts only if a variant caused it."""

    diagnostic: Diagnostic
    recurs: Recurs
    is_inherited: bool = False


def same_in(others: list[Diagnostic], one: Diagnostic) -> Diagnostic | None:
    """The same kind of fault at the same place."""
    place = attrgetter("file", "line", "column", "code")
    return next((each for each in others if place(each) == place(one)), None)


def fewest_changes(setup: Setup, has_fault: Callable[[Setup], bool]) -> Setup:
    for change in setup.changes if len(setup.changes) > 1 else ():
        with suppress(RuleError):
            setup = setup.without(change) if has_fault(setup.without(change)) else setup
    return setup


class Loads:
    """`games` has the default set-up first, and after `load_others` all the rest that load."""

    def __init__(self, path: str, unsaved: Unsaved, rules: Rules | None = None) -> None:
        self.path, self._unsaved = path, unsaved
        self.rules = rules or load_rules(path, unsaved=unsaved)
        self._by_packs = {Setup().packs: self.rules}
        self.games: dict[Setup, Game] = {}
        self.least_usual: Setup | None = None
        self.untried = 0

    @property
    def own_files(self) -> frozenset[str]:
        """For a pack that is kept apart from its game, only the pack."""
        if self.rules.piece:
            return frozenset([self.rules.piece])
        return frozenset().union(*(rules.own_files for rules in self._by_packs.values()))

    @property
    def every_rules(self) -> list[Rules]:
        return list(self._by_packs.values())

    def load(self, setup: Setup) -> Game:
        if setup.packs not in self._by_packs:
            self._by_packs[setup.packs] = load_rules(self.path, *setup.packs, self._unsaved)
        return self.games.get(setup) or Game(self._by_packs[setup.packs], setup.players, setup.options)

    def faults(self, setup: Setup, *, keeping: bool = False) -> list[Diagnostic]:
        """What is wrong with a set-up before play. One that the file itself refuses has nothing wrong."""
        try:
            game = self.load(setup)
        except RuleError as error:
            return error.diagnostics
        unmet = [each.at.diagnostic("unmet-must", each.refusal, "warning") for each in inner(game).unmet]
        if unmet and setup.changes:
            return unmet
        if keeping:
            self.games[setup] = game
        return [*unmet, *lint.oversized_deals(inner(game))]

    def load_others(self, *, thorough: bool) -> Iterator[Problem]:
        """Yields each fault once."""
        found: list[Diagnostic] = []
        for setup in self._setups(thorough=thorough):
            for fault in self.faults(setup, keeping=True):
                if not same_in(found, fault):
                    found.append(fault)
                    yield self._finding(fault, setup)

    def _finding(self, fault: Diagnostic, setup: Setup) -> Problem:
        least = fewest_changes(setup, lambda fewer: bool(same_in(self.faults(fewer), fault)))
        fault = same_in(self.faults(least), fault) or fault
        if least.changes:
            fault = fault.noting(f"It happens with {command_line(least.words)}")
        is_unmet = fault.code == "unmet-must"
        if is_unmet:
            fault = fault.noting("If this file has mended that, `remove` the rule from `must`.")
        elif len(least.changes) > 1:
            fault = fault.noting("If the game is never played that way, say so in a top-level `must`.")
        return Problem(fault, partial(Loads.faults, setup=least), is_inherited=is_unmet)

    def _setups(self, *, thorough: bool) -> Iterator[Setup]:
        yield Setup()
        # A variant or a pack may rely on the packs that its parent turns on.
        own = {Path(file).stem for file in self.rules.own_files if not self.rules.piece}
        changes = [c for c in changes_of(self.games[Setup()]) if c.flag != "--without-pack" or c.name in own]
        if not thorough:
            changes = [change for change in changes if change.flag == "--pack"]
        room = _MOST_CHARACTERS // sum(len(source.text) for source in self.rules.sources)
        tried = changes[: min(_MOST_SINGLES, room * 3 // 4)]
        self.untried = len(changes) - len(tried)
        yield from (Setup((change,)) for change in tried)
        if not thorough or not room:
            return
        wide = least_usual([change for change in changes if Setup((change,)) in self.games])
        if wide.changes and wide not in self.games:
            yield wide
        self.least_usual = wide if wide.changes and wide in self.games else None
        pending = covering(changes, max(min(_MOST_PAIRINGS, room - len(tried)), 1))
        for setup in pending:
            if not any(set(setup.changes) == set(each.changes) for each in self.games):
                yield setup
                if setup not in self.games and len(setup.changes) > 2 and len(pending) < 2 * _MOST_PAIRINGS:
                    pending += [Setup(setup.changes[1:]), Setup(setup.changes[:-1])]
