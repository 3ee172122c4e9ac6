"""Reads `bots` into ordered rules over the game's actions."""

from dataclasses import replace

from playrules._errors import valid_choices
from playrules.checker.flow.blocks import Flow, OfferedAction
from playrules.program.expressions import Function
from playrules.program.model import BotRule, Strategy
from playrules.program.types import BOOL
from playrules.source.tree import Mapping, Scalar

RESERVED_NAMES = ("human", "random", "search")


def read_strategies(flow: Flow, tree: Mapping) -> dict[str, Strategy]:
    strategies = {}
    for key, entry in tree.sections("bots"):
        if key.text in RESERVED_NAMES:
            message = f"`{key.text}` is a built-in seat. Choose another name."
            flow.context.log.error(key.at, "duplicate-name", message)
        rules: list[BotRule] = []
        for name, rule in entry.sections("rules"):
            with flow.context.log.carrying_on():
                rules += [_rule(flow, name, rule, offer) for offer in _offers(flow, name, rule)]
        strategies[key.text] = Strategy(key.text, entry.text("about"), tuple(rules))
    return strategies


def _offers(flow: Flow, name: Scalar, rule: Mapping) -> list[OfferedAction]:
    """The actions that a rule is about. Without `action`, the rule's own name is the action's."""
    offers = flow.offers
    if places := rule.scalars("during"):
        known = dict.fromkeys(offer.owner.name for offer in offers)
        for place in places:
            if place.text not in known:
                message = f"Nothing called `{place.text}` asks for a move.{valid_choices(place.text, known)}"
                raise place.at.error("unknown-name", message)
        offers = [offer for offer in offers if offer.owner.name in [place.text for place in places]]
    wanted = rule.scalars("action") or [name]
    known = dict.fromkeys(offer.action.name for offer in offers)
    for action in wanted:
        if action.text not in known:
            message = f"There is no action `{action.text}`.{valid_choices(action.text, known)}"
            raise action.at.error("unknown-name", message)
    return [offer for action in wanted for offer in offers if offer.action.name == action.text]


def _rule(flow: Flow, name: Scalar, rule: Mapping, offer: OfferedAction) -> BotRule:
    scope = replace(offer.scope, slots=list(offer.scope.slots))
    picks = {pick.name: pick for pick in offer.action.picks}
    fixed = []
    for key, value in rule.mapping("pick"):
        if key.text not in picks:
            message = f"`{offer.action.name}` has no pick `{key.text}`.{valid_choices(key.text, picks)}"
            raise key.at.error("unknown-name", message)
        unpicked = replace(scope, bindings={k: v for k, v in scope.bindings.items() if k not in picks})
        fixed.append((picks[key.text].slot, unpicked.function(name.text, value, picks[key.text].type)))
    if "highest" in rule and "lowest" in rule:
        raise name.at.error("wrong-value", "A rule has `highest` or `lowest`, not both.")
    written, rated = rule.get("when"), rule.get("highest") or rule.get("lowest")
    when = written and scope.function(name.text, written, BOOL)
    rating = rated and Function(name.text, scope.infer(rated), len(scope.slots))
    return BotRule(name.text, offer.action, tuple(fixed), when, rating, "highest" in rule)
