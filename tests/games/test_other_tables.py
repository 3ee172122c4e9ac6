"""Trick and shedding games follow a variant that changes their players, deck or deal."""

import random

import pytest


def play_until(state, condition):
    luck = random.Random(1)
    while not state.over and not state.evaluate(condition):
        state.apply(luck.choice(state.legal_moves()))
    return state


def test_three_play_euchre_each_for_themselves(game_from):
    given = {"upcard": "9H", "P1.hand": "9C 10C", "P2.hand": "JH JD", "P3.hand": "9S 10S"}
    state = game_from("{extends: euchre, players: {min: 3, max: 4}}").start(1, given=given)
    state.apply("order_up")
    state.apply("discard 9H")
    assert play_until(state, "round.number == 2").scores == {"P1": 0, "P2": 2, "P3": 2}


@pytest.mark.parametrize(("won", "scores"), [(2, [0, 2]), (4, [1, 0]), (6, [2, 0])])
def test_euchre_with_seven_cards_needs_four_tricks(game_from, won, scores):
    game = game_from("{extends: euchre, deck: {ranks: 7 8 9 10 J Q K A}, phases: {round: {deal: {hand: 7}}}}")
    given = {"upcard": "9H", "P1.hand": "JH", "P2.hand": "9C", "P3.hand": "9S", "P4.hand": "9D"}
    given |= {"north_south.tricks_won": won, "east_west.tricks_won": 6 - won}
    state = game.start(1, given=given)
    for move in ("order_up", "together", "discard 9H"):
        state.apply(move)
    assert play_until(state, "round.number == 2").evaluate("[t.score for t in teams]") == scores


def test_oh_hell_deals_what_a_short_deck_allows(game_from):
    state = game_from("{extends: oh_hell, deck: {without: 2 3 4 5 6}}").start(1)
    assert state.evaluate("[count(P4.hand), last_deal]") == [7, 13]


def test_president_with_two_packs_has_sets_of_eight(game_from):
    state = game_from("{extends: president, deck: {copies: 2}}").start(1, given={"P1.hand": ["7"] * 8})
    assert len(state.legal_moves()) == 8


def test_four_play_dou_dizhu_with_every_card_and_no_money_lost(game_from):
    state = game_from("{extends: dou_dizhu, players: 4}").start(1)
    for move in ["pass"] * 4 + ["bid 1", "pass", "pass"]:
        state.apply(move)
    assert (state.to_move, state.evaluate("empty(stock)")) == ("P4", True)
    assert sum(play_until(state, "false").payoffs.values()) == 0


def test_scopa_deals_a_variants_hands_again_after_three_kings(game_from):
    game = game_from("{extends: scopa, players: 4, phases: {round: {deal: {hand: 9}}}}")
    state = game.start(1, given={"table": "KD KC KS 2B"})
    assert state.evaluate("[count(p.hand) for p in players]") == [9] * 4


def test_scopa_plays_out_a_deck_that_leaves_a_short_last_hand(game_from):
    state = game_from("{extends: scopa, players: 5, options: {deals: {default: 1}}}").start(1)
    assert play_until(state, "false").evaluate("sum(count(p.won) for p in players)") == 40


@pytest.mark.parametrize(
    ("players", "receivers"), [(3, "P2 P3 P1 P2"), (4, "P2 P4 P3 P1 P2"), (5, "P2 P5 P3 P4 P1 P2")]
)
def test_hearts_passes_to_everyone_in_turn_and_then_holds(game_from, players, receivers):
    no_play = "{extends: hearts, phases: {round: {phases: {tricks: {when: false}, counting: {ask: P1, %s}}}}}"
    state = game_from(no_play % "do: remove, actions: {go_on: }", players=players).start(1)
    found = []
    for _ in receivers.split():
        card = None
        while (move := state.legal_moves()[0]).action == "pass":
            card = str(move).split()[1] if state.to_move == "P1" else card
            state.apply(move)
        found.append(state.evaluate(f"holder({card})") if card else "P1")
        state.apply("go_on")
    assert found == receivers.split()


@pytest.mark.parametrize(
    "change", ["players: 6", "deck: {without: 2 3 4 5 6}", "players: 3, deck: {without: 2C}"]
)
def test_hearts_opens_with_the_lowest_club_dealt_and_counts_the_points_dealt(game_from, change):
    state = game_from(f"{{extends: hearts, {change}}}", options={"pass_cards": False, "deals": 1}).start(1)
    dealt = "for p in players for c in p.hand"
    club, points = state.evaluate(f"(lowest(c {dealt} if c.suit == clubs), sum(points(c) {dealt}))")
    assert [str(move) for move in state.legal_moves()] == [f"play {club}"]
    assert state.evaluate("points_in_play") == points
    assert sum(play_until(state, "false").scores.values()) == points


WHIST = """
extends: kits/tricks
name: Short whist
players: 2
deck: standard
define: {trumps: %s}
routines:
  collect_trick: {do: [set taker.score += 1, inherited]}
phases:
  round: {repeat_until: round.number == 1, deal: {hand: 1}}
win:
  most_tricks: {highest: player.score}
"""


@pytest.mark.parametrize(("trumps", "taker"), [("spades", "P2"), ("clubs", "P1"), ("none", "P1")])
def test_the_kit_of_tricks_needs_only_trumps_a_deal_and_a_score(game_from, trumps, taker):
    state = game_from(WHIST % trumps).start(1, given={"P1.hand": "2H", "P2.hand": "AS"})
    assert play_until(state, "false").winners == [taker]
