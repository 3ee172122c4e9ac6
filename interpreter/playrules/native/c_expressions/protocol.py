"""What the parts of the expression writer need of the whole, and the comparisons that they share."""

from typing import Protocol

from playrules.native.c_expressions.unit import Body, Unit
from playrules.native.c_expressions.values import Held, Parts, Seq, Word, boxed
from playrules.native.optimiser.nodes import Let, is_word
from playrules.program.expressions import Expr
from playrules.program.types import NONE, Type, common


class Writing(Protocol):
    unit: Unit
    out: Body
    names: dict[int, Held]

    def value(self, expr: Expr) -> Held: ...
    def word(self, expr: Expr) -> Word: ...
    def truth(self, expr: Expr) -> str: ...
    def needed(self, expr: Expr) -> Word: ...
    def present(self, word: Word, type_: Type) -> Word: ...
    def seq(self, expr: Expr) -> Seq: ...
    def bind(self, let: Let) -> None: ...


def wider(one: Type, other: Type) -> Type:
    return common(one, other) or one


def as_word(out: Body, held: Held) -> Word:
    return held if isinstance(held, Word) else Word(boxed(out, held), sure=True)


def equal(out: Body, type_: Type, one: Held, other: Held) -> str:
    if isinstance(one, Parts) and isinstance(other, Parts):
        tests = [equal(out, *parts) for parts in zip(type_.parts, one.parts, other.parts, strict=True)]
        return f"({' && '.join(tests) or 1})"
    first, second = boxed(out, one), boxed(out, other)
    if is_word(type_) or "NONE" in (first, second):
        return f"({first} == {second})"
    return f"same(g, {out.unit.type_number(type_)}, {first}, {second})"


def ordered(writer: Writing, type_: Type, one: Held, sign: str, other: Held) -> str:
    """A C variable that says whether `one sign other` holds, as Python would order them."""
    out = writer.out
    if isinstance(one, Parts) and isinstance(other, Parts):
        result = out.let(str(int("=" in sign)))
        with out.block("do"):
            for part, left, right in zip(type_.parts, one.parts, other.parts, strict=True):
                with out.block(f"if (!{equal(out, part, left, right)})"):
                    out.line(f"{result} = {ordered(writer, part, left, sign, right)}; break;")
        return result
    first, second = (writer.present(as_word(out, held), NONE).code for held in (one, other))
    if is_word(type_):
        return out.let(f"{first} {sign} {second}")
    return out.let(f"compare(g, {writer.unit.type_number(type_)}, {first}, {second}) {sign} 0")


class Best:
    """Keeps the first item that has the greatest key, or the least."""

    def __init__(self, writer: Writing, key_type: Type, *, highest: bool) -> None:
        self._writer, self._type, self._sign = writer, key_type, ">" if highest else "<"
        self.item, self._found, self._key = map(writer.out.let, ("NONE", "0", "0"))

    def offer(self, key: Held, item: Held) -> None:
        out = self._writer.out
        word = as_word(out, key)
        if is_word(self._type) and word.sure and out.copies == 1 and isinstance(item, Word):
            better = out.let(f"!{self._found} | ({word.code} {self._sign} {self._key})")
        else:
            better = out.let(f"!{self._found}")
            with out.block(f"if ({self._found})"):
                beats = ordered(self._writer, self._type, word, self._sign, Word(self._key))
                out.line(f"{better} = {beats};")
        with out.block(f"if ({better})"):
            code = word.code if item is key else boxed(out, item)
            out.line(f"{self._key} = {word.code}, {self.item} = {code};")
        out.line(f"{self._found} = 1;")
