"""What decides the next move is on the table, in players' words."""

import re

import pytest

import playrules

from .clicking import LONG_PAUSES, OPEN, READING, Person, sit


def stand_twice(person):
    for _ in range(2):
        person.wait_for_turn()
        person.click("[data-text=stand]")


def test_a_files_wording_is_on_the_table_and_a_result_waits_to_be_read(phone, house, expect):
    phone.add_init_script(LONG_PAUSES)
    person = sit(phone, house, "wager", 1)
    phone.locator("[type=number]").fill("50")
    phone.get_by_role("button", name="Stake 50").tap()
    person.wait_for_turn()
    expect(phone.locator("#phase")).to_contain_text("Your two hands")
    expect(phone.locator("#centre .said")).to_have_text("Pot 50")
    expect(phone.locator("#prompt")).to_contain_text("You have 2 cards")
    expect(phone.locator("[data-zone='P1.hand.1'] .caption")).to_have_text("Worth 20")
    expect(phone.locator("[data-var=chips]")).to_have_text("counters 1000")
    expect(phone.locator("[data-zone=burnt], [data-var=tally]")).to_have_count(0)
    expect(phone.locator(".zone[aria-current]")).to_have_attribute("data-zone", "P1.hand.1")
    person.click("[data-text=stand]")
    expect(phone.locator(".zone[aria-current]")).to_have_attribute("data-zone", "P1.hand.2")
    person.click("[data-text=stand]")

    # The server has gone on to the next round, but the page shows the end of this one.
    result = "The house has three cards. The first hand is lost. The second hand is lost. You pay 50."
    expect(phone.get_by_role("button", name="Continue")).to_be_visible()
    expect(phone.get_by_role("group", name="house, 3 cards")).to_be_visible()
    expect(phone.locator("[data-var=chips] b")).to_have_text("950")
    expect(phone.locator("[data-var=score]")).to_have_count(0)
    expect(phone.locator("#news")).to_contain_text(result)
    phone.locator("#news").tap()
    expect(phone.locator("[type=number]")).to_have_value("50")
    expect(phone.locator("#news")).to_contain_text(result)
    expect(phone.get_by_role("log")).to_contain_text("You pay 50.")

    for _ in range(2):
        person.wait_for_turn()
        person.click("[data-range] button")
        stand_twice(person)
    assert not person.wait_for_turn()
    expect(phone.locator("#result")).to_have_text("Game over.")
    expect(phone.locator("#standings")).to_have_text("You \N{MINUS SIGN}150")
    assert not re.search(r"P1|Nobody", phone.locator("main").inner_text())


@pytest.mark.slow
def test_a_pause_ends_by_itself(page, house, expect):
    person = sit(page, house, "wager", 1)
    person.click("[data-range] button")
    stand_twice(person)
    expect(page.locator("[data-range]")).to_be_visible(timeout=60_000)
    expect(page.locator("#news")).to_contain_text("You pay 10.")


def test_passing_and_tricks_show_who_is_awaited_and_who_played_what(page, house, expect):
    links = house.table("tricks", ["human"] * 3, seed=1, names=["Ann", "Bo", "Cy"])
    bo, cy = house.sit(links["P2"]), house.sit(links["P3"])
    ann = Person(page, house, links["P1"])
    gift = cy.moves[0].split()[1]
    cy.move(cy.moves[0])
    expect(page.get_by_role("region", name="Cy").get_by_label("has chosen")).to_be_visible()
    ann.click(OPEN)
    ann.click(READING)
    for _ in range(2):
        expect(page.locator("#prompt")).to_have_text("Waiting for Bo…")
        expect(page.locator(".piece.chosen")).to_have_attribute("data-piece", ann.sent[0].split()[1])
        page.reload()
    expect(page.locator(".piece.chosen")).to_have_count(1)
    bo.send("move", version=bo.state["version"], text=bo.moves[0])
    expect(page.locator(".piece.received")).to_have_attribute("data-piece", gift)
    expect(page.locator(".piece.chosen")).to_have_count(0)

    played = []
    for other in (bo, cy):
        other.until(lambda state: state["offers"] and state["offers"][0]["action"] == "play")
        played.append(other.moves[0].split()[1])
        other.move(other.moves[0])
    for _ in range(2):
        ann.wait_for_turn()
        expect(page.locator("[data-zone=trick] .by")).to_have_text(["Bo", "Cy"])
        expect(page.locator("[data-seat=P2] .choice")).to_contain_text("plays")
        page.reload()
    ann.play(1)
    played.append(ann.sent[-1].split()[1])
    expect(page.get_by_role("button", name="See last trick")).to_be_visible()
    expect(page.locator(".choice, .piece.received")).to_have_count(0)

    page.reload()
    page.get_by_role("button", name="See last trick").click()
    trick = page.get_by_role("dialog", name="Last trick")
    expect(trick.locator("bdi")).to_have_text(["Bo", "Cy", "You"])
    assert [card.get_attribute("data-piece") for card in trick.locator(".piece").all()] == played
    page.keyboard.press("Escape")

    expect(page.locator("#log")).to_contain_text("You play")
    assert not re.search(r"\bP\d", page.locator("body").inner_text())
    page.get_by_role("button", name="Trace").click()
    expect(page.locator("#log")).to_be_hidden()
    expect(page.get_by_role("list", name="Trace")).to_contain_text(f"P1: {ann.sent[-1]}")


