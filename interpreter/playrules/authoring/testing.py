"""Runs the `tests` in a rule file."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from playrules._errors import Diagnostic, IllegalMove, RuleError, SetupError, listing
from playrules._facade import inner, public
from playrules._game import Game, State
from playrules._moves import Move
from playrules._playthrough import Playthrough
from playrules._ruleset import Ruleset
from playrules._tracing import tracer
from playrules.authoring.coverage import Coverable, Coverage
from playrules.authoring.dump import open_table
from playrules.authoring.dump import written as as_written
from playrules.bots import Bot
from playrules.checker.arrangement import cards_called, read_arrangement
from playrules.checker.game import Checked
from playrules.engine.flow.machine import Watcher
from playrules.engine.state.chance import checked_seed
from playrules.engine.state.core import Core, Frame
from playrules.program.types import BOOL
from playrules.source.blame import Blame
from playrules.source.finding import GamePath, Unsaved, rule_files
from playrules.source.loader import Rules, load_rules
from playrules.source.tree import Mapping, Node, Scalar, as_mapping
from playrules.syntax import tree as syntax
from playrules.syntax.parser import parse_expression

_CHECKS = ("expect", "legal", "only", "illegal", "bot", "sees", "never_sees")
Trace = Callable[[str], None] | None


@dataclass(frozen=True)
class TestResult:
    __test__ = False  # Keeps pytest from collecting it.

    name: str
    file: str
    line: int
    failures: tuple[Diagnostic, ...] = ()
    table: tuple[str, ...] = ()  # with every card face up, at the point of failure

    @property
    def passed(self) -> bool:
        return not self.failures


class TestRun(NamedTuple):
    """`errors` are from files that could not be loaded."""

    results: list[TestResult]
    coverage: list[Coverable]
    errors: list[Diagnostic]


@public
def run_tests(
    *paths: str | os.PathLike[str], named: str = "", trace: Callable[[str], None] | None = None
) -> TestRun:
    """Run the tests in these files, folders or bundled games: all, or those with `named` in their name."""
    return run_unsaved_tests(paths, {}, named, trace)


def run_unsaved_tests(paths: Iterable[GamePath], unsaved: Unsaved, named: str, trace: Trace) -> TestRun:
    run = TestRun([], [], [])
    suites: dict[tuple[str, frozenset[str]], Suite] = {}
    for path in dict.fromkeys(file for each in paths for file in rule_files(each)):
        try:
            rules = load_rules(path, unsaved=unsaved)
            if rules.is_kit:
                continue
            # A game and its parts are one suite, so that its coverage counts all their tests.
            if (whole := (os.path.realpath(rules.root), frozenset(rules.packs))) not in suites:
                suites[whole] = Suite(path, rules, trace, unsaved)
        except RuleError as error:
            placed = Blame(path, unsaved, partial(_load_faults, path)).placed(error.diagnostics)
            run.errors.extend(found for found in placed if found not in run.errors)
            continue
        run.results.extend(suites[whole].results(rules.piece, named))
    reached: dict[object, Coverable] = {}
    for item in (item for suite in suites.values() for item in suite.coverage()):
        place = (os.path.realpath(item.file), item.line, item.kind, item.name)
        if place not in reached or item.reached:
            reached[place] = item
    run.coverage.extend(reached.values())
    return run


def _load_faults(path: str, unsaved: Unsaved) -> list[Diagnostic]:
    Game(load_rules(path, unsaved=unsaved), None, {})
    return []


class Suite:
    def __init__(
        self,
        path: str,
        rules: Rules,
        trace: Trace = None,
        unsaved: Unsaved | None = None,
        watcher: Callable[[Ruleset], Watcher] | None = None,
        done: set[tuple[str, int]] | None = None,
    ) -> None:
        """`watcher` takes the place of the suite's own coverage. `done` has the tests run so far."""
        self._other_watcher = watcher
        self._path, self._rules, self._trace, self._unsaved = path, rules, trace, unsaved
        self._games: dict[object, Game] = {(None, (), (), ()): Game(rules, None, {})}
        self._with_packs: dict[object, Rules] = {((), ()): rules}
        self._coverage = Coverage()
        self._done = set() if done is None else done
        self._files: set[str] = set()
        self._state: State | None = None

    def results(self, piece: str | None = None, named: str = "") -> Iterator[TestResult]:
        """A game runs the tests of its parts and packs too. A part or a pack runs only its own."""
        wanted = piece and Path(piece).resolve()
        own = {name for name in self._rules.own_files if not wanted or Path(name).resolve() == wanted}
        self._files |= own
        for key, node in self._rules.tree.mapping("tests"):
            place = (key.at.source.name, key.at.start)
            if place[0] in own and place not in self._done and named.lower() in key.text.lower():
                self._done.add(place)
                yield self._result(key, as_mapping(node, key.at))

    def coverage(self) -> list[Coverable]:
        return self._coverage.report([inner(game) for game in self._games.values()], frozenset(self._files))

    def _result(self, key: Scalar, test: Mapping) -> TestResult:
        self._state = None
        try:
            failures = tuple(self._run(key, test))
        except SetupError as error:
            failures = (key.at.diagnostic("test-setup", str(error)),)
        except RuleError as error:
            failures = tuple(error.diagnostics)
        table = tuple(open_table(self._state)) if failures and self._state else ()
        return TestResult(key.text, key.at.source.name, key.at.line, failures, table)

    def _watcher(self, ruleset: Ruleset, name: str) -> Watcher:
        if self._other_watcher:
            return self._other_watcher(ruleset)
        if self._trace is None:
            return partial(self._coverage.watch, ruleset)
        self._trace(f"test: {name}")
        tell = tracer(self._trace)

        def watch(core: Core, frame: Frame) -> None:
            tell(core, frame)
            self._coverage.watch(ruleset, core, frame)

        return watch

    def game_for(self, test: Mapping) -> Game:
        players = int(test.text("players")) if "players" in test else None
        given = test.mapping("options")
        options = tuple((key.text, given.text(key.text)) for key, _ in given)
        packs, without = (tuple(each.text for each in test.scalars(k)) for k in ("packs", "without_packs"))
        key = (players, options, packs, without)
        if key not in self._games:
            self._games[key] = Game(self.rules_for(packs, without), players, dict(options))
        return self._games[key]

    def rules_for(self, packs: tuple[str, ...], without: tuple[str, ...]) -> Rules:
        if (packs, without) not in self._with_packs:
            self._with_packs[packs, without] = load_rules(self._path, packs, without, self._unsaved)
        return self._with_packs[packs, without]

    def _run(self, key: Scalar, test: Mapping) -> list[Diagnostic]:
        stages = [test, *(as_mapping(stage, test.at) for stage in test.items("then"))]
        if not any(check in stage for stage in stages for check in _CHECKS):
            checks = listing(f"`{check}`" for check in _CHECKS)
            raise key.at.error("test-setup", f"This test checks nothing. Add {checks}.")
        game = self.game_for(test)
        checked = inner(game).checked
        luck = read_arrangement(checked, test.mapping("given"), test.get("stack"), test.get("rolls"))
        if after := test.scalar("after"):
            luck = luck._replace(after=checked.flow.phase_named(after).block)
        seed = test.scalar("seed")
        if seed and not re.fullmatch("[0-9]{1,39}", seed.text):
            raise seed.at.error("wrong-value", "A seed is a whole number.")
        watcher = self._watcher(inner(game), key.text)
        play = Playthrough(inner(game), checked_seed(int(seed.text) if seed else 1), luck, watcher=watcher)
        state = self._state = State(game, play)
        for stage in stages:
            for move in stage.scalars("moves"):
                _play(state, move)
            if failures := [node.at.diagnostic("test-failed", why) for node, why in _failures(state, stage)]:
                return failures
        if after and not play.core.arranged:
            raise after.at.error(
                "test-setup", f"`{after.text}` never ended in this test, so nothing was given."
            )
        return []


