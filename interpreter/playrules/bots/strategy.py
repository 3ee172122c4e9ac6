"""Follows a rule file's bot: the first rule that likes some legal move decides."""

from collections.abc import Iterator

from playrules.engine.moves.legal import Menu, Stretch
from playrules.engine.state.core import Choice, fault
from playrules.program.expressions import Function
from playrules.program.model import BotRule, Strategy
from playrules.program.types import Value


def favourites(strategy: Strategy, menu: Menu) -> list[Choice]:
    offered = {entry.action for entry in menu.entries}
    for rule in strategy.rules:
        if rule.action in offered and (liked := liked_by(rule, menu)):
            return liked
    return []


def _value(function: Function, menu: Menu, choice: Choice) -> Value:
    menu.core.work = 0
    return menu.evaluator.call(function, menu.core, *menu.slots(choice))


def _candidates(rule: BotRule, menu: Menu) -> Iterator[Choice]:
    picks = rule.action.picks
    wanted = {slot: _value(function, menu, Choice(rule.action, ())) for slot, function in rule.picks}
    for entry in menu.entries:
        if entry.action is not rule.action:
            continue
        named = [(p, value) for p, value in zip(picks, entry.values, strict=False) if p.slot in wanted]
        if any(menu.key(pick.type, value) != menu.key(pick.type, wanted[pick.slot]) for pick, value in named):
            continue
        if not isinstance(entry, Stretch):
            yield entry
        elif picks[-1].slot not in wanted:
            yield from map(entry.at, entry.numbers)
        elif (number := wanted[picks[-1].slot]) is not None and number in entry.numbers:
            yield entry.at(number)


def liked_by(rule: BotRule, menu: Menu) -> list[Choice]:
    liked = [choice for choice in _candidates(rule, menu) if not rule.when or _value(rule.when, menu, choice)]
    if rule.rating is None or len(liked) < 2:
        return liked
    ratings = [_value(rule.rating, menu, choice) for choice in liked]
    try:
        best = max(ratings) if rule.prefers_highest else min(ratings)
    except TypeError:
        message = "This is none for some move, so the moves cannot be compared."
        raise fault(rule.rating.body.at, message) from None
    return [choice for choice, rating in zip(liked, ratings, strict=True) if rating == best]