def test_the_ending_shows_what_each_won_or_lost(phone, house, expect):
    sit(phone, house, "tricks", 3).play()
    expect(phone.locator("#result")).to_have_text("Bot 2 wins!")
    lost = "\N{MINUS SIGN}2"
    expect(phone.locator("#standings li")).to_have_text([f"You {lost}", "Bot 2 +4", f"Bot 3 {lost}"])


def test_a_score_card_adds_up(page, house, expect):
    person = sit(page, house, "boxes", 1)
    expect(page.get_by_role("table", name="upper").locator("td")).to_have_text(
        ["40", "32", "72", "35", "107"]
    )
    expect(page.locator("[data-sum=grand] td")).to_have_text("200")
    expect(page.locator("[data-sum=other]")).to_have_count(0)
    person.play()
    expect(page.get_by_role("table", name="Grand total").locator("td")).to_have_text(["1", "201"])
    expect(page.locator("#result")).to_have_text("You win!")


def test_all_that_an_opponent_took_is_told_on_the_table(phone, house, expect):
    links = house.table("go_fish", ["human"] * 2, players=2, seed=1, names=["Ann", "Bo"])
    ann, bo = house.sit(links["P1"]), house.sit(links["P2"])
    ann.until(lambda state: state["seats"]["P2"]["connected"])
    while ann.state["waiting"] == ["P1"]:
        ann.move(ann.moves[0])
    bo.wait_for_turn()
    Person(phone, house, links["P1"])
    ranks = {card["rank"] for zone in ann.state["view"]["zones"] for card in zone["pieces"] if card}
    bo.move(next(move for move in bo.moves if move.split()[-1] in ranks))
    told = ann.until(lambda state: any(beat["mover"] == "P2" for beat in state["beats"]))["beats"]
    expect(phone.locator("[data-seat=P2] .choice")).to_contain_text("you")
    expect(phone.locator("#news p:last-child > span")).to_have_count(len(told))


@pytest.mark.slow
def test_forced_passes_stay_out_of_the_story(page, house, expect):
    person = sit(page, house, "sanguosha", 5)
    person.play(4)
    person.wait_for_turn()
    game = playrules.load("sanguosha", players=5).start(1)
    for seat, text in house.stored_moves(person.links["P1"]):
        game.apply(text, seat)
    assert any(text == "pass" for _, text in game.played)
    expect(page.locator("#log li")).to_have_count(len(game.story("P1")))
    expect(page.locator("#log")).not_to_contain_text(re.compile(r"\bpass(es)?\."))


def test_a_screen_reader_gets_a_move_in_one_paragraph_with_cards_named_in_full(page, house, expect):
    person = sit(page, house, "blackjack", 1, seed=7)
    person.make("bet 10")
    said = "You bet 10. You are dealt 5 of diamonds, king of clubs, for 15. The dealer shows 9 of clubs."
    expect(page.locator("#spoken p", has_text=said)).to_have_count(1)


def test_cards_that_have_gone_out_of_sight_are_named_as_players_would(page, house, expect):
    person = sit(page, house, "shown", 2)
    expect(page.locator("[data-known='P2.hand']")).to_contain_text("holds Long Blade 7")
    person.click("[data-text=wait]")
    expect(page.locator("[data-zone=judge] .caption")).to_have_text("judge, last time")
