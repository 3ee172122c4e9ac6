"""Lowers steps and their blocks to instructions."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from playrules._errors import RuleError, listing
from playrules._spans import Span
from playrules.checker.expressions.context import Binding
from playrules.checker.expressions.conversion import apply, as_list, convert, one_or_many, opened
from playrules.checker.expressions.definitions import match_arguments, table_entries, table_key, table_use
from playrules.checker.expressions.names import named_type
from playrules.checker.flow.blocks import Emitter, Phase, template
from playrules.checker.flow.piece_steps import lower_piece_step
from playrules.program import instructions as ops
from playrules.program.expressions import Const, Expr, Local, Lookup, Read
from playrules.program.types import BOOL, BROKEN, CATEGORY, INT, PLAYER, list_of
from playrules.source.tree import Mapping, Node, Scalar, as_items, is_empty
from playrules.syntax import tree as syntax
from playrules.syntax.parser import parse_header, parse_step

_SAY = re.compile(r"\s*say\s+")
_DECLARES = re.compile(r"\s*(?:let|run)\s+(\w+)\s*(?:=|as\b)")


def lower_steps(outer: Emitter, node: Node | None) -> None:
    writer = outer.nested()
    first_slot = len(writer.block.slots)
    entries: list[tuple[Scalar, Node | None]] = []
    for item in as_items(node):
        if isinstance(item, Mapping):
            entries += item
        elif isinstance(item, Scalar) and not item.is_empty:
            entries.append((item, None))
    position = 0
    while position < len(entries):
        end = position + 1
        while end < len(entries) and entries[position][0].text.startswith("if") and _is_else(*entries[end]):
            end += 1
        with writer.context.carrying_on():
            _lower_entry(writer, entries[position:end])
        position = end
    for binding in writer.scope.bindings.values():
        # A list that has gone out of scope must not count as kept across a later decision.
        value = binding.value if isinstance(binding, Binding) else None
        if isinstance(value, Local) and value.slot >= first_slot and value.type.mentions("list"):
            writer.emit(ops.Store(value.at, value.slot, Const(value.type, value.at, None)))


def _lower_branch(writer: Emitter, key: Scalar, body: Node | None) -> None:
    if as_items(body):
        writer.flow.branches.append((writer.block, writer.here, key.at))
    lower_steps(writer, body)


def _is_else(key: Scalar, body: Node | None) -> bool:
    return body is not None and key.text.split()[:1] == ["else"]


def _lower_entry(writer: Emitter, entries: list[tuple[Scalar, Node | None]]) -> None:
    line, body = entries[0]
    if said := _SAY.match(line.text):
        if body is not None:
            line = _rejoined(line, body)
        writer.emit(ops.Say(line.at, template(line, writer.scope, said.end())))
    elif body is None:
        try:
            _lower_step(writer, parse_step(line))
        except RuleError:
            # Later uses of a name that failed to be declared need no diagnostics of their own.
            if declared := _DECLARES.match(line.text):
                writer.scope.add(declared.group(1), BROKEN, line.at, settable=True)
            raise
    else:
        _lower_block(writer, entries)


def _rejoined(key: Scalar, rest: Node) -> Scalar:
    """YAML reads `say Score: 3` as a key and a value."""
    if not isinstance(rest, Scalar) and not rest.flow:
        raise key.at.error("yaml-syntax", "YAML splits this `say` at its `: `. Put the whole step in quotes.")
    end = key.at.end + 1 if rest.at == key.at else rest.at.end
    return Scalar(key.at._replace(end=end), key.at.source.text[key.at.start : end])


def _lower_block(writer: Emitter, entries: list[tuple[Scalar, Node | None]]) -> None:
    key, body = entries[0]
    header = parse_header(key)
    parts: Any = header.parts
    if body is None or is_empty(body):
        raise key.at.error("wrong-shape", "This block has no steps. Indent them further than its first word.")
    if header.verb == "if":
        _lower_if(writer, entries)
    elif header.verb == "else":
        raise key.at.error("syntax", "This `else` has no `if` just above it.")
    elif header.verb == "while":
        top = writer.here
        with writer.only_if(_condition(writer, parts[0])):
            _lower_branch(writer, key, body)
            writer.emit(ops.Jump(key.at, top))
    elif header.verb == "each":
        _lower_each(writer.nested(), key, header, body)
    elif isinstance(body, Mapping):
        subject = writer.keep(table_key(parts[0], body, writer.scope))
        keys = {steps: case for case, steps in body}
        for steps in _cases(writer, body, subject):
            _lower_branch(writer, keys[steps], steps)
    else:
        raise key.at.error(
            "wrong-shape", "Under `match`, write each value as a key, with its steps after it."
        )


def _cases(writer: Emitter, table: Mapping, subject: Expr) -> Iterator[Node]:
    """Yield each entry's value. Whatever is written in reply runs only when its key holds the subject."""
    exits = []
    for values, node in sorted(
        table_entries(table, subject.type, writer.context), key=lambda e: e[0] is None
    ):
        listed = Const(list_of(subject.type), subject.at, tuple(values or ()))
        test = (
            Const(BOOL, subject.at, True)
            if values is None
            else apply("in", BOOL, subject.at, subject, listed)
        )
        with writer.only_if(test):
            yield node
            exits.append(writer.emit(ops.Jump(subject.at, 0)))
    for jump in exits:
        jump.target = writer.here


