"""A variant changes only the seats, the deck or the dice, and the game follows or says why it cannot."""

import pytest

import playrules

JOKERS = "deck: {cards: {joker: {copies: 2, rank: joker}}}"


@pytest.fixture
def changed(rule_file):
    return lambda parent, change: playrules.load(rule_file(f"extends: {parent}\n{change}\n"))


def played(state, *moves):
    for move in moves:
        state.apply(move)
    return state


def moves(state):
    return [str(move) for move in state.legal_moves()]


@pytest.mark.parametrize(("change", "sizes"), [(JOKERS, [27, 27]), ("players: 3", [18, 17, 17])])
def test_war_deals_every_card(changed, change, sizes):
    assert changed("war", change).start(1).evaluate("count(p.pile) for p in players") == sizes


@pytest.mark.parametrize(
    ("piles", "flips", "sizes"),
    [
        pytest.param(["5C 2C", "5D 2D", "9H 2H"], 3, [1, 1, 4], id="a tie below the best is no war"),
        pytest.param(["9C 2C", "9D 3D", "5H KH"], 6, [0, 0, 6], id="everyone joins a war"),
        pytest.param(["9C", "9D 3D AD", "5H 2H 4H"], 5, [0, 7, 0], id="one with no cards drops out of it"),
        pytest.param(["", "9D 3D", "5H 2H"], 2, [0, 3, 1], id="an empty pile is not asked"),
    ],
)
def test_war_for_three(changed, piles, flips, sizes):
    given = {f"P{seat}.pile": pile for seat, pile in enumerate(piles, 1)}
    state = played(changed("war", "players: 3").start(1, given=given), *["flip"] * flips)
    assert state.evaluate("count(p.pile) for p in players") == sizes
    assert state.over == (sizes.count(0) == 2)


def test_yahtzee_counts_its_cup(changed):
    game = changed("yahtzee", "dice: {cup: {count: 6}}")
    offered = moves(game.start(1, given={"P1.sheet[yahtzee]": 50}, rolls="1 4 4 4 4 4"))
    assert "reroll 1 4 4 4 4 4" in offered
    assert [move for move in offered if move.startswith("score")] == ["score fours"]


def test_a_joker_in_yahtzee_may_have_no_upper_box(changed):
    game = changed("yahtzee", "dice: {cup: {faces: 1..8}}")
    assert "score full_house" in moves(game.start(1, given={"P1.sheet[yahtzee]": 50}, rolls="8 8 8 8 8"))


def test_farkle_counts_its_cup(changed):
    state = changed("farkle", "dice: {cup: {count: 7}}").start(1, rolls="1 1 2 3 4 5 6")
    assert played(state, "keep 1 1 2 3 4 5 6").evaluate("at_stake") == 1600


def test_three_ones_in_pig_are_as_bad_as_two(changed):
    state = changed("pig", "dice: {cup: {count: 3}}").start(1, given={"P1.score": 30}, rolls="1 1 1")
    assert played(state, "roll").scores["P1"] == 0


def test_bids_in_liars_dice_follow_the_sides_of_a_die(changed):
    state = changed("liars_dice", "dice: {cup: {faces: 1..8}}").start(1, rolls="8 8 2 2 2 7 7 7 7 7")
    assert played(state, "bid 2 8", "liar").evaluate("count(p.cup) for p in players") == [5, 4]


def test_a_larger_refill_in_go_fish_is_searched_for_books(changed):
    given = {"P1.hand": "7C 9D", "P2.hand": "7S", "stock": "2C 2D 2H 2S 3C"}
    state = played(changed("go_fish", "define: {refill_size: 4}").start(1, given=given), "ask P2 7")
    assert state.evaluate("(P2.score, count(P2.hand))") == [1, 1]


@pytest.mark.parametrize(
    "change",
    ["deck: {ranks: standard}", "players: 4\ndeck: {suits: [clubs, diamonds, hearts, spades, moons]}"],
)
def test_goofspiel_gives_everyone_a_whole_suit(changed, change):
    assert set(changed("goofspiel", change).start(1).evaluate("count(p.hand) for p in players")) == {13}


def test_sanguosha_has_roles_and_generals_for_ten(changed):
    state = played(changed("sanguosha", "players: 10").start(1), "choose liu_bei")
    assert state.evaluate("count(r for r in roles_alive if r == loyalist)") == 3
    assert state.evaluate("count(p.candidates) for p in others(the_lord)") == [2] * 9
