"""The published distribution of Cribbage hands, from the rule file's own definitions.

Fifteens, pairs and runs depend only on the five ranks. The flush and his nob depend only on the suits, and on
which cards are jacks. So each is worked out once for a class of hands, and looked up for the rest.
"""

import math
import random
from collections import Counter
from functools import cache
from itertools import combinations, permutations

import pytest

import playrules

# From lumetta.web.engr.illinois.edu: the hands, of 12,994,800, that score 0, 1, 2 and so on.
PUBLISHED = [
    *[1009008, 99792, 2813796, 505008, 2855676, 697508, 1800268, 751324, 1137236, 361224],
    *[388740, 51680, 317340, 19656, 90100, 9168, 58248, 11196, 2708, 0],
    *[8068, 2496, 444, 356, 3680, 0, 0, 0, 76, 4],
]
JACK = 10
DECK = [(rank, suit) for rank in range(13) for suit in range(4)]


@pytest.fixture(scope="module")
def score():
    state = playrules.load("cribbage").start(1)

    def spelt(cards):
        return "[" + ", ".join(f"all_cards[{4 * rank + suit + 1}]" for rank, suit in cards) + "]"

    @cache
    def by_rank(ranks):
        five = spelt((rank, n % 4) for n, rank in enumerate(ranks))
        return state.evaluate(f"sum(fifteen_points(h) + pair_points(h) + run_points(h) for h in [{five}])")

    @cache
    def by_suit(held, cut_suit):
        four = spelt((JACK if jack else n, suit) for n, (jack, suit) in enumerate(held))
        cut = f"first({spelt([(12, cut_suit)])})"
        return state.evaluate(f"flush_points({four}, {cut}, false) + nob_points({four}, {cut})")

    def total(hand, cut):
        ranks = tuple(sorted(rank for rank, _ in (*hand, cut)))
        return by_rank(ranks) + by_suit(tuple(sorted((rank == JACK, suit) for rank, suit in hand)), cut[1])

    return total


@pytest.mark.slow
def test_every_hand(score):
    renamings, seen, found = list(permutations(range(4))), set(), Counter()
    for hand in combinations(DECK, 4):
        if hand not in seen:
            twins = {tuple(sorted((rank, suits[suit]) for rank, suit in hand)) for suits in renamings}
            seen |= twins
            for cut in set(DECK) - set(hand):
                found[score(hand, cut)] += len(twins)
    assert found == Counter(dict(enumerate(PUBLISHED)))


def test_a_sample_of_hands(score):
    luck, size = random.Random(1), 400
    deals = [luck.sample(DECK, 5) for _ in range(size)]
    found = Counter(score(cards[:4], cards[4]) for cards in deals)
    for points, hands in enumerate(PUBLISHED[:13]):
        chance = hands / sum(PUBLISHED)
        assert abs(found[points] - size * chance) <= 4 * math.sqrt(size * chance * (1 - chance))


def test_the_best_hand(score):
    assert score([(4, 0), (4, 1), (4, 2), (JACK, 3)], (4, 3)) == 29
    assert score([(4, 0), (4, 1), (4, 2), (4, 3)], (JACK, 3)) == 28
