"""What only shows well into a game: exposed hands, showdowns, many bets, grids, and a table that fills up."""

from itertools import pairwise

import pytest

from .clicking import LONG_PAUSES, READING, Person, sit

pytestmark = pytest.mark.slow


def join(page, house, game, seats, **more):
    link = house.table(game, seats, players=len(seats), **more)["P1"]
    person = Person(page, house, link, by_touch=page.viewport_size["width"] < 700)
    person.wait_for_turn()
    return person


def test_each_card_of_a_dummy_is_wide_enough_to_tap_on_a_phone(phone, house):
    person = sit(phone, house, "bridge", 4, seed=7)
    while not phone.locator(".far .exposed").count():
        person.make("pass") if phone.locator("[data-text=pass]").count() else person.move()
        assert person.wait_for_turn()
    lefts = [card.bounding_box()["x"] for card in phone.locator(".far .exposed .piece").all()]
    assert len(lefts) >= 12
    assert min(right - left for left, right in pairwise(lefts)) >= 24


def test_a_new_street_clears_what_was_said_and_a_showdown_lies_face_up(new_page, house, expect):
    page = new_page(reduced_motion="reduce")
    page.add_init_script(LONG_PAUSES)
    links = house.table("texas_holdem", ["human"] * 3, players=3, seed=1)
    person, others = Person(page, house, links["P1"]), [house.sit(links[seat]) for seat in ("P2", "P3")]

    def answer(client, text):
        client.until(lambda state: state["offers"])
        client.move(text)

    page.keyboard.press("Escape")  # The host is first shown the links.
    person.wait_for_turn()
    person.make("call")
    answer(others[0], "call")
    expect(page.locator("[data-seat=P2] .choice")).to_have_text("calls 1")
    answer(others[1], "check")
    expect(page.locator("#phase")).to_contain_text("Flop")
    expect(page.locator(".choice")).to_have_count(0)
    for _ in range(3):
        for client in others:
            answer(client, "check")
        person.wait_for_turn()
        person.make("check")
    expect(page.get_by_role("button", name="Continue")).to_be_visible()
    expect(page.locator("[data-zone='P2.hand'] [data-piece]")).to_have_count(2)


def test_bets_share_one_amount_and_each_button_says_what_it_stakes(phone, house, expect):
    person = join(phone, house, "baccarat", ["human"])
    phone.locator("[type=number]").fill("35")
    phone.get_by_role("button", name="Bet banco, for 35").tap()
    person.wait_for_turn()
    assert person.sent == ["bet banco 35"]
    person.make("done")
    person.wait_for_turn()
    expect(phone.locator("[type=number]")).to_have_value("35")


def test_a_number_named_for_a_row_of_piles_is_picked_by_its_pile(phone, house, expect):
    person = join(phone, house, "golf", ["human", "random"])
    person.click("[data-zone='P1.column.2'] .landing")
    expect(phone.locator(READING)).to_have_text(["Turn up upper 2", "Turn up lower 2"])


def test_ones_own_hand_stays_in_view_as_the_table_fills(phone, house):
    person = join(phone, house, "card_draft", ["human"] + ["random"] * 3, seed=7)
    person.play(5)
    person.wait_for_turn()
    assert phone.evaluate("felt.scrollHeight <= felt.clientHeight + 1")
    assert phone.locator(".far .listed .named").count() >= 12
