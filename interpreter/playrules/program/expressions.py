"""Typed expressions. None has a side effect, and none draws on chance."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from playrules._spans import Span
from playrules.program.types import Type, Value

PLAYER_SLOT = 0


@dataclass(eq=False)
class Expr:
    type: Type
    at: Span


Template = tuple[str | Expr, ...]


@dataclass(eq=False)
class Function:
    """An expression with slots of its own: `player`, then its parameters, then its temporaries."""

    name: str
    body: Expr
    size: int = 1
    recursive: bool = False


@dataclass(eq=False)
class Variable:
    """Cells `base` to `base + cells` of a state: one, or one for each player, team, card or zone."""

    name: str
    at: Span
    type: Type
    base: int
    cells: int = 1
    per: str = ""
    seen_by: str = "all"
    values: tuple[Value, ...] = ()
    display: bool = True
    phase: str = ""
    about: str = ""


@dataclass(eq=False)
class Const(Expr):
    value: Value


@dataclass(eq=False)
class Local(Expr):
    slot: int


@dataclass(eq=False)
class Read(Expr):
    variable: Variable
    owner: Expr | None = None


@dataclass(eq=False)
class Apply(Expr):
    """An operator or built-in function, by its name in `operations.PURE` or the engine's queries."""

    operation: str
    arguments: tuple[Expr, ...] = ()


@dataclass(eq=False)
class Attribute(Expr):
    """A fact that never changes, such as a card's rank or a player's hand: `table[subject]`."""

    name: str
    table: tuple[Value, ...]
    subject: Expr


@dataclass(eq=False)
class Part(Expr):
    """One field of a record, combo or tuple."""

    subject: Expr
    position: int


@dataclass(eq=False)
class Pack(Expr):
    """A list, tuple or record, from its items."""

    items: tuple[Expr, ...]


@dataclass(eq=False)
class Choose(Expr):
    """`then if condition else otherwise`. `and` and `or` are written with it too."""

    condition: Expr
    then: Expr
    otherwise: Expr


class Loop(NamedTuple):
    slot: int
    source: Expr
    condition: Expr | None


@dataclass(eq=False)
class Comprehension(Expr):
    """A list, or with `reduce` one answer about it. `any` and `all` stop as soon as they know."""

    loops: tuple[Loop, ...]
    element: Expr
    key: Expr | None = None
    reduce: Literal["", "any", "all", "highest", "lowest"] = ""


@dataclass(eq=False)
class Invoke(Expr):
    """A call of a `define`. The first argument is `player`."""

    function: Function
    arguments: tuple[Expr, ...]


@dataclass(eq=False)
class Lookup(Expr):
    name: str
    key: Expr
    cases: Mapping[Value, Expr]
    otherwise: Expr | None


@dataclass(eq=False)
class Rewrite(Expr):
    """A value passed through its modifiers, each of which reads the value so far in `slot`."""

    slot: int
    stages: tuple[Expr, ...]


@dataclass(eq=False)
class Fail(Expr):
    message: str


@dataclass(eq=False)
class Subsets(Expr):
    """`sizes of items`. With `distinct`, as in a pick, subsets of look-alike pieces are built once."""

    sizes: Expr
    items: Expr
    distinct: bool = False


@dataclass(eq=False)
class Combos(Expr):
    """`combos(...)`, or `has(...)` when its type is bool."""

    player: Expr
    pieces: Expr
    kinds: Expr
    length: Expr | None = None
    distinct: bool = False


def children(expr: Expr) -> Iterator[Expr]:
    """The expressions directly inside this one. A function's body is not inside its calls."""
    pending: list[object] = [] if isinstance(expr, Const | Attribute) else list(vars(expr).values())[2:]
    if isinstance(expr, Attribute):
        yield expr.subject
    for item in pending:
        if isinstance(item, Expr):
            yield item
        elif isinstance(item, tuple):
            pending.extend(item)
        elif isinstance(item, Mapping):
            pending.extend(item.values())


def slots_in(expr: Expr) -> Iterator[int]:
    if isinstance(expr, Local):
        yield expr.slot
    for child in children(expr):
        yield from slots_in(child)
