"""The seeded generator. Saved games depend on every bit of it, so none of this may ever change."""

import os
from collections.abc import Sequence
from typing import TypeVar

from playrules._errors import SetupError
from playrules._limits import SEED_BITS

Item = TypeVar("Item")
Words = tuple[int, int, int, int]

_MASK = 2**64 - 1
_GOLDEN = 0x9E3779B97F4A7C15


def _mix(word: int) -> int:
    """SplitMix64's output function."""
    word &= _MASK
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _MASK
    return word ^ word >> 31


def derive(seed: int, stream: int) -> int:
    """A 64-bit seed for one of many independent streams, from a seed of up to 128 bits."""
    return _mix(_mix((seed & _MASK) + (stream + 1) * _GOLDEN) + (seed >> 64))


def checked_seed(seed: int | None) -> int:
    """The caller's seed, or one too long to guess."""
    if seed is None:
        return int.from_bytes(os.urandom(SEED_BITS // 8))
    if not hasattr(seed, "__index__") or not 0 <= seed < 2**SEED_BITS:
        raise SetupError(f"A seed is a whole number from 0 to 2**{SEED_BITS} - 1.")
    return int(seed)


def seeded(seed: int) -> Words:
    return derive(seed, 0), derive(seed, 1), derive(seed, 2), derive(seed, 3)


class Generator:
    """xoshiro256**, with Lemire's unbiased draw."""

    __slots__ = ("words",)

    def __init__(self, words: Words) -> None:
        self.words = words

    def next_word(self) -> int:
        a, b, c, d = self.words
        scaled = b * 5 & _MASK
        c ^= a
        d ^= b
        self.words = (a ^ d, b ^ c, c ^ (b << 17 & _MASK), (d << 45 | d >> 19) & _MASK)
        return (scaled << 7 | scaled >> 57) * 9 & _MASK

    def below(self, bound: int) -> int:
        """A bound of 1 takes nothing from the stream."""
        if bound == 1:
            return 0
        product = self.next_word() * bound
        while product & _MASK < bound and product & _MASK < 2**64 % bound:
            product = self.next_word() * bound
        return product >> 64

    def one_of(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return permuted(items, [self.below(bound) for bound in shuffle_bounds(len(items))])


def shuffle_bounds(length: int) -> range:
    return range(length, 1, -1)


def permuted(items: Sequence[Item], draws: Sequence[int]) -> list[Item]:
    """Fisher-Yates: from the top down, each place swaps with one at or below it."""
    result = list(items)
    place = len(result)
    for other in draws:
        place -= 1
        result[place], result[other] = result[other], result[place]
    return result