def _read(state: State, written: Scalar) -> Move:
    """`P2 pass` says who is to pass, which matters in a simultaneous choice and documents any other."""
    first, _, rest = written.text.partition(" ")
    names_seat = first in state.game.seats and rest
    return state.read_move(rest, first) if names_seat else state.read_move(written.text)


def _play(state: State, written: Scalar) -> None:
    try:
        state.apply(_read(state, written))
    except IllegalMove as error:
        raise written.at.error("test-failed", f"This move is refused. {error}") from None


def _failures(state: State, stage: Mapping) -> Iterator[tuple[Node, str]]:
    for written in stage.scalars("expect"):
        inner(state.game).checked.expression(written, BOOL)
        if not state.evaluate(written.text):
            text = written.text[:200].strip()
            yield written, f"Expected `{text}`, but it is false.{_sides(state, written)}"
    for written in stage.scalars("legal") + stage.scalars("only"):
        if error := _refusal(state, written):
            yield written, f"This should be legal. {error}"
            return
    if only := stage.get("only"):
        listed = [_read(state, written) for written in stage.scalars("only")]
        legal = state.legal_moves(listed[0].seat if listed else None)
        if others := [f"`{move}`" for move in legal if move not in listed]:
            yield only, f"These are legal too: {listing(others, 'and')}."
    yield from _illegal_failures(state, stage)
    for name, expected in stage.mapping("bot"):
        assert isinstance(expected, Scalar)
        if error := _refusal(state, expected):
            yield expected, f"This should be legal. {error}"
        elif (move := Bot(state.game, name.text, seed=1).choose(state)) != _read(state, expected):
            yield expected, f"The bot plays `{move}`."
    for key, should in (("sees", True), ("never_sees", False)):
        for viewer, _ in stage.mapping(key):
            story = "\n".join(state.log(viewer.text)) + "\n" + str(state.view(viewer.text).to_dict()["zones"])
            for written in stage.mapping(key).scalars(viewer.text):
                if (_as_logged(inner(state.game).checked, written) in story) != should:
                    yield written, f"{viewer.text} {'never sees' if should else 'sees'} this."


