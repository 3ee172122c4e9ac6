"""Reads `bots` into ordered rules over the game's actions."""

from dataclasses import replace

from playrules._errors import valid_choices
from playrules.checker.flow.blocks import Flow, OfferedAction
from playrules.program.expressions import Function
from playrules.program.model import BotRule, Strategy
from playrules.program.types import BOOL
from playrules.source.tree import Mapping, Scalar, as_mapping

RESERVED_NAMES = ("human", "random", "search")


def read_strategies(flow: Flow, tree: Mapping) -> dict[str, Strategy]:
    strategies = {}
    for key, node in tree.mapping("bots"):
        if key.text in RESERVED_NAMES:
            flow.context.error(
                key.at, "duplicate-name", f"`{key.text}` is a built-in seat. Choose another name."
            )
        entry = as_mapping(node, key.at)
        rules: list[BotRule] = []
        for name, rule in entry.mapping("rules"):
            with flow.context.carrying_on():
                wish = as_mapping(rule, name.at)
                rules += [_rule(flow, name, wish, offer) for offer in _offers(flow, name, wish)]
        strategies[key.text] = Strategy(key.text, entry.text("about"), tuple(rules))
    return strategies


def _offers(flow: Flow, name: Scalar, wish: Mapping) -> list[OfferedAction]:
    """The actions that a rule is about. Without `action`, the rule's own name is the action's."""
    offers = flow.offers
    if places := wish.scalars("during"):
        known = dict.fromkeys(offer.owner.name for offer in offers)
        for place in places:
            if place.text not in known:
                message = f"Nothing called `{place.text}` asks for a move.{valid_choices(place.text, known)}"
                raise place.at.error("unknown-name", message)
        offers = [offer for offer in offers if offer.owner.name in [place.text for place in places]]
    wanted = wish.scalars("action") or [name]
    known = dict.fromkeys(offer.action.name for offer in offers)
    for action in wanted:
        if action.text not in known:
            raise action.at.error(
                "unknown-name", f"There is no action `{action.text}`.{valid_choices(action.text, known)}"
            )
    return [offer for action in wanted for offer in offers if offer.action.name == action.text]


def _rule(flow: Flow, name: Scalar, wish: Mapping, offer: OfferedAction) -> BotRule:
    scope = replace(offer.scope, slots=list(offer.scope.slots))
    picks = {pick.name: pick for pick in offer.action.picks}
    fixed = []
    for key, value in wish.mapping("pick"):
        if key.text not in picks:
            message = f"`{offer.action.name}` has no pick `{key.text}`.{valid_choices(key.text, picks)}"
            raise key.at.error("unknown-name", message)
        unpicked = replace(scope, bindings={k: v for k, v in scope.bindings.items() if k not in picks})
        fixed.append((picks[key.text].slot, unpicked.function(name.text, value, picks[key.text].type)))
    if "highest" in wish and "lowest" in wish:
        raise name.at.error("wrong-value", "A rule has `highest` or `lowest`, not both.")
    written, rated = wish.get("when"), wish.get("highest") or wish.get("lowest")
    when = written and scope.function(name.text, written, BOOL)
    rating = rated and Function(name.text, scope.infer(flow.context.parse(rated)), len(scope.slots))
    return BotRule(name.text, offer.action, tuple(fixed), when, rating, "highest" in wish)
