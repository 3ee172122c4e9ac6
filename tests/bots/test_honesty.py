"""The search cannot tell apart two games that its seat cannot."""

import pytest

import playrules
from playrules._facade import inner
from playrules.bots.search import halving
from support.playing import EVERY_GAME, positions, walk
from support.secrecy import layout
from support.thinking import thoughts

ENGINES = ["interpreter", "native"]


def early(game):
    """The last real choice in the first few moves."""
    states = [state.clone() for state in walk(game.start(3), 3, 6) if not state.over]
    return [state for state in states if len(inner(state).spellers[inner(state).core.waiting[0]].menu) > 1][
        -1:
    ]


def check_honest(states, engine, playouts):
    """Returns how many of the positions had something hidden to change."""
    changed = 0
    for seed, state in enumerate(states):
        seat = state.to_move
        twin = state.sample(seat, seed)
        changed += layout(inner(state).program, inner(state).core) != layout(
            inner(state).program, inner(twin).core
        )
        assert thoughts(state, seat, engine, playouts) == thoughts(twin, seat, engine, playouts), "It cheats."
    return changed


@pytest.mark.parametrize("name", EVERY_GAME)
def test_hidden_things_change_nothing(name):
    check_honest(early(playrules.load(name)), "interpreter", 2)


def test_hidden_things_change_nothing_natively():
    assert check_honest(early(playrules.load("go_fish")), "native", 100) == 1


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("name", EVERY_GAME)
def test_hidden_things_change_nothing_in_many_positions(name, engine):
    count, playouts = (8, 2) if engine == "interpreter" else (40, 40)
    check_honest(positions(playrules.load(name), 3, count)[:-1], engine, playouts)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_search_that_peeks_is_caught(engine, monkeypatch):
    states = [playrules.load("go_fish").start(1)]
    assert check_honest(states, engine, 8) == 1
    honest = halving.Search.choose

    def peeking(self, menu, history, seed):
        return honest(self, menu, history, seed + menu.core.zones[menu.program.stock][-1])

    monkeypatch.setattr(halving.Search, "choose", peeking)
    with pytest.raises(AssertionError, match="It cheats"):
        check_honest(states, engine, 8)


WHICH_HAND = """
name: Which Hand
players: 2
deck: standard
zones:
  hand: {per: player, seen_by: owner}
deal: {hand: 2}
phases:
  showing: {do: reveal P2.hand}
  hiding:
    ask: P2
    actions:
      hide: {pick: {card: player.hand}, do: "run seek(P1, card)"}
routines:
  seek:
    inputs: {who: player, hidden: card}
    ask: who
    actions:
      name:
        pick: {named: suits}
        do:
          - if named == hidden.suit: set player.score += 1
win:
  found: {highest: player.score}
"""


def test_a_secret_choice_among_known_cards_stays_secret(game_from):
    game = game_from(WHICH_HAND)
    states = [game.start(1, given={"P1.hand": "2C 3C", "P2.hand": "AS AH"}) for _ in range(2)]
    for state, card in zip(states, ("AS", "AH"), strict=True):
        state.apply(f"hide {card}")
    assert states[0].log("P1") == states[1].log("P1")
    one, other = (thoughts(state, "P1", "interpreter", 40) for state in states)
    assert one == other
    assert one[0] in ("name spades", "name hearts")


def test_a_choice_that_was_shown_is_remembered(game_from):
    game = game_from(WHICH_HAND.replace('"run seek(P1, card)"', '[reveal card, "run seek(P1, card)"]'))
    for card, suit in (("AS", "spades"), ("AH", "hearts")):
        state = game.start(1, given={"P2.hand": "AS AH"})
        state.apply(f"hide {card}")
        assert thoughts(state, "P1", "interpreter", 40)[0] == f"name {suit}"


def test_an_unrevealed_simultaneous_choice_stays_secret():
    game = playrules.load("goofspiel")
    states = [game.start(1), game.start(1)]
    for state, card in zip(states, ("A", "K"), strict=True):
        state.apply(f"bid {card}", "P1")
    assert thoughts(states[0], "P2", "interpreter", 8) == thoughts(states[1], "P2", "interpreter", 8)


@pytest.mark.parametrize("engine", ENGINES)
def test_reading_the_play_looks_at_no_hand(engine):
    """A sample shares its past with the real game, so this needs two games that differ from the start."""
    game, results = playrules.load("go_fish"), []
    for hand in ("JD 2D 3D 4D", "JS JH AC 8C"):
        state = game.start(1, given={"P1.hand": "7C KC", "P2.hand": hand}, stack="QH 5H 6H")
        for move in ("ask P2 7", "ask P1 J"):
            state.apply(move)
        results.append((state.log("P1"), thoughts(state, "P1", engine, 12)))
    assert results[0] == results[1]
