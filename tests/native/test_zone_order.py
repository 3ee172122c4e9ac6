"""The native engine may forget the order of a zone that no rule can read. These are ways to read it."""

import pytest
import yaml

import playrules
from playrules._facade import inner
from playrules.native.c_program.translation import translated
from support.engines import check_same_games, needs_compiler, slow

pytestmark = needs_compiler

# Each is given a zone Z of its own, which nothing else reads, and leaves what it found in `found`.
LISTS = [
    *("Z", "[first(Z)]", "[top(Z)]", "[Z[2]]", "first(Z, 2)", "top(Z, 2)", "reversed(Z)", "distinct(Z)"),
    *("sorted(Z)", "Z - highest(Z)", "[after(highest(Z), Z)]", "starting_at(lowest(Z), Z)"),
    "[all_cards[position(highest(Z), Z)]]",
    "c for c in Z if c.suit != hearts",
    "c for c in Z by c.suit",
    "c for c in Z by c",
    "[highest(c for c in Z by c.suit)]",
    "[lowest(c for c in Z by c.rank)]",
    "[first(c for c in Z if c.number > 1)]",
    "c for c in all_cards if c.rank == first(d.rank for d in Z)",
    "c for c in all_cards if Z == sorted(Z) or Z < first(all_cards, 1) + top(all_cards, 4)",
    "c for c in all_cards if c.suit in first(2 of (d.suit for d in Z))",
    "first(2 of Z)",
    "first(combos(Z)).cards",
    "c for m in combos(Z, twins) for c in m.body",
    "same(Z)",
    "bundle(Z).held",
    "(Z, 1)[1]",
]
STEPS = [
    *([f"set found = {text}"] for text in LISTS),
    ["each c in Z: set found = found + c"],
    ["each c in Z by c.suit: set found = found + c"],
    ["run keep(Z)"],
    ["move Z to table", "set found = table"],
    ["move Z to bottom of table", "set found = table"],
    ["move (c for c in Z if c.suit != hearts) to table", "set found = table"],
    ["move Z to relay", "move relay to table", "set found = table"],
    ["draw 2 from Z to table", "set found = sorted(table)"],
    ["deal 1 from Z to [table]", "set found = table"],
    ["shuffle Z", "set found = sorted(top(Z, 2))"],
    ["shuffle Z", "set found = sorted(Z)"],
    ["move Z to reserve", "draw 2 from refilled to table", "set found = table"],
    ["set found = sorted(c for c in Z if c.face_up)"],
]
# One of these could make the engine keep the order of every zone, so each has a file to itself.
INDIRECT = [
    ["set found = Z if count(stock) > 0 else table"],
    ["let copy = Z", "set found = copy"],
    ["set found = first(highest(Z).zone, 3)"],
    ["set found = c for z in [Z, table] for c in z"],
    ["set pointer = Z", "set found = pointer"],
    ["run pass_on", "set found = table"],
    ["run pass_on", "set found = sorted(table)"],
    ["move Z to watched"],
    ["ask P2"],
    ["turn Z face down", "ask P2"],
    ["move top(stock) to Z face down", "ask P2"],
    ["reveal highest(Z)", "ask P2"],
]
PICKS = {"one": {"pick": {"card": "Z"}, "do": "set found = [card]"}}
PICKS["two"] = {"pick": {"both": "2 of Z"}, "do": "set found = both"}
SIGHT = {"open": {"seen_by": "all"}, "top": {"face_up": "top"}, "closed": {"seen_by": "nobody"}}
HEAD = """
name: Order
players: 2
deck: {ranks: 1..4, suits: [clubs, hearts], copies: 1}
records:
  bundle: {held: list of card}
zones:
  table: {seen_by: all}
  relay: {seen_by: all}
  reserve: {seen_by: nobody}
  refilled: {seen_by: nobody, refill: reserve}
vars:
  found: {type: list of card}
  pointer: {type: zone}
define:
  same(cards): cards
combos:
  twins: {of_a_kind: 2}
routines:
  keep: {inputs: {cards: list of card}, do: set found = cards}
win:
  best: {highest: player.score}
"""


def reading_game(readings, sight, deck):
    rules = yaml.safe_load(HEAD)
    rules["deck"] |= deck
    rules["phases"] = {}
    if ["move Z to watched"] in readings:
        rules["zones"]["watched"] = SIGHT["open"]
        rules["triggers"] = {"watching": {"enters": "watched", "do": "set found = cards"}}
    if any("run pass_on" in steps for steps in readings):
        passing = ["let some = c for c in z0 if c.rank != 1", {"if not empty(some)": "move some to table"}]
        rules["routines"]["pass_on"] = {"do": passing}
    for number, steps in enumerate([*readings, ["set found = first(all_cards, count(Z))"]]):
        dealing = ["gather", "shuffle stock", "draw 5 to Z", "set found = []"]
        reading = [dict([step.split(": ")]) if step.startswith("each") else step for step in steps]
        asks = "ask P2" in steps
        phase = {"do": dealing + reading + ["ask P1"] * (not asks), "actions": PICKS if asks else {"go": {}}}
        rules["zones"][f"z{number}"] = dict(SIGHT[sight])
        rules["phases"][f"reading{number}"] = yaml.safe_load(yaml.safe_dump(phase).replace("Z", f"z{number}"))
    return yaml.safe_dump(rules, sort_keys=False)


DECKS = [{}, {"alike": "rank"}, {"copies": 2}, {"copies": 9}]


@pytest.mark.parametrize(
    ("sight", "deck"), [("open", {}), *(slow(sight, deck) for sight in SIGHT for deck in DECKS[1:])], ids=str
)
@pytest.mark.sweep
def test_each_way_of_reading_a_zone(rule_file, sight, deck):
    assert check_same_games(playrules.load(rule_file(reading_game(STEPS, sight, deck))), games=6) == 0


def test_an_unread_order_is_forgotten_beside_all_those(rule_file):
    """Or the test above would show nothing."""
    program = inner(playrules.load(rule_file(reading_game(STEPS, "open", {})))).program
    (counted,) = [index for index, zone in enumerate(program.zones) if zone.name == f"z{len(STEPS)}"]
    assert counted not in translated(program).ordered_zones


@pytest.mark.slow
@pytest.mark.parametrize(("sight", "deck"), [("open", {}), ("closed", {}), ("open", DECKS[1])], ids=str)
@pytest.mark.parametrize("steps", INDIRECT, ids=str)
def test_an_indirect_way_of_reading_a_zone(rule_file, steps, sight, deck):
    assert check_same_games(playrules.load(rule_file(reading_game([steps], sight, deck))), games=20) == 0
