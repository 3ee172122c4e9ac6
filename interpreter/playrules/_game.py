"""Loading a game, and starting it."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any

from playrules._spans import start_of
from playrules._state import State
from playrules._tracing import tracer
from playrules.checker.arrangement import read_arrangement
from playrules.checker.game import Checked
from playrules.engine.expressions.closures import Closure
from playrules.engine.expressions.evaluator import Evaluator
from playrules.engine.state.chance import checked_seed
from playrules.engine.text.values import card_data
from playrules.program.expressions import Function
from playrules.program.model import Arrangement, Option
from playrules.source import tree
from playrules.source.loader import Rules, load_rules
from playrules.source.writer import to_yaml

Words = str | Iterable[str | int]


def load(
    game: str | os.PathLike[str],
    *,
    players: int | None = None,
    options: Mapping[str, int | bool | str] | None = None,
    packs: Iterable[str] = (),
    without_packs: Iterable[str] = (),
) -> "Game":
    """Read and check a rule file, or a bundled game by name. Raises RuleError."""
    return Game(load_rules(game, packs, without_packs), players, options or {})


class Game:
    """Checked rules, with their options and player count settled. Make one with `load`."""

    def __init__(self, rules: Rules, players: int | None, options: Mapping[str, object]) -> None:
        self._rules = rules
        self._checked = Checked(rules.tree, players, options)
        self._program = self._checked.program
        self._evaluator = Evaluator(self._program)
        self._expression = lru_cache(maxsize=256)(self._compile)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (
            self._rules,
            len(self.seats),
            {name: option.value for name, option in self.options.items()},
        )

    def __repr__(self) -> str:
        return f"<Game {self.name!r} for {len(self.seats)}>"

    @property
    def name(self) -> str:
        return self._program.name

    @property
    def about(self) -> str:
        return self._program.about

    @property
    def source(self) -> str:
        """Where the rules come from."""
        return self._program.source

    @property
    def seats(self) -> list[str]:
        return list(self._program.seats)

    @property
    def player_counts(self) -> range:
        return range(self._program.seat_range[0], self._program.seat_range[1] + 1)

    @property
    def options(self) -> dict[str, Option]:
        return {option.name: option for option in self._program.options}

    @property
    def packs(self) -> dict[str, bool]:
        """Every pack, and whether it is on."""
        return {
            name: name in self._rules.packs for name in (*self._rules.available_packs, *self._rules.packs)
        }

    @property
    def bots(self) -> dict[str, str]:
        """The rule file's own bots, and what each does."""
        return {name: strategy.about for name, strategy in self._program.strategies.items()}

    @property
    def actions(self) -> dict[str, str]:
        """How each move is written, such as `ask OTHER RANK`, and what it does."""
        usages: dict[str, str] = {}
        for action in (offer.action for offer in self._checked.flow.offers if offer.owner.kind != "trigger"):
            usage = " ".join([action.name, *(pick.name.upper() for pick in action.picks)])
            usages[usage] = usages.get(usage) or action.block.about
        return usages

    @property
    def cards(self) -> list[dict[str, Any]]:
        """Each different card, in deck order, as a view describes it."""
        return [card_data(self._program, design) for design in range(len(self._program.designs))]

    @property
    def glossary(self) -> dict[str, str]:
        """The `about` of everything in the file that has one, by name."""
        return dict(self._program.glossary)

    def resolved_text(self) -> str:
        """The rules as one YAML file, with parents and packs merged in."""
        return self._rules.text

    @cached_property
    def _playing_text(self) -> str:
        whole = self._rules.tree
        return to_yaml(
            tree.Mapping(whole.at, {key: entry for key, entry in whole.entries.items() if key != "tests"})
        )

    def start(
        self,
        seed: int | None = None,
        *,
        given: Mapping[str, Words | int] | None = None,
        stack: Words = "",
        rolls: Words = (),
        trace: Callable[[str], None] | None = None,
    ) -> State:
        """Begin a game. The same seed and moves give the same game. `trace` is told each step as it runs."""
        luck: dict[str, Any] = {"given": {key: _text(value) for key, value in (given or {}).items()}}
        luck |= {"stack": _text(stack), "rolls": _text(rolls)}
        entries: dict[str, tuple[tree.Scalar, tree.Node]] = {
            key: (tree.loose_scalar(key, "given"), tree.loose_scalar(value, "given"))
            for key, value in luck["given"].items()
        }
        stacked, rolled = (tree.loose_scalar(luck[key], key) for key in ("stack", "rolls"))
        arrangement = read_arrangement(
            self._checked, tree.Mapping(start_of("given"), entries), stacked, rolled
        )
        return State(
            self, checked_seed(seed), arrangement, written_luck=luck, watcher=tracer(trace) if trace else None
        )

    def _playout(self, seed: int, *, remembering: bool = False) -> State:
        """A game with no log, unless a bot needs its memory."""
        return State(self, seed, Arrangement(), recording=remembering)

    def _compile(self, text: str) -> tuple[Function, Closure]:
        function = self._checked.expression(tree.loose_scalar(text, "expression"))
        return function, self._evaluator.compile(function.body)


def _text(value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return " ".join(map(str, value))
    return "none" if value is None else str(value)
