"""Every bundled game, played to its end with the mouse and with a finger. The moves are the game's own bot's.

To look at the tables, set SCREENSHOTS to a folder.
"""

import os
from pathlib import Path

import pytest

import playrules

from .clicking import Person
from .test_games import assert_shows_the_view

SEED = 7
MOST_LOOKS = 3000
# A match of these takes an hour by hand, and each deal is like the last.
SHORT_MATCHES = {name: {"deals": 4} for name in ("bridge", "omaha", "rummy", "skat", "texas_holdem")}
SHORT_MATCHES["war"] = {"max_battles": 60}

_AT_REST = """() => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "Shift", bubbles: true}));
    const {status} = document.body.dataset;
    return document.querySelector("[data-do=resume]") ? "paused" : status !== "waiting" && status;
}"""


class Camera:
    """Takes the first two pauses, the end, and decisions ever further apart."""

    def __init__(self, page, name):
        self.page, self.name, self.folder = page, name, os.environ.get("SCREENSHOTS")
        self.counts = {"asked": 0, "paused": 0, "over": 0}

    def consider(self, status):
        self.counts[status] += 1
        count = self.counts[status]
        if self.folder and count in {"asked": (1, 3, 6, 12, 24, 48, 96, 192, 384)}.get(status, (1, 2)):
            self.page.screenshot(path=Path(self.folder) / f"{self.name}-{status}-{count:03}.png")


@pytest.mark.slow
@pytest.mark.parametrize("size", ["desktop", "phone"])
@pytest.mark.parametrize("name", playrules.bundled_games())
def test_a_game_is_played_to_its_end(new_page, house, expect, name, size):
    options = SHORT_MATCHES.get(name, {})
    game = playrules.load(name, options=options)
    kind = next(iter(game.bots), "random")
    seats = ["human"] + [kind] * (len(game.seats) - 1)
    link = house.table(name, seats, players=len(seats), seed=SEED, options=options)["P1"]
    page = new_page(phone=size == "phone", reduced_motion="reduce")
    person, camera = Person(page, house, link, by_touch=size == "phone"), Camera(page, f"{name}-{size}")
    state, bot, done = game.start(SEED), playrules.Bot(game, kind, seed=SEED), 0
    for _ in range(MOST_LOOKS):
        status = page.wait_for_function(_AT_REST, polling=15).json_value()
        if status == "paused":
            camera.consider(status)
            page.evaluate("document.querySelector('[data-do=resume]')?.click()")
            continue
        if (person.state["view"]["decision"] or {}).get("race"):
            page.wait_for_timeout(150)  # The bots go first, or the move might come too late.
        if moves := house.stored_moves(link)[done:]:
            for seat, text in moves:
                state.apply(text, seat)
            done += len(moves)
        if status == "over":
            break
        if "P1" in state.waiting and not (moves and state.racing):
            camera.consider(status)
            assert_shows_the_view(person)
            assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
            person.make(str(bot.choose(state, "P1")))
    camera.consider("over")
    assert state.over and not person.refusals
    expect(page.locator("#result")).to_be_visible()
    assert page.locator(".badge:text('winner')").count() == len(state.winners)