def _as_logged(checked: Checked, written: Scalar) -> str:
    """A misspelt card would never be seen, and so make a check that cannot fail."""
    if " " in written.text or written.as_int is not None or written.text in checked.context.members:
        return written.text
    looks_like_card = re.match(r"\d|.[♣♦♥♠]|[A-Za-z]{2}$", written.text)
    if looks_like_card or written.text.lower() in checked.context.cards_by_text:
        return checked.program.design(cards_called(checked, written)[0]).text
    return written.text


def _illegal_failures(state: State, stage: Mapping) -> Iterator[tuple[Node, str]]:
    unexplained = [(written, None) for written in stage.scalars("illegal")]
    for written, rule in chain(stage.mapping("illegal"), unexplained):
        error = _refusal(state, written)
        if error is None:
            yield written, f"This is legal, as `{_read(state, written)}`."
        elif isinstance(rule, Scalar) and not rule.is_empty and error.rule != rule.text:
            yield rule, f"The move is refused, but not by this rule. {error}"


def _refusal(state: State, written: Scalar) -> IllegalMove | None:
    try:
        _read(state, written)
    except IllegalMove as error:
        return error
    return None


def _operands(tree: syntax.Syntax) -> list[syntax.Syntax]:
    match tree:
        case syntax.Binary(operator="and" | "or"):
            return [*(_operands(tree.left) or [tree.left]), *(_operands(tree.right) or [tree.right])]
        case syntax.Binary():
            return [tree.left, tree.right]
        case syntax.Unary():
            return _operands(tree.operand)
        case syntax.FunctionCall():
            return [argument.value for argument in tree.arguments]
    return []


def _sides(state: State, written: Scalar) -> str:
    """What the values in a failed condition really are."""
    tree = parse_expression(Scalar(written.at, written.text, written.style))
    said = ""
    for side in _operands(tree):
        if not isinstance(side, syntax.Number | syntax.ListOf):
            try:
                value = state.evaluate(side.at.text)
            except RuleError:
                continue
            said += f" `{side.at.text}` is {as_written(value)}." * (as_written(value) != side.at.text)
    return said
