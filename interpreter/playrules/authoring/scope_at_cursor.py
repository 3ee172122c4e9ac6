"""Checks a game while watching one place in it, to learn which names can be used there."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from playrules._errors import RuleError
from playrules._spans import Span
from playrules.authoring.line_repair import scalars
from playrules.checker.expressions.context import Binding, Context, Definition, FixedField, Scope, Symbol
from playrules.checker.expressions.inference import infer
from playrules.checker.expressions.names import changing_fields
from playrules.checker.flow.blocks import STEPS
from playrules.checker.game import Checked
from playrules.program.builtins import FUNCTIONS, NAMES
from playrules.program.expressions import Expr, Variable
from playrules.program.types import BROKEN, PLAYER, Type
from playrules.source.card_lists.sheet import Sheet
from playrules.source.finding import Unsaved
from playrules.source.loader import load_rules
from playrules.source.tree import Mapping, as_mapping, loose_scalar
from playrules.syntax import tree as syntax


@dataclass(frozen=True)
class Meaning:
    """What a name stands for. `file` is None for what is built in."""

    name: str
    kind: str
    detail: str = ""
    about: str = ""
    file: str | None = None
    line: int = 1
    column: int = 1


def step_meanings() -> list[Meaning]:
    return [Meaning(verb, "step", each.usage, each.about) for verb, each in STEPS.items()]


def function_meanings() -> list[Meaning]:
    return [Meaning(each.name, "function", f"{each.usage}: {each.result}", each.about) for each in FUNCTIONS]


def _declared(name: str, kind: str, type_: object, about: str, at: Span | None, usage: str = "") -> Meaning:
    detail = (usage or name) + (f": {type_}" if type_ and type_ != BROKEN else "")
    if at is None:
        return Meaning(name, kind, detail, about)
    start = at.start
    if not (at.source.text.startswith(name, start) or isinstance(at.source, Sheet)):
        # An input or a `let` is placed at its block or its value, so look for the name from that line on.
        word = re.escape(name)
        declares = re.compile(rf"\b(?:let|run|each|for)\s+({word})\b|\b({word})\s*:")
        if found := declares.search(at.source.text, at.source.text.rfind("\n", 0, start) + 1):
            start = found.start(found.lastindex or 0)
    return Meaning(name, kind, detail, about, at.source.name, *at.source.line_and_column(start))


class ScopeAtCursor:
    """Raises RuleError if the files do not load. Faults in names and types only limit what it learns."""

    def __init__(self, path: Path, unsaved: Unsaved, line: int, column: int) -> None:
        self._path, self._place = path, (line, column)
        self._tree = load_rules(path, unsaved=unsaved).tree
        self._context = Context(self._watch)
        self._scope: Scope | None = None
        self._owner: Type | None = None
        self._types: dict[str, Type] = {}
        self.wanted: Type | None = None
        with suppress(RuleError):
            Checked(self._tree, None, {}, self._context)

    @property
    def reached(self) -> bool:
        """Whether the checker read a name at the place."""
        return self._scope is not None

    def _covers(self, at: Span) -> bool:
        line, column = at.source.line_and_column(at.start)
        if line != self._place[0] or not column <= self._place[1] < column + at.end - at.start:
            return False
        return Path(at.source.name).resolve() == self._path

    def _watch(self, tree: syntax.Syntax, scope: Scope, hint: Type | None) -> Expr:
        name = tree.callee if isinstance(tree, syntax.FunctionCall) else tree
        name = name.name if isinstance(name, syntax.Field) else name
        if not self.reached and isinstance(name, syntax.Name) and self._covers(name.at):
            self._scope, self.wanted = scope.child(), hint
            if isinstance(tree, syntax.Field):
                self._owner = self._type_of(tree.subject, scope)
        value = infer(tree, scope, hint)
        is_field = isinstance(tree, syntax.Field)
        if isinstance(name, syntax.Name) and not is_field and name.text not in scope.bindings:
            self._types.setdefault(name.text, value.type)
        return value

    def _type_of(self, subject: syntax.Syntax, scope: Scope) -> Type | None:
        local = scope.bindings.get(subject.text) if isinstance(subject, syntax.Name) else None
        if isinstance(local, Binding) and local.zone:
            return local.zone.type
        with suppress(RuleError):
            return infer(subject, scope, None).type
        return None

    def fields(self, subject: str) -> Iterator[Meaning]:
        """What may follow the dot after `subject`."""
        context, owner = self._context, self._owner
        if owner is None:
            with suppress(RuleError):
                written = loose_scalar(subject, "")
                owner = self._type_of(context.parse(written), self._scope or context.scope(written.at))
        if owner is None:
            if subject in context.counters:
                yield Meaning("number", "field", "number: number", "Which pass this is, from 1.")
            return
        record = self._tree.mapping("records").mapping(owner.name)
        for label, part in zip(owner.labels, owner.parts, strict=False):
            yield _declared(label, "field", part, "", record.key(label).at if label in record else None)
        for symbol in context.fields[f"name {owner.name}" if owner.kind == "name" else owner.kind].values():
            yield self._meaning(symbol, is_field=True)
        for name, type_ in changing_fields(owner, context).items():
            yield _declared(name, "field", type_, "", None)
        if owner == PLAYER and context.name_sets.get("category"):
            yield Meaning("sheet", "field", "sheet[category]: number", "The points scored in a category.")

    def names(self) -> Iterator[Meaning]:
        """In the order in which one hides another of the same name."""
        context = self._context
        for name, local in self._scope.bindings.items() if self._scope else ():
            value = local.value if isinstance(local, Binding) else None
            yield _declared(name, "local", value and value.type, "", value.at if value else None)
        yield from self._parameters()
        members = [(type_, each) for sets in context.members.values() for type_, each in sets.items()]
        wanted = self.wanted.element if self.wanted and self.wanted.kind == "list" else self.wanted
        yield from (self._meaning(each) for type_, each in members if type_ == wanted)
        yield from map(self._meaning, context.symbols.values())
        yield from (self._meaning(each) for type_, each in members if type_ != wanted)
        yield from map(self._meaning, context.builtins.values())
        yield Meaning("player", "built-in name", "player: player", NAMES["player"])
        yield from function_meanings()

    def _parameters(self) -> Iterator[Meaning]:
        """A definition that nothing calls is never checked, but its parameters can still be named."""
        for symbol in self._context.symbols.values() if not self.reached else ():
            if isinstance(definition := symbol.meaning, Definition):
                at = definition.body.at
                lines = range(at.line, at.source.line_and_column(at.end)[0] + 1)
                if self._place[0] in lines and Path(at.source.name).resolve() == self._path:
                    yield from (_declared(p.text, "local", None, "", p.at) for p in definition.parameters)

    def blocks(self, holder: Mapping | None = None) -> Iterator[Meaning]:
        """The routines and phases, at any depth."""
        for kind in ("routine", "phase"):
            for key, node in (holder or self._tree).mapping(f"{kind}s"):
                entry = as_mapping(node, key.at)
                inputs = entry.mapping("inputs")
                types = {
                    n.text: inputs.text(n.text) or inputs.mapping(n.text).text("type") for n, _ in inputs
                }
                listed = ", ".join(f"{name}: {type_}" for name, type_ in types.items())
                usage = f"{key.text}({listed})" if listed else key.text
                yield _declared(key.text, kind, None, entry.text("about"), key.at, usage)
                yield from self.blocks(entry)

    def owned(self) -> Iterator[Meaning]:
        """The fields of every owner, for keys such as those of `deal`, which name one without a dot."""
        for symbols in self._context.fields.values():
            yield from (self._meaning(each, is_field=True) for each in symbols.values())

    def _meaning(self, symbol: Symbol, *, is_field: bool = False) -> Meaning:
        meaning, at, usage = symbol.meaning, symbol.at, ""
        type_ = None if is_field else self._types.get(symbol.name)
        if isinstance(meaning, Expr | Variable | FixedField):
            type_ = meaning.type
        elif isinstance(meaning, Definition) and meaning.parameters:
            usage = f"{symbol.name}({', '.join(each.text for each in meaning.parameters)})"
        elif isinstance(meaning, Type):
            usage = f"{symbol.name}({', '.join(meaning.labels)})"
        if symbol.kind == "attribute":
            written = (each for key in ("deck", "decks") for each, _ in scalars(self._tree.mapping(key)))
            at = next((each.at for each in written if each.text == symbol.name), None)
        about = symbol.about or (self._context.glossary.get(symbol.name, "") if at else "")
        return _declared(symbol.name, symbol.kind, type_, about, at, usage)
