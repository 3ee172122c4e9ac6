"""Calls: of a `define`, of a record's name, or of a built-in function."""

from dataclasses import replace

from playrules._errors import RuleError, did_you_mean, listing
from playrules.checker.errors import already_reported
from playrules.checker.expressions import conversion
from playrules.checker.expressions.context import Definition, Scope
from playrules.checker.expressions.conversion import apply, as_list, as_many, as_pieces, convert, unify
from playrules.checker.expressions.definitions import invoke, is_vague, match_arguments
from playrules.program import types
from playrules.program.builtins import FUNCTIONS, WORTH
from playrules.program.expressions import Builtin, Combos, Comprehension, Const, Expr
from playrules.program.types import BOOL, COMBO_KIND, INT, Type, list_of
from playrules.syntax import tree as syntax

_INSTEAD = {
    "len": " Use `count`.",
    "last": " Use `top`.",
    "previous": " Use `next(player, -1)`.",
    "random": " Only steps use chance: `shuffle`, `roll`, or a pick from cards that the player cannot see.",
}
_FOR_A_LIST = {"max": " For a list, use `highest`.", "min": " For a list, use `lowest`."}


def call(tree: syntax.FunctionCall, scope: Scope, hint: Type | None) -> Expr:
    if not isinstance(tree.callee, syntax.Name):
        raise tree.callee.at.error("wrong-type", "Only a function's name can be followed by `(`.")
    name, context = tree.callee.text, scope.context
    symbol = context.symbols.get(name)
    builtins = [function for function in FUNCTIONS if function.name == name]
    if symbol and isinstance(symbol.meaning, Definition) and (symbol.meaning.parameters or not builtins):
        symbol.used = True
        return invoke(symbol.meaning, tree.at, tree.arguments, scope, hint)
    if symbol and isinstance(symbol.meaning, Type):
        symbol.used = True
        return _record(symbol.meaning, tree, scope)
    if name in ("combos", "has"):
        return _combos(name, tree, scope)
    if builtins:
        return _builtin(builtins, tree, scope, hint)
    if symbol and symbol.meaning is None:
        raise already_reported()
    if name in context.counters:
        message = f"`{name}` has steps, so use it in a step: `run {name}(...)`."
        raise tree.callee.at.error("wrong-type", message)
    known = [s.name for s in context.symbols.values() if s.kind in ("definition", "record")]
    advice = did_you_mean(name, [*known, *(function.name for function in FUNCTIONS)])
    raise tree.callee.at.error("unknown-name", f"There is no function `{name}`.{_INSTEAD.get(name, advice)}")


def _record(record: Type, tree: syntax.FunctionCall, scope: Scope) -> Expr:
    """A field that is left out is an empty list or `none`."""
    given = match_arguments(record.name, tree.at, list(record.labels), tree.arguments)
    fields = []
    for label, type_ in zip(record.labels, record.parts, strict=True):
        left_out = Const(type_, tree.at, {"list": (), "bool": False}.get(type_.kind))
        fields.append(scope.expect(given[label], type_) if label in given else left_out)
    return conversion.pack(record, tree.at, fields)


def _combos(name: str, tree: syntax.FunctionCall, scope: Scope) -> Expr:
    given = match_arguments(name, tree.at, ["pieces", "kinds", "length"], tree.arguments)
    if "pieces" not in given or (name == "has" and "kinds" not in given):
        raise tree.at.error("wrong-arguments", f"Too few values: write `{name}(cards, kind)`.")
    pieces = as_pieces(scope.infer(given["pieces"]))
    piece = pieces.type.element
    fitting = tuple(i for i, other in enumerate(scope.context.pattern_pieces) if other == piece)
    if not fitting:
        raise tree.at.error("unknown-name", f"No entry of `combos` is made of a {piece}.")
    kinds: Expr = Const(list_of(COMBO_KIND), tree.at, fitting)
    if "kinds" not in given:
        for name_of_kind in scope.context.name_sets["combo_kind"]:
            scope.context.members[name_of_kind][COMBO_KIND].used = True
    else:
        kinds = as_many(scope.infer(given["kinds"], COMBO_KIND), COMBO_KIND)
    length = scope.expect(given["length"], INT) if "length" in given else None
    result = BOOL if name == "has" else list_of(types.combo_of(piece, scope.context.rank_type(piece)))
    return Combos(result, tree.at, scope.player, pieces, kinds, length)


def _builtin(forms: list[Builtin], tree: syntax.FunctionCall, scope: Scope, hint: Type | None) -> Expr:
    form = next((form for form in forms if len(form.parameters) == len(tree.arguments)), None)
    if form is None or any(argument.name for argument in tree.arguments):
        raise _wrong_arguments(forms, tree)
    trees = [argument.value for argument in tree.arguments]
    generic = hint if form.result == "T" else hint.element if hint and hint.kind == "list" else None
    generic = generic if "T" in form.result else None
    values: dict[int, Expr] = {}
    for position in sorted(range(len(trees)), key=lambda i: is_vague(trees[i], scope)):
        parameter, argument = form.parameters[position], trees[position]
        if parameter == "T":
            values[position] = scope.infer(argument, generic)
            generic = values[position].type
        elif parameter == "list of T":
            values[position] = as_list(scope.infer(argument, generic and list_of(generic)))
            generic = values[position].type.element
        else:
            values[position] = scope.expect(argument, types.written(parameter))
    arguments = [values[position] for position in range(len(trees))]
    if form.parameters == ("T", "T"):
        generic, arguments = unify(arguments)
    elif form.parameters == ("T", "list of T"):
        arguments[0] = convert(arguments[0], arguments[1].type.element)
    result = types.written(form.result, generic)
    source = arguments[0]
    if isinstance(source, Comprehension) and not source.reduce:
        match form.name:
            case "any" | "all" | "highest" | "lowest" as reduce:
                return replace(source, type=result, at=tree.at, reduce=reduce)
    if form is WORTH:
        arguments.append(scope.player)
    return apply(form, result, tree.at, *arguments)


def _wrong_arguments(forms: list[Builtin], tree: syntax.FunctionCall) -> RuleError:
    usages = listing(f"`{form.usage.replace(' of T', '').replace('T', 'value')}`" for form in forms)
    advice = _FOR_A_LIST.get(forms[0].name, "")
    return tree.at.error("wrong-arguments", f"Write {usages}.{advice}")
