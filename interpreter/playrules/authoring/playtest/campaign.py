"""Shares out a few seconds of play among a file's set-ups, and gathers what it finds."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain, zip_longest
from time import thread_time

from playrules._errors import SetupError, printable
from playrules._ruleset import Ruleset
from playrules.authoring.coverage import Coverable
from playrules.authoring.playtest import dead_rules
from playrules.authoring.playtest.endless import endless_games
from playrules.authoring.playtest.findings import faults
from playrules.authoring.playtest.loading import Loads, Problem
from playrules.authoring.playtest.reach import Reach
from playrules.authoring.playtest.report import Played
from playrules.authoring.playtest.rules import Key, Rule
from playrules.authoring.playtest.setups import Setup
from playrules.authoring.playtest.table import TrialTable, shares
from playrules.authoring.testing import Suite
from playrules.engine.flow.machine import Watcher

# Seconds of counted work: for the default set-up, for all the others, and for each that is compiled.
_DEFAULT, _OTHERS, _NATIVE = 0.4, 1.0, 1.0
_WITHOUT_A_COMPILER = 2  # times as much
_SECONDS_A_GAME, _SECONDS_A_NATIVE_GAME = 0.2, 0.005  # at most, where a number of games is asked for
_INTERPRETED_GAMES = 100  # Of those asked for, the rest are native.
_ANY_NUMBER = 10**9
# Compiling takes about a second for 100 steps. These limit it at first, on a second look, and at all.
_STEPS_COMPILED, _STEPS_RECOMPILED, _MOST_NATIVE_STEPS = 1_200, 500, 3_000
_MOST_RECOMPILED, _MOST_FAULTY_SETUPS = 4, 8
_TEST_SECONDS = 30


class Playtest:
    def __init__(self, loads: Loads, games: int | None) -> None:
        self._loads = loads
        self._reached: set[Key] = set()
        self._tables: dict[Setup, TrialTable] = {}
        self._steps = self._table(Setup()).steps
        self._compiles = (games is None or games > _INTERPRETED_GAMES) and _can_compile(self._steps)
        with ThreadPoolExecutor(2) as self._threads:
            self._play(games)
            self.findings = self._faults() or list(endless_games(self.tables, loads)) or self._faults()
            if not self.findings and self._run_tests():
                if games is None:
                    self._look_again()
                self.findings = self._faults() or list(
                    dead_rules.findings(self._judged(), self.tables, loads)
                )

    @property
    def tables(self) -> list[TrialTable]:
        return list(self._tables.values())

    def _table(self, setup: Setup) -> TrialTable:
        if setup not in self._tables:
            self._tables[setup] = TrialTable(setup, self._loads.games[setup], self._reached)
        return self._tables[setup]

    def _play(self, asked: int | None) -> None:
        """The compiler works while the interpreter plays the other set-ups."""
        default, *others = self._loads.games
        games = native_games = asked or _ANY_NUMBER
        scale, native_seconds = 1.0 if self._compiles else _WITHOUT_A_COMPILER, _NATIVE
        if asked:
            games = _INTERPRETED_GAMES if self._compiles else asked
            scale = max(1, games * _SECONDS_A_GAME / (_DEFAULT + _OTHERS))
            native_games, native_seconds = asked - games, max(_NATIVE, asked * _SECONDS_A_NATIVE_GAME)
        first = -(-games // 3) if others else games
        self._interpret([default], _DEFAULT * scale, first)
        compiled = [default, *filter(None, [self._loads.least_usual])]
        compiled = compiled if 2 * self._steps <= _STEPS_COMPILED else compiled[-1:]
        is_worth_it = self._compiles and not self._table(default).faulty
        wait = self._survey(compiled if is_worth_it else [], native_seconds, native_games)
        self._interpret(others, _OTHERS * scale, games - first)
        wait()

    def _interpret(self, setups: list[Setup], seconds: float, games: int = _ANY_NUMBER) -> None:
        for setup, share in zip(setups, shares(games, len(setups)), strict=True):
            if share and sum(bool(table.faulty) for table in self.tables) < _MOST_FAULTY_SETUPS:
                self._table(setup).interpret(seconds / len(setups), share)

    def _survey(self, setups: list[Setup], seconds: float, games: int = _ANY_NUMBER) -> Callable[[], None]:
        """Starts native play. Call the result to wait for it."""
        each = zip(setups, shares(games, len(setups)), strict=True)
        default = self._table(Setup())
        waits = [self._table(setup).survey(self._threads, seconds, share, default) for setup, share in each]

        def wait_for_all() -> None:
            for wait in waits:
                with suppress(SetupError):  # The compiler failed. The report says that no game was native.
                    wait()

        return wait_for_all

    def _faults(self) -> list[Problem]:
        return list(faults(self.tables, self._loads))

    def unreached(self) -> list[Rule]:
        rules = {rule.key: rule for table in self.tables[::-1] for rule in table.reach.rules}
        return [rule for key, rule in rules.items() if key not in self._reached and rule.kind != "step"]

    def _run_tests(self) -> bool:
        """Whatever the file's tests reach is alive. False if there was no time for them all."""
        reaches: dict[Ruleset, Reach] = {}

        def watcher(ruleset: Ruleset) -> Watcher:
            if ruleset not in reaches:
                reaches[ruleset] = Reach(ruleset, self._reached, with_evidence=False)
            return reaches[ruleset].watch

        deadline, loads = thread_time() + _TEST_SECONDS, self._loads
        added = (rules for rules in loads.every_rules if set(rules.packs) >= set(loads.rules.packs))
        done: set[tuple[str, int]] = set()
        results = chain.from_iterable(
            Suite(loads.path, r, watcher=watcher, done=done).results() for r in added
        )
        while self._judged() and next(results, None) is not None:
            if thread_time() > deadline:
                return False
            for reach in reaches.values():
                reach.share()
        return True

    def _judged(self) -> list[Rule]:
        """A variant may well leave a parent's branch idle, so it is told only of lost actions and endings."""
        own = self._loads.own_files
        return [
            rule
            for rule in self.unreached()
            if rule.kind in ("action", "ending") or any(at.source.name in own for at in rule.places)
        ]

    def _in_doubt(self) -> list[Setup]:
        """The set-ups that might bring to life a rule that looks dead, with the most telling first."""
        suspects = dead_rules.suspects(self._judged(), self.tables)
        ranked = zip_longest(*(dead_rules.open_to(rule.key, self.tables) for rule in suspects))
        return list(dict.fromkeys(table.setup for tables in ranked for table in tables if table))

    def _look_again(self) -> None:
        if self._compiles:
            most = min(max(_STEPS_RECOMPILED // self._steps, 1), _MOST_RECOMPILED)
            self._survey(self._in_doubt()[:most], 2 * _NATIVE)()
        else:
            self._interpret(self._in_doubt()[:2], 3 * _OTHERS)
        self._interpret(self._in_doubt(), 2 * _OTHERS)

    def report(self) -> Played:
        tables, loads = self.tables, self._loads
        records = [(seats, record) for table in tables for seats, record in table.records.items()]
        bots = dict.fromkeys(seats[-1] for seats, record in records if record.games and seats[-1] != "random")
        own = (rule for rule in self.unreached() if rule.at.source.name in loads.own_files)
        unreached = {
            Coverable(rule.kind.split()[-1], rule.name, printable(rule.at.source.name), rule.at.line, False)
            for rule in own
            if rule.kind != "sequel" and not any(table.faulty for table in tables)
        }
        return Played(
            file=printable(loads.path),
            games=sum(record.games for _, record in records),
            finished=sum(record.finished for _, record in records),
            decisions=sum(record.decisions for _, record in records),
            setups=len(tables),
            untried_setups=loads.untried + len(loads.games) - len(tables),
            bots=tuple(bots),
            native=any(table.is_native for table in tables),
            unreached=tuple(sorted(unreached, key=lambda each: (each.file, each.line, each.kind))),
        )


def _can_compile(steps: int) -> bool:
    from playrules.native.loading.toolchain import find_compiler

    return steps <= _MOST_NATIVE_STEPS and find_compiler() is not None
