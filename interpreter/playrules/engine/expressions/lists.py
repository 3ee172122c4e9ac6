"""Closures that build lists: comprehensions, subsets and combos."""

from itertools import combinations, islice
from math import comb
from operator import itemgetter

from playrules import _limits as limits
from playrules.engine.expressions.closures import Closure, Compiler, Slots, none_fault, refusal, spend
from playrules.engine.expressions.combos import ComboFinder
from playrules.engine.expressions.equivalence import count_subsets, families, subsets
from playrules.engine.state.core import Core, fault
from playrules.program import expressions as ir
from playrules.program.expressions import Expr, Function
from playrules.program.operations import Refused, check_length
from playrules.program.types import BOOL, CARD, DIE, Value


def comprehension(compiler: Compiler, expr: ir.Comprehension) -> Closure:
    element, key = compiler.compile(expr.element), compiler.optional(expr.key)
    if expr.reduce in ("any", "all"):
        for loop in reversed(expr.loops):
            element = _search(compiler, expr, loop, element, sought=expr.reduce == "any")
        return element
    collect = (lambda core, slots: (key(core, slots), element(core, slots))) if key else element
    for depth, loop in enumerate(reversed(expr.loops)):
        collect = _loop(compiler, expr, loop, collect, innermost=depth == 0)
    extreme = {"highest": max, "lowest": min}.get(expr.reduce)

    def comprehend(core: Core, slots: Slots) -> Value:
        found = collect(core, slots)
        try:
            if extreme and key:
                return extreme(found, key=itemgetter(0), default=(None, None))[1]
            if extreme:
                return extreme(found, default=None)
            return tuple([item for _, item in sorted(found, key=itemgetter(0))] if key else found)
        except TypeError as error:
            raise refusal(expr, error) from None

    return comprehend


def _items(compiler: Compiler, expr: Expr, source_expr: Expr) -> Closure:
    source = compiler.compile(source_expr)

    def items(core: Core, slots: Slots) -> Value:
        if (found := source(core, slots)) is None:
            raise none_fault(source_expr, "a list")
        core.work += len(found)
        if core.work > limits.ITERATIONS:
            spend(core, 0, expr)
        return found

    return items


def _loop(compiler: Compiler, expr: Expr, loop: ir.Loop, inner: Closure, *, innermost: bool) -> Closure:
    items, slot, test = _items(compiler, expr, loop.source), loop.slot, compiler.optional(loop.condition)

    def collect(core: Core, slots: Slots) -> Value:
        found: list[Value] = []
        add = found.append if innermost else found.extend
        for item in items(core, slots):
            slots[slot] = item
            if test is None or test(core, slots):
                add(inner(core, slots))
                if len(found) > limits.LIST:
                    raise fault(expr.at, f"This list would pass the limit of {limits.LIST:,} items.", "limit")
        return found

    return collect


def _search(compiler: Compiler, expr: Expr, loop: ir.Loop, inner: Closure, *, sought: bool) -> Closure:
    items, slot, test = _items(compiler, expr, loop.source), loop.slot, compiler.optional(loop.condition)

    def search(core: Core, slots: Slots) -> Value:
        for item in items(core, slots):
            slots[slot] = item
            if (test is None or test(core, slots)) and bool(inner(core, slots)) is sought:
                return sought
        return not sought

    return search


def subsets_of(compiler: Compiler, expr: ir.Subsets) -> Closure:
    sizes, items = _items(compiler, expr, expr.sizes), _items(compiler, expr, expr.items)
    of_pieces = expr.items.type.element in (CARD, DIE)
    merges = expr.distinct and of_pieces

    def build(core: Core, slots: Slots) -> Value:
        pool, asked = items(core, slots), sizes(core, slots)
        if of_pieces and None in pool:
            raise none_fault(expr.items)
        try:
            wanted = [size for size in dict.fromkeys(asked) if 0 <= size <= len(pool)]
            groups = families(compiler.program, core, pool) if merges else []
            total = 0
            for size in wanted:
                smaller = min(size, len(pool) - size, 64)
                ways = count_subsets(groups, size) if merges else comb(len(pool), smaller)
                check_length(total := total + ways)
                spend(core, ways * max(size, 1), expr)
        except (TypeError, Refused) as error:
            raise refusal(expr, error) from None
        if merges:
            return tuple([subset for size in wanted for subset in subsets(groups, size)])
        # In deck order, so that a subset tells nothing of the order of a hand.
        pool = sorted(pool) if of_pieces else pool
        return tuple([subset for size in wanted for subset in combinations(pool, size)])

    return build


def combos_of(compiler: Compiler, expr: ir.Combos) -> Closure:
    player, length = compiler.compile(expr.player), compiler.optional(expr.length)
    pieces, kinds = _items(compiler, expr, expr.pieces), _items(compiler, expr, expr.kinds)
    piece_type, program = expr.pieces.type.element, compiler.program

    def build(core: Core, slots: Slots) -> Value:
        seat, pool = player(core, slots), pieces(core, slots)
        if None in pool:
            raise none_fault(expr.pieces)

        def call(function: Function, values: tuple[Value, ...]) -> Value:
            return compiler.nested(function, core, [seat, *values])

        finder = ComboFinder(program, core, pool, expr.distinct, call, lambda work: spend(core, work, expr))
        wanted_length = length(core, slots) if length else None
        found: list[Value] = []
        for kind in dict.fromkeys(kinds(core, slots)):
            if kind is not None and program.patterns[kind].piece == piece_type:
                found += islice(finder.find(kind, wanted_length), 1 if expr.type == BOOL else limits.LIST + 1)
                if found and expr.type == BOOL:
                    return True
                if len(found) > limits.LIST:
                    raise fault(expr.at, f"This list would pass the limit of {limits.LIST:,} items.", "limit")
        return False if expr.type == BOOL else tuple(found)

    return build
