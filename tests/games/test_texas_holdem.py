"""The published counts of five-card hands, from the rule file's own `combos`, and whole games."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations, product

import pytest

import playrules
from playrules._facade import inner
from support.playing import walk

HANDS = {
    "straight_flush": 40,
    "four_of_a_kind": 624,
    "full_house": 3_744,
    "flush": 5_108,
    "straight": 10_200,
    "three_of_a_kind": 54_912,
    "two_pair": 123_552,
    "pair": 1_098_240,
    "high_card": 1_302_540,
}
RANK_SETS = [ranks for ranks in combinations_with_replacement(range(13), 5) if len(set(ranks)) > 1]


@cache
def suit_patterns(groups):
    """The ways to give suits to groups of these sizes, up to renaming suits, and how many each stands for."""
    patterns = Counter()
    for suits in product(*(combinations(range(4), size) for size in groups)):
        renamed = (
            [new for group in suits for new in sorted(to[s] for s in group)] for to in permutations(range(4))
        )
        patterns[tuple(min(renamed))] += 1
    return patterns


def count_hands(rank_sets):
    """How many hands of each kind have these ranks, and how many different values they have."""
    state, kinds, values = playrules.load("texas_holdem").start(1), Counter(), set()
    by_shape = {}
    for ranks in rank_sets:
        by_shape.setdefault(tuple(Counter(ranks).values()), []).append(list(ranks))
    for shape, sets in by_shape.items():
        patterns = suit_patterns(shape)
        for start in range(0, len(sets), 20):
            batch = sets[start : start + 20]
            found = state.evaluate(
                "[value(best_five([all_cards[4 * r[i] + s[i] + 1] for i in 1..5]))"
                f" for r in {batch} for s in {[list(pattern) for pattern in patterns]}]"
            )
            for (kind, strength), weight in zip(found, [*patterns.values()] * len(batch), strict=True):
                kinds[kind] += weight
                values.add((kind, *strength))
    return kinds, len(values)


@pytest.mark.slow
def test_all_five_card_hands():
    assert count_hands(RANK_SETS) == (HANDS, 7_462)


def test_all_straights_full_houses_and_fours():
    runs = [(0, 1, 2, 3, 12), *(tuple(range(low, low + 5)) for low in range(9))]
    kinds, _ = count_hands(runs + [ranks for ranks in RANK_SETS if len(set(ranks)) == 2])
    assert kinds == {
        kind: HANDS[kind] for kind in ["straight_flush", "straight", "full_house", "four_of_a_kind"]
    }


def test_a_sample_of_flushes_and_high_cards():
    broken = [ranks for ranks in combinations(range(12), 5) if ranks[4] - ranks[0] > 4]
    kinds, _ = count_hands(random.Random(1).sample(broken, 5))
    assert kinds == {kind: HANDS[kind] * 5 // 1_277 for kind in ["flush", "high_card"]}


def test_a_raise_is_offered_as_a_range():
    state = playrules.load("texas_holdem", options={"starting_chips": 20_000}).start(1)
    assert len(inner(state).spellers[3].menu.entries) == 3


@pytest.mark.parametrize("players", [2, 3, 6, 9])
@pytest.mark.parametrize(
    "options", [{}, {"starting_chips": 7, "ante": 3, "big_blind": 5, "blinds_rise_every": 2}]
)
def test_no_chip_is_made_or_lost(players, options):
    game = playrules.load("texas_holdem", players=players, options=options)
    for seed in range(3):
        for state in walk(game.start(seed), seed):
            assert state.evaluate("pot + sum(p.chips for p in players) == starting_chips * count(players)")
            assert state.evaluate("all(min(p.chips, min(p.bet, p.staked)) >= 0 for p in players)")
        assert sum(state.payoffs.values()) == 0


def test_play_goes_on_past_a_hundred_deals():
    state = playrules.load("texas_holdem", players=2).start(1)
    for _ in range(101):
        state.apply("fold")
    assert state.evaluate("(round.number, over)") == [102, False]
