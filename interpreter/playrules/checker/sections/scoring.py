"""Reads `scoring` and `win`."""

from playrules.checker.expressions.context import Context, Symbol
from playrules.checker.expressions.conversion import choose
from playrules.program.expressions import Const, Function, Read, Variable
from playrules.program.model import Category, Ending, ScoreGroup
from playrules.program.types import BOOL, CATEGORY, INT, list_of
from playrules.source.tree import Mapping, Scalar

_RULES = ("winner", "highest", "lowest", "tie")


def declare_result_names(context: Context, tree: Mapping) -> None:
    categories = context.name_sets.setdefault("category", [])
    for key, group in tree.sections("scoring"):
        first = len(categories)
        for name, entry in group.sections("categories"):
            if name.text in categories:
                message = f"`{name.text}` is already a category of another group."
                context.log.error(name.at, "duplicate-name", message)
            context.add_name("category", name.text, name.at, entry.text("about"))
        members = Const(list_of(CATEGORY), key.at, tuple(range(first, len(categories))))
        context.declare(Symbol(key.text, "scoring group", key.at, members, used=True))
    for key, entry in tree.sections("win"):
        context.add_name("ending", key.text, key.at, entry.text("about"))


def read_scoring(context: Context, tree: Mapping) -> tuple[tuple[Category, ...], tuple[ScoreGroup, ...]]:
    categories: list[Category] = []
    groups: list[ScoreGroup] = []
    for key, entry in tree.sections("scoring"):
        section, first = entry.mapping("categories"), len(categories)
        for name, value in section:
            points = value.get("points") if isinstance(value, Mapping) else section.get(name.text)
            boxes = context.add_variable(f"sheet[{name.text}]", name.at, INT, "player")
            worth = points and context.function(name.text, points, INT)
            categories.append(Category(name.text, len(groups), worth, boxes))
        earned = context.add_variable(f"{key.text}.bonus", key.at, INT, "player")
        written = entry.get("bonus")
        bonus = written and context.function("bonus", written, INT, total=INT)
        members = tuple(range(first, len(categories)))
        groups.append(ScoreGroup(key.text, entry.flag("once_each"), members, bonus, earned))
    return tuple(categories), tuple(groups)


def read_endings(context: Context, tree: Mapping, in_pass: dict[str, Variable | None]) -> tuple[Ending, ...]:
    """`in_pass` has, for each phase that an ending waits for, whether one of its passes is under way."""
    endings = []
    for key, entry in tree.sections("win"):
        with context.log.carrying_on():
            endings.append(_ending(context, key, entry, in_pass))
    return tuple(endings)


def _ending(context: Context, key: Scalar, entry: Mapping, in_pass: dict[str, Variable | None]) -> Ending:
    rules = [rule for rule in _RULES if rule in entry and (rule != "tie" or entry.flag("tie"))]
    if len(rules) != 1:
        message = "An ending needs exactly one of `winner`, `highest`, `lowest` and `tie: true`."
        raise key.at.error("missing-key", message)
    written, when, payoff = map(entry.get, (rules[0], "ends_when", "payoff"))
    judge = None
    if written and rules == ["winner"]:
        judge = context.function(key.text, written, BOOL)
    elif written and rules != ["tie"]:
        scope = context.scope(written.at)
        judge = Function(key.text, scope.infer(written), len(scope.slots))
    ends_when = when and context.function(key.text, when, BOOL)
    for phase in entry.scalars("waits_for"):
        if not ends_when:
            raise phase.at.error("misplaced-key", "`waits_for` holds back an `ends_when`, and there is none.")
        if waiting := in_pass.get(phase.text):
            at = ends_when.body.at
            ends_when.body = choose(at, Read(BOOL, phase.at, waiting), Const(BOOL, at, False), ends_when.body)
    pays = payoff and context.function(key.text, payoff, INT)
    return Ending(key.text, entry.text("about"), key.at, ends_when, rules[0], judge, pays)