def _condition(writer: Emitter, tree: syntax.Syntax) -> Expr:
    with writer.context.carrying_on():
        return writer.scope.expect(tree, BOOL)
    return Const(BOOL, tree.at, True)


def _lower_if(writer: Emitter, entries: list[tuple[Scalar, Node | None]]) -> None:
    exits = []
    for position, (key, body) in enumerate(entries):
        test: Any = parse_header(key).parts[0]
        last = position == len(entries) - 1
        if test is None and not last:
            raise entries[position + 1][0].at.error("syntax", "Nothing can follow a plain `else`.")
        if test is None:
            _lower_branch(writer, key, body)
            continue
        with writer.only_if(_condition(writer, test)):
            _lower_branch(writer, key, body)
            if not last:
                exits.append(writer.emit(ops.Jump(key.at, 0)))
    for jump in exits:
        jump.target = writer.here


def _lower_each(writer: Emitter, key: Scalar, header: syntax.Step, body: Node) -> None:
    """The list is a snapshot, but the `if` is tested as each item's turn comes."""
    parts: Any = header.parts
    name, source, condition, order = parts
    if order:
        source = syntax.Comprehension(source.at, name, (syntax.Clause(name, source, condition),), order)
    items: Expr = Const(list_of(BROKEN), header.at, ())
    with writer.context.carrying_on():
        items = as_list(writer.scope.infer(source))
    with writer.each(items, name.text) as item:
        writer.scope.bindings[name.text] = Binding(item)
        if condition:
            with writer.only_if(_condition(writer, condition)):
                _lower_branch(writer, key, body)
        else:
            _lower_branch(writer, key, body)


def _lower_step(writer: Emitter, step: syntax.Step) -> None:
    if lower_piece_step(writer, step):
        return
    scope, at = writer.scope, step.at
    parts: Any = step.parts
    match step.verb:
        case "let":
            _lower_let(writer, parts[0], parts[1], parts[3])
        case "set":
            target, operator, value = parts
            if operator.text != "=":
                value = syntax.Binary(at, operator.text[:-1], target, value)
            _lower_set(writer, at, target, value)
        case "score":
            player = scope.expect(parts[1], PLAYER) if parts[1] else scope.player
            points = scope.expect(parts[2], INT) if parts[2] else None
            scored = scope.infer(parts[0], CATEGORY)
            if scored.type.kind == "list":
                with writer.each(convert(scored, list_of(CATEGORY))) as category:
                    writer.emit(ops.Score(at, player, category, points))
            else:
                writer.emit(ops.Score(at, player, convert(scored, CATEGORY), points))
        case "ask" if parts[1]:
            with writer.each(convert(one_or_many(scope.infer(parts[0])), list_of(PLAYER))) as seat:
                ask(writer, at, seat)
        case "ask":
            ask(writer, at, scope.infer(parts[0]))
        case "run":
            _lower_run(writer, at, parts[0], parts[2])
        case "return":
            _lower_return(writer, at, parts[0])
        case "next_turn":
            writer.emit(ops.NextTurn(at, scope.expect(parts[0], PLAYER)))
        case "end" if parts[1].text == "turn":
            writer.emit(ops.Unwind(at, None, "pass_end"))
        case "end":
            writer.emit(
                ops.Unwind(at, writer.flow.phase_named(parts[1]).block, "pass_end" if parts[0] else "ended")
            )
        case "cancel":
            if writer.cancels is None:
                raise at.error("misplaced-step", "`cancel` belongs in a `before` trigger.")
            writer.emit(ops.Unwind(at, writer.cancels, "cleanup"))
        case "check_win":
            writer.emit(ops.CheckWin(at))
        case "assert":
            writer.emit(ops.Assert(at, scope.expect(parts[0], BOOL)))


def ask(writer: Emitter, at: Span, seats: Expr) -> None:
    if writer.phase is None or not writer.phase.entry.mapping("actions").entries:
        raise at.error(
            "misplaced-step", "`ask` offers the `actions` of its phase or routine, and here there are none."
        )
    writer.emit(
        ops.Ask(at, convert(one_or_many(seats), list_of(PLAYER)), writer.phase.block, writer.phase.actions)
    )


def _lower_let(
    writer: Emitter, name: syntax.Name, written: syntax.TypeName | None, tree: syntax.Syntax
) -> None:
    scope = writer.scope
    value = scope.expect(tree, named_type(written, writer.context)) if written else scope.infer(tree)
    if value.type.mentions("none"):
        example = "list of card" if value.type.kind == "list" else "player"
        raise name.at.error(
            "wrong-type", f"Say what `{name.text}` will hold, as in `let {name.text} as {example} = ...`."
        )
    zone = writer.keep(value) if value.type.kind == "zone" and not written else None
    kept = writer.keep(opened(zone) if zone else value, name.text)
    scope.bindings[name.text] = Binding(replace(kept, at=name.at), settable=True, zone=zone)


