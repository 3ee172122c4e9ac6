"""Uses of `define`: functions, their modifiers, and lookup tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from playrules import _limits as limits
from playrules._errors import RuleError, valid_choices
from playrules._spans import Span
from playrules.checker.errors import already_reported
from playrules.checker.expressions.context import Binding, Context, Definition, Scope
from playrules.checker.expressions.conversion import apply, choose, convert, one_or_many, opened, unify
from playrules.program import builtins, types
from playrules.program.expressions import Const, Expr, Fail, Function, Invoke, Lookup, Rewrite
from playrules.program.types import BOOL, BROKEN, INT, Type, Value
from playrules.source.tree import Mapping, Node, Scalar
from playrules.syntax import tree as syntax

# An argument. A literal that could mean two things stays untyped until the body uses it.
_Passed = Expr | syntax.Literal


class _Recursion(Exception):
    """A definition used itself before its type was known."""


def is_vague(tree: syntax.Syntax, scope: Scope) -> bool:
    """Whether an expression takes its type from its surroundings, as `8` does beside a rank."""
    match tree:
        case syntax.Number():
            return True
        case syntax.ListOf(items=items):
            return all(is_vague(item, scope) for item in items)
        case syntax.Binary(operator=".."):
            return is_vague(tree.left, scope) and is_vague(tree.right, scope)
        case syntax.Conditional():
            return is_vague(tree.then, scope) and is_vague(tree.otherwise, scope)
        case syntax.Name(text=word):
            if word in scope.bindings:
                return isinstance(scope.bindings[word], syntax.Literal)
            if symbol := scope.context.symbols.get(word):
                meaning = symbol.meaning
                return symbol.kind == "option" and isinstance(meaning, Const) and meaning.type == INT
            return word == "none" or len(scope.context.members.get(word, ())) > 1
    return False


def match_arguments(
    name: str, at: Span, parameters: list[str], arguments: syntax.Arguments
) -> dict[str, syntax.Syntax]:
    """Pair arguments, by position or by name, with the parameters that they are for."""
    matched: dict[str, syntax.Syntax] = {}
    for position, (label, value) in enumerate(arguments):
        if label and label.text not in parameters:
            advice = valid_choices(label.text, parameters)
            raise label.at.error("wrong-arguments", f"`{name}` takes no `{label.text}`.{advice}")
        if not label and position >= len(parameters):
            raise at.error("wrong-arguments", f"Too many values: write `{name}({', '.join(parameters)})`.")
        parameter = label.text if label else parameters[position]
        if parameter in matched:
            raise value.at.error("wrong-arguments", f"`{parameter}` is given twice.")
        matched[parameter] = value
    return matched


def invoke(
    definition: Definition, at: Span, arguments: syntax.Arguments | None, scope: Scope, hint: Type | None
) -> Expr:
    name, parameters = definition.name, [parameter.text for parameter in definition.parameters]
    if isinstance(definition.body, Mapping):
        raise at.error("wrong-type", f"`{name}` is a lookup table. Use it as `{name}[key]`.")
    if arguments is not None and not parameters:
        raise at.error("wrong-arguments", f"`{name}` takes no values, so write it without brackets.")
    given = match_arguments(name, at, parameters, arguments or ())
    if len(given) < len(parameters):
        raise at.error("wrong-arguments", f"Too few values: write `{name}({', '.join(parameters)})`.")
    passed: list[_Passed] = []
    for parameter in parameters:
        tree = given[parameter]
        bound = scope.bindings.get(tree.text) if isinstance(tree, syntax.Name) else None
        if isinstance(bound, syntax.Literal):
            tree = bound
        if isinstance(tree, syntax.Literal) and is_vague(tree, scope):
            passed.append(tree)
        else:
            passed.append(scope.infer(tree))
    function = _instance(definition, at, passed, scope.context, hint)
    if isinstance(function.body, Const) and not function.recursive:
        return replace(function.body, at=at)
    values = [value for value in passed if isinstance(value, Expr)]
    return Invoke(function.body.type, at, function, (scope.player, *values))


@contextmanager
def _inside(definition: Definition, at: Span, context: Context) -> Iterator[None]:
    context.instances.made += 1
    if context.instances.made > limits.DEFINITION_USES:
        message = f"Definitions are used in more than the limit of {limits.DEFINITION_USES:,} ways."
        raise at.error("limit", message)
    if len(context.instances.open) >= limits.CALL_DEPTH:
        raise at.error("limit", f"Definitions nest beyond the limit of {limits.CALL_DEPTH} here.")
    context.instances.open.append(definition)
    try:
        yield
    finally:
        context.instances.open.pop()


def _instance(
    definition: Definition, at: Span, passed: list[_Passed], context: Context, hint: Type | None
) -> Function:
    if not is_vague(context.parse(definition.body), context.scope(at)):
        hint = None
    key = (definition, hint, *(value.type if isinstance(value, Expr) else value[1] for value in passed))
    if key in context.instances.functions:
        known = context.instances.functions[key]
        if known is None:
            raise already_reported()
        if known.body.type == BROKEN:
            if not definition.parameters:
                raise at.error("cycle", f"`{definition.name}` is defined in terms of itself.")
            raise _Recursion(known)
        return known
    function = context.instances.functions[key] = Function(definition.name, Const(BROKEN, at, None))
    before = len(context.instances.functions)
    try:
        with _inside(definition, at, context):
            try:
                _check_body(function, definition, passed, context, hint)
            except _Recursion as recursion:
                if recursion.args[0] is not function:
                    raise
                _check_recursive(function, definition, passed, context, before)
    except RuleError as error:
        context.instances.functions[key] = None
        raise _from_use(error, definition, at, passed) from None
    return function


def _from_use(error: RuleError, definition: Definition, at: Span, passed: list[_Passed]) -> RuleError:
    """Add the place of the call to a type error inside a function, as its arguments may be at fault."""
    first = next(iter(error.diagnostics), None)
    if not passed or first is None or first.code not in ("wrong-type", "unknown-field"):
        return error
    note = f"`{at.text[:60]}` uses it on {at.describe_from(definition.body.at)}."
    return RuleError(replace(first, notes=(*first.notes[:2], note)))


def _check_recursive(
    function: Function, definition: Definition, passed: list[_Passed], context: Context, before: int
) -> None:
    """Try each likely result type until the body agrees with it."""
    given = [opened(value).type for value in passed if isinstance(value, Expr)]
    elements = [type_.element for type_ in given if type_.kind == "list"]
    combos = [types.combo_of(piece, context.rank_type(piece)) for piece in context.pattern_pieces[:1]]
    likely = [INT, BOOL, *given, *elements, types.PLAYER, types.CARD, *combos]
    failures = []
    for guess in dict.fromkeys([*likely, *map(types.list_of, likely)]):
        while len(context.instances.functions) > before:
            context.instances.functions.popitem()
        function.body, function.recursive = Const(guess, definition.body.at, None), True
        try:
            _check_body(function, definition, passed, context, guess)
            function.body = convert(function.body, guess)
            return
        except RuleError as error:
            failures.append(error)
    raise next((e for e in failures if any(d.code != "wrong-type" for d in e.diagnostics)), failures[0])


def _check_body(
    function: Function, definition: Definition, passed: list[_Passed], context: Context, hint: Type | None
) -> None:
    scope = context.scope(definition.body.at)
    for parameter, value in zip(definition.parameters, passed, strict=True):
        if isinstance(value, Expr):
            scope.add(parameter.text, value.type, parameter.at)
        else:
            scope.bindings[parameter.text] = value
    body = scope.infer(definition.body, hint)
    function.body = _modified(body, definition, scope) if definition.modifiers else body
    function.size = len(scope.slots)


def _modified(body: Expr, definition: Definition, outer: Scope) -> Expr:
    scope = outer.child()
    body = opened(body) if body.type.kind == "zone" else body
    if body.type.mentions("none"):
        # A hook that starts empty takes its type from what the first modifier brings.
        first = definition.modifiers[0]
        scope.add("value", body.type, body.at)
        brought = opened(scope.infer(first.get("add") or first.entries["value"][1]))
        body = convert(body, one_or_many(brought).type if "add" in first else brought.type)
    so_far = scope.add("value", body.type, body.at)
    stages = [body]
    for modifier in definition.modifiers:
        if added := modifier.get("add"):
            if body.type.kind == "list":
                more = one_or_many(opened(scope.infer(added, body.type)))
                stage = apply(builtins.JOIN, body.type, added.at, so_far, convert(more, body.type))
            else:
                stage = apply(builtins.ADD, INT, added.at, convert(so_far, INT), scope.expect(added, INT))
        else:
            stage = scope.expect(modifier.entries["value"][1], body.type)
        if when := modifier.get("when"):
            stage = choose(when.at, scope.expect(when, BOOL), stage, so_far)
        stages.append(stage)
    return Rewrite(body.type, body.at, so_far.slot, tuple(stages))


def table_use(tree: syntax.Syntax, scope: Scope) -> tuple[Definition, list[syntax.Syntax]] | None:
    """The table and keys of `table[a][b]`, when that is what the expression is."""
    keys: list[syntax.Syntax] = []
    while isinstance(tree, syntax.Index):
        keys.insert(0, tree.key)
        tree = tree.subject
    if isinstance(tree, syntax.Name) and tree.text not in scope.bindings:
        symbol = scope.context.symbols.get(tree.text)
        if symbol and isinstance(symbol.meaning, Definition) and isinstance(symbol.meaning.body, Mapping):
            symbol.used = True
            return symbol.meaning, keys
    return None


def table_depth(table: Node) -> int:
    return 1 + max((table_depth(value) for _, value in table), default=0) if isinstance(table, Mapping) else 0


def table_key(tree: syntax.Syntax, table: Node, scope: Scope) -> Expr:
    """Type a key, taking a hint from the table's own keys."""
    keys = [key.text for key, _ in table if key.text != "else"] if isinstance(table, Mapping) else []
    entries = [end.strip() for key in keys for end in key.split("..")]
    sets = [set(scope.context.members.get(entry, ())) for entry in entries]
    shared = set.intersection(*sets) if sets and not all(entry.isdigit() for entry in entries) else set()
    return scope.infer(tree, min(shared, default=None))


