"""Builds the combos that some pieces can make, from each pattern's shape and never by filtering subsets."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product

from playrules.engine.expressions.equivalence import Pieces, families, subsets
from playrules.engine.state.core import Core
from playrules.program.expressions import Function
from playrules.program.model import Pattern, Program
from playrules.program.types import Value

# Ranks with how many of each, most significant first.
Shape = tuple[tuple[int, int], ...]
Combo = tuple[Value, ...]
Groups = Sequence[Pieces]
Call = Callable[[Function, tuple[Value, ...]], Value]  # runs a pattern's `wild` or `where`
Spend = Callable[[int], None]  # meters the work


class Pool:
    """Pieces sorted by rank, with the wild ones apart. Each holds groups of look-alikes."""

    def __init__(self, groups: Groups, rank_of: Sequence[int | None], wild: Groups = ()) -> None:
        self.by_rank: dict[int, list[Pieces]] = {}
        self.counts: dict[int, int] = {}
        for group in groups:
            if (rank := rank_of[group[0]]) is not None:
                self.by_rank.setdefault(rank, []).append(group)
                self.counts[rank] = self.counts.get(rank, 0) + len(group)
        self.wild = wild
        self.wilds = sum(map(len, wild))
        self.deepest = max(self.counts.values(), default=0)

    def short_of(self, shape: Shape) -> int:
        return sum([max(0, need - self.counts.get(rank, 0)) for rank, need in shape])

    def fillings(self, shape: Shape) -> Iterator[tuple[Pieces, ...]]:
        """The pieces for each entry of the shape."""
        if not self.wilds:
            return product(*[self._take(rank, need) for rank, need in shape])
        return self._wild_fillings(shape)

    def _take(self, rank: int, count: int) -> Groups:
        groups = self.by_rank.get(rank, [])
        if len(groups) == 1:
            return (groups[0][:count],) if count <= len(groups[0]) else ()
        return list(subsets(groups, count))

    def _wild_fillings(self, shape: Shape) -> Iterator[tuple[Pieces, ...]]:
        for gaps in self._gaps(shape, self.wilds):
            naturals = [self._take(rank, need - gap) for (rank, need), gap in zip(shape, gaps, strict=True)]
            for wild in subsets(self.wild, sum(gaps)):
                spare = iter(wild)
                stand_ins = [tuple(next(spare) for _ in range(gap)) for gap in gaps]
                for natural in product(*naturals):
                    yield tuple(own + extra for own, extra in zip(natural, stand_ins, strict=True))

    def _gaps(self, shape: Shape, wilds: int) -> Iterator[tuple[int, ...]]:
        if not shape:
            yield ()
            return
        (rank, need), later = shape[0], self.short_of(shape[1:])
        for gap in range(max(0, need - self.counts.get(rank, 0)), min(need, wilds - later) + 1):
            for rest in self._gaps(shape[1:], wilds - gap):
                yield (gap, *rest)


class ComboFinder:
    def __init__(
        self, program: Program, core: Core, pieces: Pieces, distinct: bool, call: Call, spend: Spend
    ) -> None:
        self._program, self._call, self._spend = program, call, spend
        self._rank_of = core.faces if pieces and pieces[0] >= program.card_count else program.rank_of
        self._groups = families(program, core, pieces) if distinct else [(piece,) for piece in sorted(pieces)]
        self._whole = Pool(self._groups, self._rank_of)

    def find(self, kind: int, wanted_length: int | None) -> Iterator[Combo]:
        pattern = self._program.patterns[kind]
        if not pattern.wild and self._ruled_out(pattern):
            return
        build = self._any_pieces if pattern.size else self._shaped
        seen: set[Combo] = set()
        for combo in build(kind, pattern, wanted_length):
            self._spend(len(combo[1]))
            if pattern.wild:
                # Wild cards can stand in for different members of the same combo.
                if (reading := (frozenset(combo[1]), combo[4])) in seen:
                    continue
                seen.add(reading)
            if pattern.where is None or self._call(pattern.where, (combo[1], combo[2], combo[5], combo[6])):
                yield combo

    def _ruled_out(self, pattern: Pattern) -> bool:
        """Whether the rank counts alone show that there is no such combo."""
        if pattern.exact:
            return pattern.exact[0] not in self._whole.counts
        is_sets = pattern.of_a_kind and not (pattern.size or pattern.groups)
        return bool(is_sets) and self._whole.deepest < min(pattern.of_a_kind)

    def _by_suit(self, pattern: Pattern, groups: list[Pieces]) -> list[list[Pieces]]:
        if not pattern.same_suit:
            return [groups]
        suits = range(len(self._program.names["suit"]))
        return [[group for group in groups if self._program.design(group[0]).suit == suit] for suit in suits]

    def _any_pieces(self, kind: int, pattern: Pattern, wanted_length: int | None) -> Iterator[Combo]:
        rank_of, place = self._rank_of, pattern.places
        allowed = [group for group in self._groups if rank_of[group[0]] in pattern.allowed]
        for size in pattern.size:
            for groups in self._by_suit(pattern, allowed) if wanted_length in (None, size) else ():
                for pieces in subsets(groups, size):
                    ranks = [rank_of[piece] or 0 for piece in pieces]
                    ranks.sort(key=lambda rank: -place.get(rank, 0))
                    strength = tuple(place.get(rank, 0) for rank in ranks)
                    yield kind, pieces, size, ranks[0], strength, pieces, ()

    def _pools(self, pattern: Pattern) -> list[Pool]:
        if not (pattern.wild or pattern.same_suit):
            return [self._whole]
        wild = [group for group in self._groups if pattern.wild and self._call(pattern.wild, group[:1])]
        natural = [group for group in self._groups if group not in wild]
        return [Pool(groups, self._rank_of, wild) for groups in self._by_suit(pattern, natural)]

    def _shaped(self, kind: int, pattern: Pattern, wanted_length: int | None) -> Iterator[Combo]:
        for pool in self._pools(pattern):
            for body, strength in self._bodies(pattern, pool):
                self._spend(len(body))
                length = len(body)
                if wanted_length is not None and length != wanted_length:
                    continue
                if not pattern.kickers:
                    for filling in pool.fillings(body):
                        main = sum(filling[::-1], ())
                        yield kind, main, length, body[0][0], strength, main, ()
                    continue
                for kickers in self._kickers(pattern, pool, body):
                    self._spend(1)
                    order = strength + tuple([pattern.places[rank] for rank, _ in kickers])
                    for filling in pool.fillings(body + kickers):
                        main, extra = sum(filling[length - 1 :: -1], ()), sum(filling[: length - 1 : -1], ())
                        yield kind, main + extra, length, body[0][0], order, main, extra

    def _bodies(self, pattern: Pattern, pool: Pool) -> Iterator[tuple[Shape, tuple[int, ...]]]:
        place = pattern.places
        if pattern.run:
            yield from self._runs(pattern, pool)
        elif pattern.exact:
            body = tuple(sorted(Counter(pattern.exact).items(), key=lambda entry: -place.get(entry[0], 0)))
            if pool.short_of(body) <= pool.wilds:
                yield body, tuple(place.get(rank, 0) for rank, _ in body)
        elif pattern.groups:
            for body in self._group_shapes(pattern, pool, tuple(Counter(pattern.groups).items()), ()):
                yield body, tuple(place[rank] for rank, _ in body)
        else:
            for need in pattern.of_a_kind:
                for rank in self._ranks_with(pattern, pool, need):
                    yield ((rank, need),), (place[rank],)

    def _ranks_with(self, pattern: Pattern, pool: Pool, need: int) -> list[int]:
        need -= pool.wilds
        held = [rank for rank, count in pool.counts.items() if count >= need] if need > 0 else pattern.places
        return sorted(pattern.allowed.intersection(held, pattern.places), key=pattern.places.__getitem__)

    def _runs(self, pattern: Pattern, pool: Pool) -> Iterator[tuple[Shape, tuple[int, ...]]]:
        """Grows a run down from each top rank until it meets a gap that the wild cards cannot fill."""
        order, shortest, longest = pattern.order, min(pattern.run), max(pattern.run)
        for need in pattern.of_a_kind:
            usable, streak = self._ranks_with(pattern, pool, need), 0
            for top in range(len(order)) if len(usable) >= shortest else ():
                streak = streak + 1 if order[top] in usable else 0
                if streak < shortest:
                    continue
                body: Shape = ()
                wilds = pool.wilds
                for rank in order[top::-1][: min(longest, streak)]:
                    wilds -= max(0, need - pool.counts.get(rank, 0))
                    if wilds < 0 or (rank, need) in body:
                        break
                    body += ((rank, need),)
                    if len(body) in pattern.run:
                        yield body, (top + 1,)

    def _group_shapes(self, pattern: Pattern, pool: Pool, sizes: Shape, so_far: Shape) -> Iterator[Shape]:
        """`sizes` pairs each size of group still to be found with how many such groups there are."""
        self._spend(1)
        if pool.short_of(so_far) > pool.wilds:
            return
        if not sizes:
            yield so_far
            return
        (need, how_many), used = sizes[0], dict(so_far)
        free = [rank for rank in self._ranks_with(pattern, pool, need) if rank not in used]
        for ranks in combinations(free, how_many):
            longer = so_far + tuple((rank, need) for rank in ranks[::-1])
            yield from self._group_shapes(pattern, pool, sizes[1:], longer)

    def _kickers(self, pattern: Pattern, pool: Pool, body: Shape) -> Iterator[Shape]:
        """Kickers are of any rank but the body's. Each rank stands in the list once for each it can give."""
        assert pattern.kickers
        size, counts, most = pattern.kickers
        used = dict(body)
        free = [rank for rank in pattern.places if rank not in used]
        supply = [(rank,) * min(most, (pool.counts.get(rank, 0) + pool.wilds) // size) for rank in free]
        for ranks in subsets([group for group in supply if group], counts[len(body)]):
            yield tuple([(rank, ranks.count(rank) * size) for rank in dict.fromkeys(ranks[::-1])])
