"""Events and a move's parts, from which a front end draws a game."""

import json
from collections import Counter

import pytest

import playrules


def positions(name, moves=40):
    game = playrules.load(name)
    state, bot = game.start(seed=3), playrules.Bot(game, seed=3)
    for _ in range(moves):
        if state.over:
            return
        yield state
        state.apply(bot.choose(state))


GAMES = ["go_fish", "dou_dizhu", "klondike", "yahtzee", "liars_dice", "sanguosha_basic"]


@pytest.mark.parametrize("name", GAMES)
def test_events_tell_the_log_and_account_for_every_zones_size(name):
    *_, state = positions(name)
    for seat in [*state.game.seats, None]:
        events, sizes = json.loads(json.dumps(state.events(seat))), Counter()
        assert [line for event in events for line in event["lines"]] == state.log(seat)
        assert state.events(seat, 7) == events[7:]
        for event in events:
            if event["kind"] == "gather":
                sizes = Counter(event["sizes"])
            for moved in event["pieces"] if event["kind"] in ("move", "deal", "refill") else ():
                sizes[moved["from"]["zone"]] -= 1
                sizes[moved["to"]["zone"]] += 1
        zones = state.view(seat).to_dict()["zones"]
        assert [sizes[zone["name"]] for zone in zones] == [zone["size"] for zone in zones]


def test_events_are_the_same_when_only_hidden_cards_differ():
    game = playrules.load("go_fish")
    one, other = (
        game.start(seed=1, given={"P1.hand": "7C 2D", "P2.hand": hand}) for hand in ("9C 4H", "KS 5H")
    )
    assert one.events("P1") == other.events("P1")
    assert one.events("P2") != other.events("P2")


@pytest.mark.parametrize("name", GAMES)
def test_parts_spell_the_move_and_point_at_its_pieces(name):
    for state in positions(name, 12):
        zones = {zone["name"]: zone["pieces"] for zone in state.view(state.to_move).to_dict()["zones"]}
        for move in state.legal_moves()[:30]:
            assert state.read_move(" ".join([move.action, *(part["word"] for part in move.parts)])) == move
            for part in move.parts:
                assert bool(part["places"]) == (part["kind"] in ("card", "die"))
                pieces = [zones[part["zone"]][place] for place in part["places"]]
                word = part["word"].partition("@")[0]
                assert all(not p or word in (p["text"], p.get("rank")) or p["text"] in word for p in pieces)


def test_look_alikes_are_all_offered_for_one_part():
    state = playrules.load("yahtzee").start(seed=1, rolls="2 5 2 6 2")
    parts = state.read_move("reroll 2 6").parts
    assert [(part["word"], part["zone"], part["places"]) for part in parts] == [
        ("2", "cup", [0, 2, 4]),
        ("6", "cup", [3]),
    ]


def test_a_view_carries_the_layout_hints():
    zones = playrules.load("klondike").start(seed=1).view("P1").to_dict()["zones"]
    hints = {zone["kind"]: (zone["layout"], zone["row"]) for zone in zones}
    assert hints["tableau"] == ("column", 2)
    assert hints["foundation"] == ("pile", None)
