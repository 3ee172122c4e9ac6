"""The types of the language, and how each is held at run time.

Numbers are ints and truths are bools. A player, team, card, die, zone or name is its index. A list,
tuple, record or combo is a Python tuple. `none` is None, and fits any type.
"""

from functools import lru_cache
from typing import Any, Literal, NamedTuple

Value = Any
_IndexKind = Literal["name", "player", "team", "card", "die", "zone"]
_CompoundKind = Literal["list", "tuple", "record", "combo"]
Kind = Literal["int", "bool", _IndexKind, _CompoundKind, "none", "broken"]
PIECES: tuple[Kind, ...] = ("card", "die")


class Type(NamedTuple):
    kind: Kind
    name: str = ""
    parts: tuple["Type", ...] = ()
    labels: tuple[str, ...] = ()

    @property
    def element(self) -> "Type":
        return self.parts[0]

    def mentions(self, kind: Kind) -> bool:
        """Whether a value of this type can hold a value of that kind."""
        return kind in _kinds_in(self)

    @property
    def holds_pieces(self) -> bool:
        return not _kinds_in(self).isdisjoint(PIECES)

    def __str__(self) -> str:
        if self.kind == "list":
            return "list" if self.element == NONE else f"list of {self.element}"
        if self.kind == "tuple":
            return f"({', '.join(map(str, self.parts))})"
        return self.name or self.kind

    @property
    def described(self) -> str:
        """The type as a message would name it."""
        special = {"bool": "true or false", "none": "none", "tuple": f"a tuple {self}"}
        return special.get(self.kind) or f"{'an' if str(self)[0] in 'aeio' else 'a'} {self}"


@lru_cache(maxsize=4096)
def _kinds_in(type_: Type) -> frozenset[Kind]:
    return frozenset([type_.kind]).union(*map(_kinds_in, () if type_.kind == "zone" else type_.parts))


INT = Type("int", "number")
BOOL = Type("bool")
PLAYER = Type("player")
TEAM = Type("team")
CARD = Type("card")
DIE = Type("die")
NONE = Type("none")
BROKEN = Type("broken")  # The type of whatever already has a diagnostic.


def names(set_name: str) -> Type:
    return Type("name", set_name)


def list_of(element: Type) -> Type:
    return Type("list", parts=(element,))


def zone_of(piece: Type) -> Type:
    return Type("zone", parts=(piece,))


RANK = names("rank")
SUIT = names("suit")
KIND = names("kind")
FACE = names("face")
CATEGORY = names("category")
COMBO_KIND = names("combo_kind")
ENDING = names("ending")

COMBO_FIELDS = ("kind", "cards", "length", "rank", "strength", "body", "kickers")


def combo_of(piece: Type, rank: Type) -> Type:
    pieces = list_of(piece)
    return Type("combo", "", (COMBO_KIND, pieces, INT, rank, list_of(INT), pieces, pieces), COMBO_FIELDS)


def written(text: str, generic: Type | None = None) -> Type:
    """A type as a built-in's signature has it."""
    if text.startswith("list of "):
        return list_of(written(text.removeprefix("list of "), generic))
    if text == "T" and generic:
        return generic
    return next(each for each in (INT, BOOL, PLAYER, CARD, CATEGORY, ENDING) if str(each) == text)


def blank(type_: Type) -> Value:
    """What a name holds before anything is put in it."""
    return {"int": 0, "bool": False, "list": ()}.get(type_.kind)


def common(first: Type, second: Type) -> Type | None:
    """The one type that holds values of both without conversion, if there is one."""
    if first == second or second == NONE:
        return first
    if first == NONE:
        return second
    same_shape = first.kind == second.kind and len(first.parts) == len(second.parts)
    if same_shape and first.kind in ("list", "tuple"):
        parts = [common(a, b) for a, b in zip(first.parts, second.parts, strict=True)]
        if None not in parts:
            return first._replace(parts=tuple(part for part in parts if part))
    return None
