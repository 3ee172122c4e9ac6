"""The bundled games, played by clicking."""

# ruff: noqa: F811

from pathlib import Path

import pytest

import playrules
from support.server import serve  # noqa: F401

from .clicking import READING, WAYS_TO_BEGIN, sit

GAMES = playrules.bundled_games()
UNLIKE_THE_CORE = ["euchre", "klondike", "liars_dice", "scopa"]

# For each move: click its parts, look for its button, and put the parts back.
UNREACHABLE = """([moves, parts, actions]) => moves.filter((move) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const offered = () => all("[data-move]").some((button) => button.dataset.text === move.text);
    if (all(`[data-start="${move.text.replace(/ \\d+$/, "")}"]`).length) return false;
    const open = (wanted) => all("[data-pick=open][data-token]").find((one) => wanted(one.dataset.token));
    const own = move.parts.map((index) => parts[index]);
    if (actions[move.text.split(" ")[0]].rolls && document.querySelector("[data-move=whole]")) {
        // Hold every die, and then let go of those that the move rolls.
        all(".dice [data-pick]:not(.kept)").forEach((die) => die.click());
        for (const {word} of own) document.querySelector(`.kept[data-piece="${word}"]`)?.click();
        const reached = offered();
        all(".kept").forEach((die) => die.click());
        if (reached) return false;
    }
    for (const {zone, places, word, pick, kind} of own) {
        if (offered()) break;
        const tokens = places.map((place) => `piece:${zone}:${place}`);
        tokens.push(`player:${word}`, `zone:${word}`, `box:${word}`, `zone:P1.${pick}.${word}`);
        const isChip = (token) => token.startsWith(`word:${pick}:`) && token.endsWith(`:${word}`);
        const stall = kind === "kind" && document.querySelector(`.stall [data-piece="${word}"]`);
        (open((token) => tokens.includes(token)) ?? open(isChip) ?? (stall || null))?.click();
    }
    const reached = offered();
    document.querySelector("[data-do=clear]")?.click();
    return !reached;
}).map((move) => move.text)"""


@pytest.fixture
def server(house):
    return house


@pytest.fixture
def still_page(new_page):
    return new_page(reduced_motion="reduce")


def usual_players(game):
    return len(playrules.load(game).seats)


def unreachable(person, most):
    moves = person.random.sample(person.moves, min(most, len(person.moves)))
    return person.page.evaluate(
        UNREACHABLE, [moves, person.state["parts"], person.state["display"]["actions"]]
    )


def assert_shows_the_view(person):
    sizes = person.page.evaluate(
        "[...document.querySelectorAll('[data-zone]')].map(({dataset}) => [dataset.zone, +dataset.size])"
    )
    zones = person.state["view"]["zones"]
    shown = {z["name"]: z["size"] for z in zones if z["size"] and z["kind"] not in person.game["hide"]}
    assert {name: size for name, size in sizes if size} == shown


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("war", 2, {"max_battles": 4}),
        ("blackjack", 1, {"rounds": 2}),
        pytest.param("yahtzee", 1, {}, marks=pytest.mark.slow),
        pytest.param("dou_dizhu", 3, {}, marks=pytest.mark.slow),
        pytest.param("go_fish", 2, {}, marks=pytest.mark.slow),
        pytest.param("sanguosha", 5, {}, marks=pytest.mark.slow),
    ],
)
def test_a_core_game_is_played_to_its_end(still_page, server, expect, game, players, options):
    person = sit(still_page, server, game, players, options=options)
    person.play()
    assert person.sent
    expect(still_page.locator("#result")).to_be_visible()
    assert_shows_the_view(person)


@pytest.mark.parametrize(("game", "players"), [("go_fish", 3), ("dou_dizhu", 3), ("sanguosha", 5)])
def test_a_long_core_game_is_played_on_a_phone(new_page, server, game, players):
    person = sit(new_page(phone=True, reduced_motion="reduce"), server, game, players)
    person.play(3)
    person.wait_for_turn()
    assert len(person.sent) == 3
    assert_shows_the_view(person)
    assert person.page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize(
    "game", [pytest.param(game, marks=[] if game in UNLIKE_THE_CORE else pytest.mark.slow) for game in GAMES]
)
def test_every_bundled_game_opens(still_page, server, game):
    person = sit(still_page, server, game, usual_players(game))
    assert still_page.locator(WAYS_TO_BEGIN).count() > 0
    assert_shows_the_view(person)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_legal_moves_can_be_reached_by_clicking(still_page, server, game):
    person = sit(still_page, server, game, usual_players(game), seed=2)
    for _ in range(15):
        assert_shows_the_view(person)
        assert not unreachable(person, most=15)
        person.play(1)
        if not person.wait_for_turn():
            break


def test_odd_picks_can_be_reached_too(still_page, serve, expect):
    person = sit(still_page, serve(Path(__file__).with_name("odd_picks.yaml")), "odd_picks", 3)
    assert not unreachable(person, most=100)

    person.click("[data-token='player:P3']")
    person.click("[data-token='player:P2']")
    expect(still_page.locator(READING)).to_have_text(["Duel Bot 3 Bot 2", "Duel Bot 2 Bot 3"])

    still_page.locator("[type=number]").fill("99")
    still_page.keyboard.press("Enter")
    expect(still_page.locator("[data-start] small")).to_have_text(["50", "50"])
    assert not person.sent
    person.make("wager 2 44")
    expect(still_page.locator("#trace")).to_contain_text("wager 2 44")
