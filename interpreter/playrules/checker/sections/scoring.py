"""Reads `scoring` and `win`."""

from playrules.checker.expressions.context import Context, Symbol
from playrules.program.expressions import Const, Function
from playrules.program.model import Category, Ending, ScoreGroup
from playrules.program.types import BOOL, CATEGORY, INT, list_of
from playrules.source.tree import Mapping, Scalar, as_mapping

_RULES = ("winner", "highest", "lowest", "tie")


def declare_result_names(context: Context, tree: Mapping) -> None:
    categories = context.name_sets.setdefault("category", [])
    for key, node in tree.mapping("scoring"):
        first = len(categories)
        for name, value in as_mapping(node, key.at).mapping("categories"):
            if name.text in categories:
                context.error(
                    name.at, "duplicate-name", f"`{name.text}` is already a category of another group."
                )
            context.add_name("category", name.text, name.at, as_mapping(value, name.at).text("about"))
        members = Const(list_of(CATEGORY), key.at, tuple(range(first, len(categories))))
        context.declare(Symbol(key.text, "scoring group", key.at, members, used=True))
    for key, node in tree.mapping("win"):
        context.add_name("ending", key.text, key.at, as_mapping(node, key.at).text("about"))


def read_scoring(context: Context, tree: Mapping) -> tuple[tuple[Category, ...], tuple[ScoreGroup, ...]]:
    categories: list[Category] = []
    groups: list[ScoreGroup] = []
    for key, node in tree.mapping("scoring"):
        entry, first = as_mapping(node, key.at), len(categories)
        section = entry.mapping("categories")
        for name, value in section:
            points = value.get("points") if isinstance(value, Mapping) else section.get(name.text)
            boxes = context.add_variable(f"sheet[{name.text}]", name.at, INT, "player")
            boxes.display = False
            categories.append(
                Category(name.text, len(groups), points and context.function(name.text, points, INT), boxes)
            )
        earned = context.add_variable(f"{key.text}.bonus", key.at, INT, "player")
        earned.display = False
        written = entry.get("bonus")
        bonus = written and context.function("bonus", written, INT, total=INT)
        groups.append(
            ScoreGroup(key.text, entry.flag("once_each"), tuple(range(first, len(categories))), bonus, earned)
        )
    return tuple(categories), tuple(groups)


def read_endings(context: Context, tree: Mapping) -> tuple[Ending, ...]:
    endings = []
    for key, node in tree.mapping("win"):
        with context.carrying_on():
            endings.append(_ending(context, key, as_mapping(node, key.at)))
    return tuple(endings)


def _ending(context: Context, key: Scalar, entry: Mapping) -> Ending:
    rules = [rule for rule in _RULES if rule in entry and (rule != "tie" or entry.flag("tie"))]
    if len(rules) != 1:
        raise key.at.error(
            "missing-key", "An ending needs exactly one of `winner`, `highest`, `lowest` and `tie: true`."
        )
    written, when, payoff = map(entry.get, (rules[0], "ends_when", "payoff"))
    judge = None
    if written and rules == ["winner"]:
        judge = context.function(key.text, written, BOOL)
    elif written and rules != ["tie"]:
        scope = context.scope(written.at)
        judge = Function(key.text, scope.infer(context.parse(written)), len(scope.slots))
    return Ending(
        name=key.text,
        about=entry.text("about"),
        at=key.at,
        ends_when=when and context.function(key.text, when, BOOL),
        rule=rules[0],
        judge=judge,
        payoff=payoff and context.function(key.text, payoff, INT),
    )
