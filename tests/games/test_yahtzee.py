"""Yahtzee against a scorer that shares nothing with the rule file."""

import random
from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest

import playrules

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
LOWER = ["three_of_a_kind", "four_of_a_kind", "full_house", "small_straight", "large_straight", "chance"]
BOXES = [*UPPER, *LOWER, "yahtzee"]


@pytest.fixture(scope="module")
def solo():
    return playrules.load("yahtzee", players=1)


def points(dice, box, joker=False):
    if box in UPPER:
        face = UPPER.index(box) + 1
        return face * dice.count(face)
    counts = sorted(Counter(dice).values(), reverse=True)
    faces = "".join(map(str, sorted(set(dice))))
    met, worth = {
        "three_of_a_kind": (counts[0] >= 3, sum(dice)),
        "four_of_a_kind": (counts[0] >= 4, sum(dice)),
        "full_house": (counts == [3, 2], 25),
        "small_straight": (any(run in faces for run in ("1234", "2345", "3456")), 30),
        "large_straight": (faces in ("12345", "23456"), 40),
        "yahtzee": (counts == [5], 50),
        "chance": (True, sum(dice)),
    }[box]
    return worth if met or joker else 0


def gains(dice, sheet):
    """Each box that may be filled, with its points and the Yahtzee bonus that comes with it."""
    boxes = [box for box in BOXES if box not in sheet]
    joker = len(set(dice)) == 1 and "yahtzee" in sheet
    if joker:
        own = UPPER[dice[0] - 1]
        boxes = [own] if own in boxes else [box for box in boxes if box in LOWER] or boxes
    bonus = 100 if joker and sheet["yahtzee"] == 50 else 0
    return {box: (points(dice, box, joker), bonus) for box in boxes}


def total(sheet):
    return sum(sheet.values()) + (35 if sum(sheet.get(box, 0) for box in UPPER) >= 63 else 0)


def score_after_each_box(state):
    scores = {}
    for move in state.legal_moves():
        if move.action == "score":
            after = state.clone()
            after.apply(move)
            scores[move.picks["box"]] = after.scores["P1"]
    return scores


@pytest.mark.sweep
def test_all_252_rolls_score_rightly_in_all_13_boxes(solo):
    rolls = list(combinations_with_replacement(range(1, 7), 5))
    assert (len(rolls), len(BOXES)) == (252, 13)
    order = random.Random(1)
    for roll in rolls:
        state = solo.start(1, rolls=order.sample(roll, 5))
        assert score_after_each_box(state) == {box: points(roll, box) for box in BOXES}, roll


def test_the_highest_score_is_1575(solo):
    turns = [("yahtzee", 6), *zip(UPPER, range(1, 7), strict=True), *((box, 6) for box in LOWER)]
    state = solo.start(1, rolls=[face for _, face in turns for _ in range(5)])
    for box, _ in turns:
        state.apply(f"score {box}")
    assert state.over
    assert state.scores == {"P1": 1575}


@pytest.mark.parametrize("yahtzee_box", [None, 0, 50])
@pytest.mark.parametrize("own_box_filled", [False, True])
@pytest.mark.parametrize("lower_filled", [0, 3, 6])
def test_five_alike_in_every_joker_case(solo, yahtzee_box, own_box_filled, lower_filled):
    for face in range(1, 7):
        sheet = dict.fromkeys(random.Random(face).sample(LOWER, lower_filled), 0)
        sheet |= {UPPER[face - 1]: face} if own_box_filled else {}
        sheet |= {} if yahtzee_box is None else {"yahtzee": yahtzee_box}
        dice = [face] * 5
        state = solo.start(1, given={f"P1.sheet[{box}]": n for box, n in sheet.items()}, rolls=dice)
        expected = {box: total(sheet) + sum(gain) for box, gain in gains(dice, sheet).items()}
        assert score_after_each_box(state) == expected


@pytest.mark.parametrize(("ones", "bonus"), [(2, 0), (3, 35), (4, 35)])
def test_the_upper_bonus_starts_at_63(solo, ones, bonus):
    given = {f"P1.sheet[{box}]": 3 * face for face, box in enumerate(UPPER, 1) if face > 1}
    state = solo.start(1, given=given, rolls=[1] * ones + [2] * (5 - ones))
    state.apply("score ones")
    assert state.scores["P1"] == 60 + ones + bonus


@pytest.mark.parametrize("players", [1, 3, 8])
def test_whole_games_agree_with_the_scorer(players):
    game, luck = playrules.load("yahtzee", players=players), random.Random(players)
    # Loaded dice, so that jokers and upper bonuses come up.
    state = game.start(1, rolls=luck.choices(range(1, 7), [1, 1, 1, 1, 1, 12], k=40 * players))
    sheets, bonuses = {seat: {} for seat in game.seats}, Counter()
    for seat in game.seats * 13:
        for rerolls_left in (2, 1, 0):
            assert state.to_move == seat
            dice = sorted(state.evaluate("[die.face for die in cup]"))
            boxes = gains(dice, sheets[seat])
            subsets = {some for size in range(1, 6) for some in combinations(dice, size) if rerolls_left}
            rerolls = sorted(" ".join(["reroll", *map(str, some)]) for some in subsets)
            assert sorted(map(str, state.legal_moves())) == rerolls + sorted(f"score {b}" for b in boxes)
            if not rerolls or luck.random() < 0.4:
                break
            state.apply(move := luck.choice(rerolls))
            kept = Counter(dice) - Counter(map(int, move.split()[1:]))
            assert kept <= Counter(state.evaluate("[die.face for die in cup]"))
        box = luck.choice(sorted(boxes))
        state.apply(f"score {box}")
        sheets[seat][box] = boxes[box][0]
        bonuses[seat] += boxes[box][1]
        assert state.scores[seat] == total(sheets[seat]) + bonuses[seat]
    assert state.over
    assert state.winners == [seat for seat, n in state.scores.items() if n == max(state.scores.values())]


def test_a_tie_for_the_highest_total_is_shared():
    turns = [[1, 2, 3, 4, 6], [1, 2, 3, 4, 6], [1, 1, 2, 2, 4]]
    state = playrules.load("yahtzee").start(1, rolls=[face for dice in turns * 13 for face in dice])
    for box in BOXES:
        for _ in turns:
            state.apply(f"score {box}")
    assert state.winners == ["P1", "P2"]


def test_an_illegal_move_is_refused_and_changes_nothing(solo):
    state = solo.start(1, rolls="1 1 4 5 6")
    untouched = state.clone()
    for move in ["reroll 2", "reroll 1 1 1", "reroll", "score yahtzee_bonus"]:
        with pytest.raises(playrules.IllegalMove):
            state.apply(move)
    for each in (state, untouched):
        each.apply("reroll 1 1 4")
    assert (state.view("P1"), state.log("P1")) == (untouched.view("P1"), untouched.log("P1"))
