"""The syntax tree. Nothing here has a meaning yet: a name is only a word."""

from typing import Any, NamedTuple

from playrules._spans import Span


class Name(NamedTuple):
    at: Span
    text: str


class Number(NamedTuple):
    at: Span
    value: int


class Unary(NamedTuple):
    at: Span
    operator: str
    operand: "Syntax"


class Binary(NamedTuple):
    at: Span
    operator: str
    left: "Syntax"
    right: "Syntax"


class Conditional(NamedTuple):
    at: Span
    condition: "Syntax"
    then: "Syntax"
    otherwise: "Syntax"


class Field(NamedTuple):
    at: Span
    subject: "Syntax"
    name: Name


class Index(NamedTuple):
    at: Span
    subject: "Syntax"
    key: "Syntax"


class Argument(NamedTuple):
    name: Name | None
    value: "Syntax"


Arguments = tuple[Argument, ...]


class FunctionCall(NamedTuple):
    at: Span
    callee: "Syntax"
    arguments: Arguments


class ListOf(NamedTuple):
    at: Span
    items: tuple["Syntax", ...]


class TupleOf(NamedTuple):
    at: Span
    items: tuple["Syntax", ...]


class Clause(NamedTuple):
    name: Name
    source: "Syntax"
    condition: "Syntax | None"


class ForExpression(NamedTuple):
    at: Span
    element: "Syntax"
    clauses: tuple[Clause, ...]
    key: "Syntax | None"


Literal = Name | Number
Operation = Unary | Binary | Conditional
Syntax = Literal | Operation | Field | Index | FunctionCall | ListOf | TupleOf | ForExpression


def range_ends(tree: Syntax) -> tuple[Syntax, ...]:
    """Both ends of `low..high`, and nothing for any other expression."""
    return (tree.left, tree.right) if isinstance(tree, Binary) and tree.operator == ".." else ()


class TypeName(NamedTuple):
    name: Name
    element: "TypeName | None"


class Signature(NamedTuple):
    name: Name
    parameters: tuple[Name, ...]


class ParsedStep(NamedTuple):
    """A step or a block's header. `parts` follow the grammar, with None for what was left out."""

    at: Span
    verb: str
    parts: tuple[Any, ...]
