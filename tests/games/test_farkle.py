"""Farkle's chances and scores, by enumerating every roll through the rule file's own definitions."""

from collections import Counter
from itertools import combinations, product

import pytest

import playrules

NO_SCORE = {1: 4, 2: 16, 3: 60, 4: 204, 5: 600, 6: 1080}
OPENING = [1, 5, 1, 5, 1, 5]
NEXT_ROLL = [1, 2, 2, 3, 4, 6]


def rolls(dice):
    """Each roll in order of face, with the number of ways to throw it."""
    return Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=dice))


def farkles(dice, **options):
    game, count = playrules.load("farkle", players=1, options=options), 0
    for roll, ways in rolls(dice).items():
        if dice == 6:
            state = game.start(1, rolls=[*roll, *NEXT_ROLL])
        else:
            state = game.start(1, rolls=[*OPENING[:-dice], *[2, 3, 4, 6, 6][:dice], *roll, *NEXT_ROLL])
            state.apply("keep " + " ".join(map(str, OPENING[:-dice])))
            state.apply("roll")
        count += ways * state.evaluate("P1.farkles_in_a_row")
    return count


@pytest.mark.parametrize("dice", [1, 2, 3, *(pytest.param(n, marks=pytest.mark.slow) for n in (4, 5)), 6])
def test_the_chance_of_no_score(dice):
    assert farkles(dice) == NO_SCORE[dice]


@pytest.mark.slow
def test_without_three_pairs_six_dice_fail_more_often():
    # Three of the faces 2, 3, 4 and 6, in 90 orders.
    assert farkles(6, three_pairs_worth=0) == 1080 + 4 * 90


def alike(face, count):
    single, triplet = {1: 100, 5: 50}.get(face), 1000 if face == 1 else 100 * face
    if count < 3:
        return single and single * count
    return 1100 if (face, count) == (1, 4) else triplet if count == 3 else 1000 * (count - 3)


def points(kept):
    counts = Counter(kept)
    shape = tuple(sorted(counts.values()))
    together = {(1,) * 6: 1500, (2, 2, 2): 1500, (2, 4): 1500, (3, 3): 2500}.get(shape, 0)
    parts = [alike(face, count) for face, count in counts.items()]
    return max(together, sum(parts) if all(parts) else 0)


@pytest.mark.parametrize("stride", [23, pytest.param(1, marks=pytest.mark.slow)])
def test_what_may_be_kept_and_its_worth(stride):
    game = playrules.load("farkle", players=1)
    for roll in list(rolls(6))[::stride]:
        subsets = {kept for size in range(1, 7) for kept in combinations(roll, size)}
        expected = {"keep " + " ".join(map(str, kept)): points(kept) for kept in subsets if points(kept)}
        if expected:
            state, found = game.start(1, rolls=roll), {}
            for move in state.legal_moves():
                after = state.clone()
                after.apply(move)
                found[str(move)] = after.evaluate("at_stake")
            assert found == expected
