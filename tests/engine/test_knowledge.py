"""Hands held outwards, facts revealed of cards, cards remembered on the table, and races."""

from collections import Counter
from pathlib import Path

import pytest

import playrules
from support import secrecy
from support.playing import viewers, walk

CLUES = Path(__file__).parents[1] / "native" / "games" / "clues.yaml"
GIVEN = {"P1.rack": "1R 2B 3R", "P2.rack": "4G 1B 1G", "P2.hand": "2R 3B"}


@pytest.fixture(scope="module")
def game():
    return playrules.load(CLUES)


def zone(state, seat, name):
    return next(each for each in state.view(seat).to_dict()["zones"] if each["name"] == name)


def texts(state, seat, name):
    return [piece and piece["text"] for piece in zone(state, seat, name)["pieces"]]


def samples(state, seat, expression):
    return [state.sample(seat, seed).evaluate(expression) for seed in range(40)]


def test_only_the_other_players_see_a_hand_held_outwards_and_its_owner_picks_by_place(game):
    state = game.start(1, given=GIVEN)
    assert texts(state, "P2", "P1.rack") == ["3R", "2B", "1R"]
    assert texts(state, "P1", "P1.rack") == texts(state, None, "P1.rack") == [None] * 3
    state.apply("discard P1.rack.2")
    assert state.evaluate("pile") == ["2B"]


def test_a_fact_is_told_by_place_and_travels_with_its_card(game):
    state = game.start(1, given=GIVEN)
    state.apply("colour P1 red")
    assert "Shown of P1's rack, suit is red: yes for cards 1 and 3; no for card 2" in state.log("P1")
    assert [clue["text"] for clue in zone(state, "P1", "P1.rack")["clues"]] == ["red", "not red", "red"]
    state.apply("pass_on P2.rack.1 stock")
    state.apply("pass_on P3.rack.1 P1.rack")
    found = samples(state, "P1", "c.suit == red for c in P1.rack")
    assert {tuple(each[1:]) for each in found} == {(True, False, True)}
    assert len({tuple(each) for each in samples(state, "P1", "P1.rack")}) > 10


def test_a_fact_about_a_private_hand_is_a_count(game):
    state = game.start(1, given=GIVEN)
    state.apply("colour P2 red")
    assert "Shown of P2's hand, suit is red: yes for 1 card; no for 1 card" in state.log("P1")
    found = samples(state, "P1", "c.suit == red for c in P2.hand")
    assert {tuple(each) for each in found} == {(True, False), (False, True)}
    state.apply("discard 2R")
    assert set(samples(state, "P1", "top(P2.hand).suit")) == {"blue", "green"}


def test_a_fact_told_to_one_seat_tells_the_others_nothing(game):
    state = game.start(1, given=GIVEN)
    state.apply("scry")
    assert state.log("P2")[-1] == "Shown to P1 of stock: something for 3 cards"
    ranks = "c.rank for c in top(stock, 3)"
    assert samples(state, "P1", ranks) == [state.evaluate(ranks)] * 40 != samples(state, "P2", ranks)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 30))])
def test_the_truth_and_every_sample_fit_the_clues_and_nothing_leaks(game, seed):
    for number, state in enumerate(walk(game.start(seed), seed)):
        seat = viewers(game)[number % 4]
        secrecy.check_memory_fits(state, seat)
        secrecy.check_twin_histories(state, seat, number, steps=1)


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        ("reveal c.face_up for c in player.hand", "Only what is printed on a card"),
        ("reveal player.score for c in player.hand", "must be about `c` alone"),
    ],
)
def test_only_a_printed_fact_can_be_revealed(small, step, complaint):
    with pytest.raises(playrules.RuleError, match=complaint):
        small(f"phases: {{waiting: {{always: {step}}}}}")


def test_a_revealed_card_stays_on_that_seats_table_until_it_moves(game):
    state = game.start(1, given=GIVEN)
    state.apply("peek")
    assert texts(state, "P1", "P1.rack") == [None, None, "1R"]
    assert zone(state, "P1", "P1.rack")["pieces"][2]["remembered"]
    assert texts(state, None, "P1.rack") == [None] * 3
    for move in ("scry", "scry", "pass_on P1.rack.3 stock"):
        state.apply(move)
    assert not any(texts(state, "P1", "P1.rack") + texts(state, "P1", "stock"))


def racing(game, seed):
    state = game.start(seed, given=GIVEN)
    state.apply("discard P1.rack.2")
    return state


def test_the_first_real_answer_ends_a_race_whoever_gives_it(game):
    for seat in game.seats:
        state = racing(game, 1)
        state.apply("leave", next(other for other in game.seats if other != seat))
        state.apply("snap 2B", seat)
        assert "2B" in state.evaluate(f"{seat}.hand")
        assert state.waiting == ["P2"]
        assert not any("leave" in line for line in state.log(seat))


def test_a_race_that_all_pass_goes_on(game):
    state = racing(game, 1)
    for _ in range(3):
        assert state.view("P1").to_dict()["decision"]["race"]
        state.apply("leave")
    assert (state.evaluate("pile"), state.waiting) == (["2B"], ["P2"])


def test_chance_orders_a_race_evenly(game):
    orders = Counter(tuple(racing(game, seed).waiting) for seed in range(180))
    assert len(orders) == 6
    assert min(orders.values()) > 15
