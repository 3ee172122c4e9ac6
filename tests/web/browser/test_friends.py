"""Two people, in two browsers that share nothing."""

from support.server import GUEST, server  # noqa: F401

from .clicking import Person


def test_a_game_is_set_up_in_the_lobby_and_played_between_two_browsers(server, new_page, expect):  # noqa: F811
    host, guest = (
        new_page(permissions=["clipboard-read", "clipboard-write"]),
        new_page(phone=True, extra_http_headers=GUEST),
    )
    host.goto(server.url)
    host.get_by_role("button", name="Set up Goofspiel").click()
    host.get_by_label("P2").select_option("A friend")
    host.get_by_label("Suit length").fill("3")
    host.get_by_role("button", name="Start").click()
    link = host.get_by_role("textbox", name="Link for P2").input_value()
    host.get_by_role("button", name="Copy the link for P2").click()
    host.get_by_text("Copied", exact=True).wait_for()
    assert host.evaluate("navigator.clipboard.readText()") == link

    friend = Person(guest, server, link.removeprefix(server.url), seed=2)
    people = [
        Person(host, server, host.get_by_role("link", name="Take my seat").get_attribute("href")),
        friend,
    ]
    # Bids are simultaneous, so each is asked in every round.
    while all([person.wait_for_turn() for person in people]):  # noqa: C419
        for person in people:
            person.move()

    views = [person.state["view"] for person in people]
    assert [view["seat"] for view in views] == ["P1", "P2"]
    assert views[0]["result"] and views[0]["result"] == views[1]["result"]
    assert all(len(person.sent) >= 2 and not person.refusals for person in people)

    guest.goto(server.url)
    expect(guest.get_by_role("region", name="Your tables")).to_contain_text("Goofspiel P2")
