"""The generator never changes, and shuffles and samples are fair."""

from collections import Counter
from itertools import permutations, product
from math import sqrt

import pytest

import playrules
from playrules._facade import inner
from playrules.engine.knowledge.sampling import assign
from playrules.engine.state.chance import Generator, _mix, checked_seed, permuted, seeded, shuffle_bounds
from support.playing import begun

# What Blackman and Vigna's xoshiro256starstar.c gives from the state 1, 2, 3, 4.
REFERENCE = [
    11520,
    0,
    1509978240,
    1215971899390074240,
    1216172134540287360,
    607988272756665600,
    16172922978634559625,
    8476171486693032832,
    10595114339597558777,
    2904607092377533576,
]


def is_uniform(outcomes, kinds):
    """Pearson's chi-square at about p = 0.0001, by the Wilson-Hilferty approximation."""
    counts = Counter(outcomes)
    assert len(counts) <= kinds
    expected, freedom = counts.total() / kinds, kinds - 1
    assert expected >= 10
    chi_square = sum((n - expected) ** 2 / expected for n in [*counts.values(), *[0] * (kinds - len(counts))])
    return chi_square < freedom * (1 - 2 / (9 * freedom) + 3.72 * sqrt(2 / (9 * freedom))) ** 3


def test_xoshiro_gives_its_reference_outputs():
    generator = Generator((1, 2, 3, 4))
    assert [generator.next_word() for _ in REFERENCE] == REFERENCE


def test_the_seed_mixer_gives_splitmix64s_reference_outputs():
    words = [_mix(1234567 + n * 0x9E3779B97F4A7C15) for n in (1, 2, 3)]
    assert words == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_seeding_draws_and_shuffles_are_pinned():
    """Saved games depend on these values, which this implementation gave when it was first written."""
    assert seeded(0) == (5197578548964807871, 14804455941960215590, 8883187925210353900, 4132491476520377205)
    assert seeded(2**128 - 1) == (
        16769891645344920888,
        1602338107273210733,
        11594542536166419668,
        7601095115316092953,
    )
    generator = Generator(seeded(1))
    assert [generator.below(bound) for bound in (6, 1, 52, 1000, 2**63 + 1)] == [
        5,
        0,
        48,
        750,
        7324971523929834124,
    ]
    assert generator.shuffled(range(10)) == [5, 8, 9, 4, 1, 0, 6, 7, 2, 3]


def test_a_draw_rejects_the_words_that_would_bias_it():
    generator = Generator((1, 2, 3, 4))
    generator.next_word()
    assert generator.below(3) == 0  # The word 0 is refused, and the next one is used.
    assert generator.next_word() == REFERENCE[3]


def test_every_bit_of_a_seed_counts():
    assert len({seeded(seed) for seed in [0, *(1 << bit for bit in range(128))]}) == 129


@pytest.mark.parametrize("seed", [-1, 2**128, 1.5, "1"])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(playrules.SetupError, match="whole number"):
        checked_seed(seed)


def test_each_order_comes_from_exactly_one_series_of_draws():
    orders = [tuple(permuted(range(5), draws)) for draws in product(*map(range, shuffle_bounds(5)))]
    assert sorted(orders) == list(permutations(range(5)))


def sattolo(generator, items):
    return permuted(items, [generator.below(bound - 1) for bound in shuffle_bounds(len(items))])


@pytest.mark.parametrize(("shuffle", "fair"), [(Generator.shuffled, True), (sattolo, False)])
def test_the_shuffle_is_uniform_and_a_biased_one_is_caught(shuffle, fair):
    generator = Generator(seeded(1))
    assert is_uniform((tuple(shuffle(generator, range(5))) for _ in range(6000)), 120) == fair
    places = (pair for _ in range(1500) for pair in enumerate(shuffle(generator, range(52))))
    assert is_uniform(places, 52 * 52) == fair


FOUR_CARDS = """
name: Four cards
players: 2
deck: {ranks: 2 3 4 5, suits: hearts}
zones:
  hand: {per: player, seen_by: owner}
deal: {hand: 1}
phases:
  play: {actions: {wait: }}
win:
  end: {tie: true}
"""


def test_neighbouring_seeds_deal_uniformly(game_from):
    game = game_from(FOUR_CARDS)
    assert is_uniform(
        (tuple(inner(begun(game, seed, recording=False)).core.zones) for seed in range(1200)), 24
    )


def test_samples_are_uniform_over_the_worlds_that_fit(game_from):
    state = game_from(FOUR_CARDS).start(1)
    assert is_uniform((tuple(inner(state.sample("P1", seed)).core.zones) for seed in range(900)), 6)


@pytest.mark.parametrize(
    ("may_be", "room"),
    [
        ([0b011, 0b011, 0b111, 0b111, 0b111], {0: 1, 1: 2, 2: 2}),
        ([0b011, 0b110, 0b101], {0: 1, 1: 1, 2: 1}),
    ],
    ids=["nested", "a ring"],
)
def test_constrained_cards_are_dealt_uniformly(may_be, room):
    tokens, generator = range(len(may_be)), Generator(seeded(1))
    worlds = {
        zones
        for zones in product(room, repeat=len(may_be))
        if Counter(zones) == room and all(may_be[token] >> zones[token] & 1 for token in tokens)
    }
    deals = [assign(may_be, generator.shuffled(tokens), room, generator) for _ in range(2000)]
    found = [tuple(next(zone for zone in room if token in deal[zone]) for token in tokens) for deal in deals]
    assert set(found) == worlds
    assert is_uniform(found, len(worlds))
