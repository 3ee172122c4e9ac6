"""Choosing a game, setting it up and starting it."""

import re

import pytest

from support.server import running

HOUSE = """
extends: pig
name: "<b>House</b> Pig"
about: <img src=x onerror=alert(1)> Ours.
"""
PACK = "pack_for: ../house.yaml\noptions:\n  bonus: {default: 1, range: 1..9, about: From the pack}\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lobby")
    (folder / "house").mkdir()
    (folder / "house.yaml").write_text(HOUSE)
    (folder / "house" / "extras.yaml").write_text(PACK)
    with running(folder / "data", folder / "house.yaml") as started:
        yield started


def test_a_game_is_found_and_started_by_keyboard_and_then_remembered(server, page, expect):
    page.goto(server.url)
    names = page.get_by_role("heading", level=3)
    expect(names.first).to_have_text("<b>House</b> Pig")
    expect(page.locator("main img")).to_have_count(0)
    page.get_by_label("Search games").fill("zzz")
    expect(page.get_by_role("status")).to_have_text("No game matches that.")
    page.get_by_label("Search games").fill("LIARS dice")
    expect(names).to_have_text(["Liar's Dice"])
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("/t/"))
    expect(page.locator("body")).to_have_attribute("data-status", "asked")
    table = page.url

    page.goto(server.url)
    visit = page.get_by_role("region", name="Your tables").get_by_role("link")
    expect(visit).to_contain_text("Liar's Dice")
    assert server.url + visit.get_attribute("href") == table
    page.get_by_role("button", name="Forget").click()
    expect(visit).to_have_count(0)


def test_the_table_is_as_it_was_set_up_on_a_phone(server, new_page, expect):
    page = new_page(phone=True)
    page.goto(server.url)
    page.get_by_role("button", name="Set up <b>House").click()
    form = page.get_by_role("dialog")
    form.get_by_label("Players").select_option("4")
    form.get_by_label("P3").select_option("Me")
    form.get_by_label("P2").select_option("A friend")
    form.get_by_label("P4").select_option("Bot: random")
    form.get_by_label("Extras").check()
    form.get_by_label("Bonus").fill("7")
    form.get_by_label("Two dice").check()
    form.get_by_label("Target").fill("999")
    form.get_by_role("button", name="Start").click()
    expect(form.locator("input:invalid")).to_be_focused()
    form.get_by_label("Target").fill("30")
    form.get_by_role("button", name="Start").click()

    link = page.get_by_role("textbox", name="Link for P2").input_value()
    friend = server.sit(link.removeprefix(server.url))
    options = {each["name"]: each["value"] for each in friend.hello["game"]["options"]}
    assert (friend.hello["seat"], options) == ("P2", {"target": 30, "two_dice": True, "bonus": 7})
    assert [seat["bot"] for seat in friend.state["seats"].values()] == ["hold_at_20", None, None, "random"]
    mine = page.get_by_role("link", name="Take my seat").get_attribute("href")
    assert server.sit(mine).hello["seat"] == "P3"
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
