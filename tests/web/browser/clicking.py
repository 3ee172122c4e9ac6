"""A person at the table page, who knows no game and clicks what is highlighted."""

import json
import random

OPEN = "main [data-pick=open][tabindex='0']"
READING = "[data-move=reading]"
WAYS_TO_BEGIN = f"{OPEN}, [data-move=whole], [data-start]"

# A key cuts an animation short, so the wait presses one that does nothing else.
_SETTLED = """() => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "Shift", bubbles: true}));
    document.querySelector("[data-do=resume]")?.click();
    const {status} = document.body.dataset;
    return status !== "waiting" && status;
}"""

# Near the top left corner, which is all that shows of a card in a fan or a column.
_AIM = """([selectors, chance]) => {
    const targets = selectors.map((one) => document.querySelectorAll(one)).find((all) => all.length);
    if (!targets) return null;
    const target = targets[Math.floor(chance * targets.length)];
    if (target.hasAttribute("aria-disabled")) return {guarded: true};
    target.scrollIntoView({block: "center"});
    const box = target.getBoundingClientRect();
    const [x, y] = [box.x + 9, box.y + 9];
    const covered = !target.contains(document.elementFromPoint(x, y));
    return {x, y, covered, plays: !target.dataset.token, markup: target.cloneNode().outerHTML};
}"""

# A selector for what to press next, on the way to a move.
_NEXT_STEP = """([text, parts, rolls]) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const button = `[data-move][data-text="${text}"]`;
    const by = (one) => `main [data-token="${one.dataset.token}"]`;
    if (all(button).length) return button;
    const tokensOf = ({zone, places}) => places.map((place) => `piece:${zone}:${place}`);
    const dice = all(".dice [data-pick]");
    if (rolls && all(`[data-move=whole][data-text^="${text.split(" ")[0]} "], .kept`).length) {
        const lacking = (face) => parts.filter(({word}) => word === face).length
            - all(`.dice [data-piece="${face}"]:not(.kept)`).length;
        return by(dice.find((die) => lacking(die.dataset.piece) * (die.matches(".kept") ? 1 : -1) > 0));
    }
    const picked = all("[data-pick=picked]");
    for (const part of parts) {
        const {word, pick, kind} = part;
        const tokens = [...tokensOf(part), `player:${word}`, `zone:${word}`, `box:${word}`];
        tokens.push(`zone:${document.body.dataset.me}.${pick}.${word}`);
        const fits = ({dataset: {token, piece}}, stalls) => tokens.includes(token)
            || (token.startsWith(`word:${pick}:`) && token.endsWith(`:${word}`))
            || (kind === "kind" && piece === word && stalls.some((one) => one.dataset.token === token));
        const stalls = all(":is(.stall, .supply) [data-token]");
        const done = picked.findIndex((one) => fits(one, stalls));
        if (done >= 0) { picked.splice(done, 1); continue; }
        const open = all("[data-pick=open][data-token]").findLast((one) => fits(one, stalls));
        if (open) return `${by(open)}${open.matches(".landing") ? ".landing" : ""}`;
    }
    return `[data-token="action:${text.split(" ")[0]}"][aria-pressed=false]`;
}"""


# A pause then outlasts any test, however slow the machine.
LONG_PAUSES = """{
    const start = setTimeout;
    window.setTimeout = (act, time, ...rest) => start(act, time >= 5000 ? 1e8 : time, ...rest);
}"""


class Finger:
    """Touches that Playwright's `tap` cannot make."""

    def __init__(self, page):
        self.page, self._session = page, page.context.new_cdp_session(page)

    def _touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def press(self, selector):
        self._at = corner(self.page, selector)
        self._touch("touchStart", self._at)

    def slide(self, selector):
        (x, y), (to_x, to_y) = self._at, middle(self.page, selector)
        for share in (0.25, 0.5, 0.75, 1):
            self._touch("touchMove", (x + (to_x - x) * share, y + (to_y - y) * share))

    def lift(self):
        self._touch("touchEnd")

    def drag(self, source, target):
        self.press(source)
        self.slide(target)
        self.lift()


def corner(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + 9, box["y"] + 9


def middle(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Person:
    """`state` is the last that the page received, and `sent` the texts of the moves that it sent."""

    def __init__(self, page, server, link, seed=1, by_touch=False):
        self.page, self.random = page, random.Random(seed)
        self._press = page.touchscreen.tap if by_touch else page.mouse.click
        self.state, self.sent, self.refusals = None, [], []
        page.on("websocket", self._listen)
        page.goto(server.url + link)
        page.wait_for_selector("body[data-status]")

    def _listen(self, socket):
        socket.on("framereceived", lambda text: self._note(json.loads(text)))
        socket.on("framesent", lambda text: self._note(json.loads(text)))

    def _note(self, message):
        if message["type"] == "hello":
            self.game = message["game"]
        elif message["type"] == "state":
            self.state = message
        elif message["type"] == "move":
            self.sent.append(message["text"])
        elif message["type"] == "refused":
            self.refusals.append(message["message"])

    @property
    def moves(self):
        return [move for offer in self.state["offers"] for move in offer["moves"]]

    @property
    def _roll(self):
        """Dice that are held have no button of their own."""
        rolls = [name for name, action in self.state["display"]["actions"].items() if action["rolls"]]
        return ", ".join(f"[data-move][data-text^='{name} ']" for name in rolls) or READING

    def wait_for_turn(self):
        """False once the game is over."""
        status = self.page.wait_for_function(_SETTLED, polling=15).json_value()
        assert status != "fault", self.state["fault"]
        return status == "asked"

    def click(self, *selectors):
        """On any match of the first selector that has one. True if that plays a move."""
        chance = self.random.random()
        while (aim := self.page.evaluate(_AIM, [selectors, chance])) and aim.get("guarded"):
            self.page.wait_for_timeout(30)
        assert aim, f"Nothing matches {selectors}"
        assert not aim["covered"], f"Something covers {aim['markup']}"
        self._press(aim["x"], aim["y"])
        return aim["plays"]

    def move(self):
        played = self.click(f":is({WAYS_TO_BEGIN}):not([data-confirm])", WAYS_TO_BEGIN)
        while not played:
            played = self.click(READING, self._roll, OPEN, "[data-token^='box:'][data-pick]")
        self._confirm()

    def make(self, text):
        """This very move: its parts in turn, until its button shows."""
        before, (start, _, amount) = len(self.sent), text.rpartition(" ")
        if self.page.locator(stake := f'[data-start="{start}"]').count():
            self.page.locator("[type=number]").fill(amount)
            self.click(stake)
        else:
            move = next(move for move in self.moves if move["text"] == text)
            parts = [self.state["parts"][index] for index in move["parts"]]
            rolls = self.state["display"]["actions"][text.split()[0]]["rolls"]
            for _ in range(len(parts) + 8):
                if self.click(self.page.evaluate(_NEXT_STEP, [text, parts, rolls])):
                    break
        self._confirm()
        assert self.sent[before:] == [text]

    def _confirm(self):
        """This does nothing unless the move asks to be confirmed."""
        self.page.evaluate("document.querySelector('dialog[open] [data-do=confirmed]')?.click()")

    def play(self, moves=10_000):
        for _ in range(moves):
            if not self.wait_for_turn():
                break
            self.move()
        assert not self.refusals


def sit(page, server, game, players, seed=1, **more):
    """In the first seat of a new table, against random bots."""
    seats = ["human"] + ["random"] * (players - 1)
    links = server.table(game, seats, players=players, seed=seed, **more)
    person = Person(page, server, links["P1"], seed)
    person.links = links
    person.wait_for_turn()
    return person