def table_entries(table: Mapping, key: Type, context: Context) -> Iterator[tuple[list[Value] | None, Node]]:
    """Each entry with the values that it is for, or None for `else`. A key may be a range.

    A key for one value is an exception to a range that holds it, so that a variant can change one row.
    """
    taken: dict[tuple[Value, bool], Scalar] = {}
    entries: list[tuple[list[Value] | None, Node, bool]] = []
    for written, value in table:
        if written.text == "else":
            entries.append((None, value, False))
            continue
        matches = context.scope(written.at).infer(written, key)
        if isinstance(matches, Fail):
            continue  # A seat or a team that this game does not have.
        is_single = types.common(matches.type, key) == key
        if not is_single:
            matches = convert(matches, types.list_of(key) if matches.type.kind == "list" else key)
        elif key.kind != "list":
            matches = one_or_many(matches)
        if not isinstance(matches, Const):
            message = "A key must be known before play: a name, number or range."
            raise written.at.error("not-constant", message)
        values = list(matches.value) if matches.type != key else [matches.value]
        if key == types.CARD:
            wanted = {context.first_copy[card] for card in values if card is not None}
            values = [card for card, first in enumerate(context.first_copy) if first in wanted]
        for each in values:
            if taken.setdefault((each, is_single), written) is not written:
                where = taken[each, is_single].at.describe_from(written.at)
                raise written.at.error("duplicate-key", f"This key overlaps the one on {where}.")
        entries.append((values, value, is_single))
    for held, value, is_single in entries:
        yield held and [each for each in held if is_single or (each, True) not in taken], value


