"""What each edit does: the variant is played against itself with that one edit put back."""

import re
from contextlib import suppress
from typing import NamedTuple

from playrules._errors import RuleError, SetupError
from playrules._game import Game
from playrules.authoring.diff.edits import Edit
from playrules.authoring.diff.lockstep import Effect
from playrules.authoring.diff.search import DifferenceSearch, Effort
from playrules.authoring.diff.sides import Side, Undone
from playrules.authoring.playtest.setups import Change, Setup, changes_of
from playrules.authoring.testing import Suite

_MOST_EDITS = 40
_GLANCE, _LOOK, _SETUP_LOOK = 300, 1_200, 200  # work, in about a decision of both games
_MOST_SETUPS = 12


class ChangeVerdict(NamedTuple):
    effect: str  # an Effect's name, or `needed` or `untried`
    games: int = 0
    flags: tuple[str, ...] = ()  # the further flags that it takes to show the effect
    setups: int = 0  # how many other set-ups were tried
    test: str = ""  # one of the variant's tests that shows the effect, where no game did


class ChangeEffects:
    def __init__(self, variant: Side, other: Side, whole: DifferenceSearch, effort: Effort) -> None:
        self._variant, self._other, self._whole, self._effort = variant, other, whole, effort

    def of(self, edits: list[Edit]) -> list[ChangeVerdict]:
        """Every edit gets a glance before any gets a long look."""
        if len(edits) == 1:
            return [self._verdict(edits[0], self._other, self._whole)]
        verdicts = dict.fromkeys(range(len(edits)), ChangeVerdict("untried"))
        searches: dict[int, tuple[Side, DifferenceSearch]] = {}
        for number, edit in enumerate(edits[:_MOST_EDITS]):
            if self._effort.is_spent:
                break
            less: Side = Undone(self._variant, self._other, edit)
            if not isinstance(less.game(self._whole.setup), Game | SetupError):
                verdicts[number] = ChangeVerdict("needed")
            else:
                searches[number] = less, self._glance(edit, less)
        for number, (less, search) in searches.items():
            if self._whole.effect is not Effect.NONE:
                search.sift()
                search.watch(_LOOK)
            elif search.effect is Effect.NONE:
                search = self._whole
            verdicts[number] = self._verdict(edits[number], less, search)
        return list(verdicts.values())

    def _glance(self, edit: Edit, less: Side) -> DifferenceSearch:
        search = DifferenceSearch(self._variant, less, self._whole.setup, self._effort, _bot_in(edit))
        if example := self._whole.best:
            search.follow(example.seed, example.bot, example.parting.moves + 1)
        search.watch(_GLANCE)
        return search

    def _verdict(self, edit: Edit, less: Side, search: DifferenceSearch) -> ChangeVerdict:
        if len(edit.keys) == 2 and _bot_in(edit) and edit.kind != "changed":
            return ChangeVerdict("bot")
        if search.effect > Effect.DISPLAY:
            return ChangeVerdict(search.effect.name.lower(), search.games)
        if self._effort.is_spent and search is not self._whole:
            return ChangeVerdict("untried", search.games)  # A look that was cut short proves nothing.
        tried = 0
        for change in self._other_setups(edit, less):
            if self._effort.is_spent:
                break
            setup, tried = Setup((*search.setup.changes, change)), tried + 1
            further = DifferenceSearch(self._variant, less, setup, self._effort, _bot_in(edit))
            further.watch(_LOOK if change.name in _names_in(edit) else _SETUP_LOOK)
            if further.effect > search.effect:
                return ChangeVerdict(further.effect.name.lower(), search.games, tuple(change.words), tried)
        if test := self._test_that_needs(edit):
            return ChangeVerdict("play", search.games, (), tried, test)
        is_seen = search.games or search.best
        return ChangeVerdict(search.effect.name.lower() if is_seen else "untried", search.games, (), tried)

    def _test_that_needs(self, edit: Edit) -> str:
        """A rule that play seldom reaches may have a test, which passes only with it."""
        with suppress(RuleError):
            sides = (self._variant, Undone(self._variant, self._other, edit))
            runs = (Suite(side.name, side.rules_for(self._whole.setup)).results() for side in sides)
            for own, without in zip(*runs, strict=False):
                if own.passed and not without.passed:
                    return str(own.name)
                if self._effort.is_spent:
                    break
        return ""

    def _other_setups(self, edit: Edit, less: Side) -> list[Change]:
        """One flag at a time, and first those of the options that the edit names, or the variant adds."""
        setup, names = self._whole.setup, _names_in(edit)
        games = (side.game(setup) for side in (self._variant, less))
        found = dict.fromkeys(each for game in games if isinstance(game, Game) for each in changes_of(game))
        given = {each.name for each in setup.changes}

        def place(change: Change) -> tuple[bool, bool]:
            return (change.name or "players") not in names, self._other.has(change)

        return sorted((each for each in found if each.name not in given), key=place)[:_MOST_SETUPS]


def _bot_in(edit: Edit) -> str:
    return edit.keys[1] if edit.keys[0] == "bots" and edit.keys[1:] else ""


def _names_in(edit: Edit) -> set[str]:
    return set(re.findall(r"\w+", " ".join([*edit.keys, *edit.old, *edit.new])))
