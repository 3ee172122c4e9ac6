"""The two games that are compared: which they are, and each under a set-up."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from playrules._commands import command_line
from playrules._errors import RuleError, SetupError
from playrules._game import Game
from playrules.authoring.diff.edits import Edit, undone
from playrules.authoring.playtest.setups import Change, Setup
from playrules.source.finding import SUFFIXES, GamePath, bundled_folder
from playrules.source.loader import Rules, linked_files, load_rules, open_rules
from playrules.source.validation import validate

Packs = tuple[tuple[str, ...], tuple[str, ...]]


class Side:
    """One game. It passes over any option or pack of a set-up that it does not have."""

    def __init__(self, name: str, fixed: tuple[Change, ...] = ()) -> None:
        self.name, self._fixed = name, fixed
        self.rules, self.game = cache(self._rules), cache(self._game)

    @property
    def label(self) -> str:
        return " ".join([self.name, *Setup(self._fixed).words])

    def command(self, setup: Setup, seed: int, bot: str) -> str:
        words = [self.name, *self._own(setup).words, "--seed", str(seed), "--seats", bot, "--log"]
        return command_line(["playrules", *words])

    def has(self, change: Change, packs: Packs = ((), ())) -> bool:
        if change.flag == "--set":
            return "." in change.name or change.name in self.rules(packs).tree.mapping("options").entries
        if change.flag == "--players" or change.name.lower().endswith(SUFFIXES):
            return True
        return change.name in self.rules(((), ())).available_packs

    def _own(self, setup: Setup) -> Setup:
        fixed = {change.name for change in self._fixed}
        free = [each for each in setup.changes if each.flag == "--set" or each.name not in fixed]
        packs = Setup((*self._fixed, *(e for e in free if e.flag == "--set" or self.has(e)))).packs
        return Setup((*self._fixed, *(each for each in free if self.has(each, packs))))

    def rules_for(self, setup: Setup) -> Rules:
        return self.rules(self._own(setup).packs)

    def _rules(self, packs: Packs) -> Rules:
        return load_rules(self.name, *packs)

    def _game(self, setup: Setup) -> Game | RuleError:
        try:
            return Game(self.rules_for(setup), setup.players, self._own(setup).options)
        except RuleError as error:
            return error


class Undone(Side):
    """The variant without one of its edits."""

    def __init__(self, variant: Side, other: Side, edit: Edit) -> None:
        super().__init__(variant.name)
        self._variant, self._other, self._edit = variant, other, edit

    def _rules(self, packs: Packs) -> Rules:
        flags = zip(("--pack", "--without-pack"), packs, strict=True)
        setup = Setup(tuple(Change(flag, name) for flag, names in flags for name in names))
        rules = self._variant.rules_for(setup)
        tree = undone(self._edit, self._other.rules_for(setup).tree, rules.tree)
        validate(tree)
        return replace(rules, tree=tree)


def parent_of(variant: GamePath, packs: list[str]) -> Side:
    """A game with no parent is compared with itself, without the packs that were asked for."""
    rules, whole = load_rules(variant), variant
    while wholes := linked_files(whole, "part_of"):
        whole = wholes[0]
    path, tree, _ = open_rules(whole, {})
    if "pack_for" in tree:
        needed = [Change("--pack", each.text) for each in tree.scalars("packs")]
        own = [Change("--without-pack", path.stem)] * (path.stem in rules.packs)
        return Side(_name(Path(rules.root)), (*needed, *own))
    if parent := _whole_parent(Path(rules.root)):
        return Side(_name(parent))
    if packs:
        return Side(os.fspath(variant), tuple(Change("--without-pack", pack) for pack in packs))
    advice = "Name a second game to compare it with."
    raise SetupError(f"`{os.fspath(variant)}` extends no whole game, and is not a pack. {advice}")


def _whole_parent(path: Path) -> Path | None:
    waiting = linked_files(path, "extends")
    for parent in waiting:
        if not open_rules(parent, {})[1].flag("kit"):
            return parent
        waiting += [each for each in linked_files(parent, "extends") if each not in waiting]
    return None


def _name(path: Path) -> str:
    is_bundled = path.resolve().parent == bundled_folder().resolve() and not os.path.isfile(path.stem)
    return path.stem if is_bundled else str(path)
