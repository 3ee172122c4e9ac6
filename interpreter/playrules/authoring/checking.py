"""Validates rule files in layers: YAML, the schema, names and types; then lint; then play."""

import os
from collections.abc import Callable, Iterator

from playrules._errors import Diagnostic, RuleError, SetupError
from playrules._facade import inner, public
from playrules._spans import start_of
from playrules.authoring import lint
from playrules.authoring.allowances import Allowances
from playrules.authoring.leaks import Leaks
from playrules.authoring.playtest.campaign import Playtest
from playrules.authoring.playtest.loading import Loads, Problem, Recurs
from playrules.authoring.playtest.report import Played
from playrules.authoring.playtest.setups import Setup
from playrules.authoring.wording import passed_over
from playrules.source.blame import Blame
from playrules.source.finding import Unsaved, rule_files
from playrules.source.loader import load_rules

_LEAK_DECISIONS = {True: 1_000, False: 150}  # with play asked for, and without
_FROM_PLAY = ("dead-rule", "never-ends", "secret-said", "secret-asked", "secret-in-moves", "secret-in-bot")
_Done = set[tuple[str, frozenset[str]]]  # each game's root file and added packs


@public
def check(
    *paths: str | os.PathLike[str], games: int | None = None, played: Callable[[Played], None] | None = None
) -> list[Diagnostic]:
    """All that is found wrong with these files, folders or bundled games.

    `games` is how many games to try of each: 0 for none, and by default a few seconds' worth.
    `played` is told what was played of each file.
    """
    found: list[Diagnostic] = []
    done: _Done = set()
    for file in dict.fromkeys(file for path in paths for file in rule_files(path)):
        found += _FileCheck(file, {}, games, played).run(done)
    return _without_repeats(found)


def check_unsaved(path: str, unsaved: Unsaved) -> list[Diagnostic]:
    """The layers that are quick enough to run as one types, on the default set-up."""
    return _without_repeats(_FileCheck(path, unsaved, 0, None, thorough=False).run(set()))


def _without_repeats(found: list[Diagnostic]) -> list[Diagnostic]:
    """One fault is reported once, however many set-ups, variants or packs run into it."""
    first: dict[object, Diagnostic] = {}
    for each in found:
        place = (os.path.abspath(each.file), each.line, each.column)
        first.setdefault((place, each.code, each.line == 1 and each.message), each)
    return sorted(first.values(), key=lambda each: (each.file, each.line, each.column))


def _has_errors(found: list[Diagnostic]) -> bool:
    return any(each.severity == "error" for each in found)


class _FileCheck:
    def __init__(
        self,
        path: str,
        unsaved: Unsaved,
        games: int | None,
        played: Callable[[Played], None] | None,
        *,
        thorough: bool = True,
    ) -> None:
        self._path, self._unsaved, self._games, self._played = path, unsaved, games, played
        self._thorough = thorough
        self._playtest: Playtest | None = None

    def run(self, done: _Done) -> list[Diagnostic]:
        try:
            rules = load_rules(self._path, unsaved=self._unsaved)
            # A game's parts and packs are checked with it, so naming them as well adds nothing.
            whole = (os.path.realpath(rules.root), frozenset(rules.packs) - set(rules.available_packs))
            if whole in done:
                return []
            done.add(whole)
            if rules.is_kit:  # Its names and types are checked with each game that extends it.
                return list(rules.warnings)
            if rules.piece and not whole[1] and self._thorough:
                self._path, rules = rules.root, load_rules(rules.root, unsaved=self._unsaved)
            loads = Loads(self._path, self._unsaved, rules)
            loads.games[Setup()] = loads.load(Setup())
        except SetupError as error:
            return [start_of(self._path).diagnostic("wrong-value", str(error))]
        except RuleError as error:
            return self._blamed(error.diagnostics, lambda loads: loads.faults(Setup()))
        return self._check_loaded(loads)

    def _blamed(
        self, found: list[Diagnostic], recurs: Recurs, *, only_if_caused: bool = False
    ) -> list[Diagnostic]:
        blame = Blame(self._path, self._unsaved, lambda unsaved: recurs(Loads(self._path, unsaved)))
        return blame.placed(found, only_if_caused=only_if_caused)

    def _check_loaded(self, loads: Loads) -> list[Diagnostic]:
        findings = list(loads.load_others(thorough=self._thorough))
        allowances = Allowances(source for rules in loads.every_rules for source in rules.sources)

        def placed(findings: list[Problem]) -> Iterator[Diagnostic]:
            for diagnostic, recurs, is_inherited in findings:
                if not allowances.allows(diagnostic):
                    yield from self._blamed([diagnostic], recurs, only_if_caused=is_inherited)

        found = list(placed(findings))
        is_sound = not _has_errors(found)
        found += self._lint(loads, is_sound=is_sound)
        if is_sound and self._games != 0:
            self._playtest = Playtest(loads, self._games)
            found += placed(self._playtest.findings)
            if self._played:
                self._played(self._playtest.report())
        found = [each for each in found if not allowances.allows(each)]
        is_settled = self._is_settled if not _has_errors(found) else lambda *_: False
        return found + list(allowances.complaints(found, loads.own_files, is_settled))

    def _lint(self, loads: Loads, *, is_sound: bool) -> Iterator[Diagnostic]:
        yield from (warning for rules in loads.every_rules for warning in rules.warnings)
        yield from lint.unguessable_variables(inner(loads.games[Setup()]))
        yield from lint.slips([inner(game) for game in loads.games.values()])
        judged: set[Diagnostic] = set()
        for setup, game in loads.games.items():
            if len(setup.changes) < 2 and not (setup.has_numbers or setup.players):
                ruleset, decisions = inner(game), _LEAK_DECISIONS[self._games != 0]
                yield from passed_over(ruleset, 0 if setup.changes else decisions // 3)
                yield from Leaks(ruleset.evaluator, ruleset.presentation, judged, decisions).found
        if is_sound:
            yield from lint.unused_names([inner(game) for game in loads.games.values()])

    def _is_settled(self, file: str, line: int, code: str) -> bool:
        """Too little play, or play that leaves a rule in doubt, cannot show an allowance to be needless."""
        if code not in _FROM_PLAY:
            return self._thorough or code != "unused-name"
        if not self._playtest:
            return False
        if code == "dead-rule":
            places = (at for rule in self._playtest.unreached() for at in rule.places)
            return all((at.source.name, at.line) != (file, line) for at in places)
        return self._games is None and (code != "never-ends" or self._playtest.report().native)
