"""Runs the `tests` in a rule file."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

from playrules._errors import Diagnostic, IllegalMove, RuleError, SetupError, listing
from playrules._game import Game
from playrules._moves import Move
from playrules._state import State
from playrules.bots import Bot
from playrules.checker.arrangement import read_arrangement
from playrules.engine.chance import checked_seed
from playrules.program.types import BOOL
from playrules.source.loader import Rules, load_rules
from playrules.source.tree import Mapping, Node, Scalar, as_mapping
from playrules.syntax import tree as syntax
from playrules.syntax.parser import parse_expression

_CHECKS = ("expect", "legal", "only", "illegal", "bot", "sees", "never_sees")


@dataclass(frozen=True)
class TestResult:
    __test__ = False  # Keeps pytest from collecting it.

    name: str
    file: str
    line: int
    failures: tuple[Diagnostic, ...] = ()

    @property
    def passed(self) -> bool:
        return not self.failures


def run_tests(game: str | os.PathLike[str]) -> list[TestResult]:
    """Run the tests that are written in this file. Raises RuleError if the game itself is faulty."""
    rules = load_rules(game)
    return list(Suite(game, rules).results())


class Suite:
    def __init__(self, path: str | os.PathLike[str], rules: Rules) -> None:
        self._path, self._rules = path, rules
        self._games: dict[object, Game] = {(None, (), (), ()): Game(rules, None, {})}

    def tests(self) -> list[tuple[Scalar, Mapping]]:
        """A game runs those of its parts and packs too. A part or a pack runs only its own."""
        every = [(key, as_mapping(node, key.at)) for key, node in self._rules.tree.mapping("tests")]
        return [(key, test) for key, test in every if self._rules.piece in (None, key.at.source.name)]

    def results(self) -> Iterator[TestResult]:
        for key, test in self.tests():
            try:
                failures = tuple(self._run(key, test))
            except SetupError as error:
                failures = (key.at.diagnostic("test-setup", str(error)),)
            except RuleError as error:
                failures = tuple(error.diagnostics)
            yield TestResult(key.text, key.at.source.name, key.at.line, failures)

    def game_for(self, test: Mapping) -> Game:
        players = int(test.text("players")) if "players" in test else None
        options = tuple(
            (key.text, test.mapping("options").text(key.text)) for key, _ in test.mapping("options")
        )
        packs, without = (
            tuple(name.text for name in test.scalars(key)) for key in ("packs", "without_packs")
        )
        key = (players, options, packs, without)
        if key not in self._games:
            rules = load_rules(self._path, packs, without) if packs or without else self._rules
            self._games[key] = Game(rules, players, dict(options))
        return self._games[key]

    def _run(self, key: Scalar, test: Mapping) -> Iterator[Diagnostic]:
        stages = [test, *(as_mapping(stage, test.at) for stage in test.items("then"))]
        if not any(check in stage for stage in stages for check in _CHECKS):
            raise key.at.error(
                "test-setup", f"This test checks nothing. Add {listing(f'`{c}`' for c in _CHECKS)}."
            )
        game = self.game_for(test)
        luck = read_arrangement(game._checked, test.mapping("given"), test.get("stack"), test.get("rolls"))
        state = State(game, checked_seed(int(test.text("seed", "1"))), luck)
        for stage in stages:
            for move in stage.scalars("moves"):
                _play(state, move)
            if failures := list(_failures(state, stage)):
                yield from failures
                return


def _read(state: State, written: Scalar) -> Move:
    """`P2 pass` says who is to pass, which matters in a simultaneous choice and documents any other."""
    first, _, rest = written.text.partition(" ")
    return (
        state.read_move(rest, first) if first in state.game.seats and rest else state.read_move(written.text)
    )


def _play(state: State, written: Scalar) -> None:
    try:
        state.apply(_read(state, written))
    except IllegalMove as error:
        raise written.at.error("test-failed", f"This move is refused. {error}") from None


def _failures(state: State, stage: Mapping) -> Iterator[Diagnostic]:
    for written in stage.scalars("expect"):
        state.game._checked.expression(written, BOOL)
        if not state.evaluate(written.text):
            yield written.at.diagnostic("test-failed", f"This is false.{_sides(state, written)}")
    for written in stage.scalars("legal") + stage.scalars("only"):
        if error := _refusal(state, written):
            yield written.at.diagnostic("test-failed", f"This should be legal. {error}")
            return
    if only := stage.get("only"):
        listed = [_read(state, written) for written in stage.scalars("only")]
        if others := [
            f"`{move}`"
            for move in state.legal_moves(listed[0].seat if listed else None)
            if move not in listed
        ]:
            yield only.at.diagnostic("test-failed", f"These are legal too: {listing(others, 'and')}.")
    yield from _illegal_failures(state, stage)
    for name, expected in stage.mapping("bot"):
        assert isinstance(expected, Scalar)
        if error := _refusal(state, expected):
            yield expected.at.diagnostic("test-failed", f"This should be legal. {error}")
        elif (move := Bot(state.game, name.text, seed=1).choose(state)) != _read(state, expected):
            yield expected.at.diagnostic("test-failed", f"The bot plays `{move}`.")
    for key, should in (("sees", True), ("never_sees", False)):
        for viewer, _ in stage.mapping(key):
            story = "\n".join(state.log(viewer.text)) + "\n" + str(state.view(viewer.text).to_dict()["zones"])
            for written in stage.mapping(key).scalars(viewer.text):
                if (written.text in story) != should:
                    yield written.at.diagnostic(
                        "test-failed", f"{viewer.text} {'never sees' if should else 'sees'} this."
                    )


def _illegal_failures(state: State, stage: Mapping) -> Iterator[Diagnostic]:
    entries: list[tuple[Scalar, Node | None]] = [
        *stage.mapping("illegal"),
        *((w, None) for w in stage.scalars("illegal")),
    ]
    for written, rule in entries:
        error = _refusal(state, written)
        if error is None:
            yield written.at.diagnostic("test-failed", f"This is legal, as `{_read(state, written)}`.")
        elif isinstance(rule, Scalar) and not rule.is_empty and error.rule != rule.text:
            yield rule.at.diagnostic("test-failed", f"The move is refused, but not by this rule. {error}")


def _refusal(state: State, written: Scalar) -> IllegalMove | None:
    try:
        _read(state, written)
    except IllegalMove as error:
        return error
    return None


def _sides(state: State, written: Scalar) -> str:
    """What the two sides of a failed comparison really are."""
    tree = parse_expression(Scalar(written.at, written.text, written.style))
    said = ""
    for side in (tree.left, tree.right) if isinstance(tree, syntax.Binary) else ():
        if not isinstance(side, syntax.Number | syntax.ListOf):
            try:
                value = state.evaluate(side.at.text)
            except RuleError:
                continue
            shown = str(value).replace("'", "") if not isinstance(value, bool | None) else str(value).lower()
            said += f" `{side.at.text}` is {shown}." * (shown != side.at.text)
    return said