def _lower_set(writer: Emitter, at: Span, target: syntax.Syntax, tree: syntax.Syntax) -> None:
    scope = writer.scope
    place = scope.infer(target)
    binding = scope.bindings.get(target.text) if isinstance(target, syntax.Name) else None
    if isinstance(binding, Binding) and binding.settable and isinstance(place, Local):
        writer.emit(ops.Store(at, place.slot, scope.expect(tree, place.type)))
    elif isinstance(place, Read) and not place.variable.name.endswith(".number"):
        writer.emit(ops.Assign(at, place.variable, place.owner, scope.expect(tree, place.type)))
    else:
        advice = "Only variables, inputs and `let` names can."
        if target.at.text == "turn":
            advice = "Use `next_turn`."
        elif place.type.kind == "zone":
            advice = "Use `move` to change what a zone holds."
        raise target.at.error("not-settable", f"`{target.at.text}` cannot be set. {advice}")


def _lower_return(writer: Emitter, at: Span, value: syntax.Syntax | None) -> None:
    routine = writer.phase.routine if writer.phase else None
    if routine is None:
        raise at.error("misplaced-step", "`return` belongs in a routine. Leave a phase with `end`.")
    if value:
        if routine.result_slot is None:
            raise value.at.error(
                "missing-key", f"`{routine.name}` needs a `result` before it can return one."
            )
        writer.emit(
            ops.Store(
                at, routine.result_slot, writer.scope.expect(value, routine.slots[routine.result_slot].type)
            )
        )
    writer.emit(ops.Unwind(at, routine, "finish"))


def _lower_run(writer: Emitter, at: Span, into: syntax.Name | None, tree: syntax.Syntax) -> None:
    callee, arguments = (tree.callee, tree.arguments) if isinstance(tree, syntax.Call) else (tree, ())
    if isinstance(callee, syntax.Name):
        _call(writer, at, writer.flow.phase_named(callee, "routine"), arguments, into)
        return
    used = table_use(callee, writer.scope)
    if used is None or len(used[1]) != 1 or not isinstance(table := used[0].body, Mapping):
        raise callee.at.error(
            "wrong-type", "`run` takes a routine's name, or a table of them: `run table[key](...)`."
        )
    subject = writer.keep(table_key(used[1][0], table, writer.scope))
    routines = {
        node: writer.flow.phase_named(node, "routine")
        for _, node in table
        if isinstance(node, Scalar) and node.text != "none"
    }
    # Each routine in the table takes only the named inputs that it has.
    wanted = list(dict.fromkeys(each.name for routine in routines.values() for each in routine.inputs))
    match_arguments(used[0].name, at, wanted, arguments)
    if "else" not in table.entries:
        present = Const(BOOL, at, True)
        keys = {
            key: present
            for keys, _ in table_entries(table, subject.type, writer.context)
            for key in keys or ()
        }
        writer.emit(ops.Assert(at, Lookup(BOOL, callee.at, used[0].name, subject, keys, None)))
    for node in _cases(writer, table, subject):
        if isinstance(node, Scalar) and node in routines:
            own = [each.name for each in routines[node].inputs]
            _call(
                writer,
                at,
                routines[node],
                tuple(a for a in arguments if not a.name or a.name.text in own),
                into,
            )


def _call(
    writer: Emitter,
    at: Span,
    routine: Phase,
    arguments: tuple[syntax.Argument, ...],
    into: syntax.Name | None,
) -> None:
    scope, name = writer.scope, routine.block.name
    writer.context.counters[name].used = True
    given = match_arguments(name, at, [each.name for each in routine.inputs], arguments)
    if missing := [
        f"`{each.name}`" for each in routine.inputs if each.name not in given and not each.default
    ]:
        raise at.error("wrong-arguments", f"`{name}` also needs {listing(missing, 'and')}.")
    inputs = tuple(
        replace(scope, bindings={}).read(each.default, each.type)
        if each.default and each.name not in given
        else scope.expect(given[each.name], each.type)
        for each in routine.inputs
    )
    slot = None
    if into:
        if routine.result is None:
            raise into.at.error("missing-key", f"`{name}` has no `result` to keep.")
        earlier = scope.bindings.get(into.text)
        if isinstance(earlier, Binding) and earlier.settable and isinstance(earlier.value, Local):
            convert(Const(routine.result.type, into.at, None), earlier.value.type)
            slot = earlier.value.slot
        elif into.text in writer.context.symbols and writer.context.symbols[into.text].kind == "variable":
            raise into.at.error(
                "not-settable", "`run` keeps a result under a new name. `set` the variable from that."
            )
        else:
            slot = scope.add(into.text, routine.result.type, into.at, settable=True).slot
    writer.emit(ops.Call(at, routine.block, scope.player, inputs, slot))