def look_up(
    definition: Definition, at: Span, keys: list[syntax.Syntax], scope: Scope, hint: Type | None
) -> Expr:
    if definition in scope.context.instances.open[-1:]:
        raise at.error("cycle", f"The table `{definition.name}` is defined in terms of itself.")
    typed, level = [], definition.body
    for key in keys:
        typed.append(table_key(key, level, scope))
        level = next((value for _, value in level), level) if isinstance(level, Mapping) else level
    with _inside(definition, at, scope.context):
        return _table_value(definition, definition.body, at, typed, replace(scope, bindings={}), hint)


def _table_value(
    definition: Definition, node: Node, at: Span, keys: list[Expr], scope: Scope, hint: Type | None
) -> Expr:
    if not isinstance(node, Mapping):
        return scope.infer(node, hint)
    if not keys:
        message = f"`{definition.name}` is a table of tables. Give it another `[key]`."
        raise at.error("wrong-arguments", message)
    entries = list(table_entries(node, keys[0].type, scope.context))
    # A value such as `A` or `none` takes its type from those that have one of their own.
    entries.sort(key=lambda e: isinstance(e[1], Scalar) and is_vague(scope.context.parse(e[1]), scope))
    values: list[Expr] = []
    scope = replace(scope, bindings={"key": Binding(keys[0])})
    for _, entry in entries:
        values.append(_table_value(definition, entry, at, keys[1:], scope, hint))
        hint = hint or values[0].type
    result, values = unify(values)
    typed = [(matches, value) for (matches, _), value in zip(entries, values, strict=True)]
    cases = {key: value for matches, value in typed for key in matches or ()}
    otherwise = next((value for matches, value in typed if matches is None), None)
    if isinstance(keys[0], Const) and (known := cases.get(keys[0].value, otherwise)):
        return replace(known, at=at) if isinstance(known, Const) else known
    return Lookup(result, at, definition.name, keys[0], cases, otherwise)
