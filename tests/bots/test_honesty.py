"""The search cannot tell apart two games that its seat cannot."""

from unittest import mock

import pytest

import playrules
from playrules.bots import search
from support.playing import positions
from support.secrecy import layout

GAMES = playrules.bundled_games()
COMPILED_BY_DEFAULT = ("go_fish", "liars_dice")
ENGINES = ["interpreter", "native"]


def thoughts(state, seat, engine, playouts):
    """The move and every total behind it, which show a leak long before the move does."""
    totals, best = [], search._best

    def watched(tree, *rest):
        def play(moves, worlds):
            totals.append((moves, tree.play(moves, worlds)))
            return totals[-1][1]

        return best(mock.Mock(play=play), *rest)

    with mock.patch.object(search, "_best", watched):
        move = playrules.Bot(state.game, f"search:{playouts}", seed=5, engine=engine).choose(state, seat)
    return str(move), totals


def check_honest(game, engine, count, playouts):
    """Returns how many of the positions had something hidden to change."""
    changed = 0
    for seed, state in enumerate(positions(game, 3, count)[:-1]):
        seat = state.to_move
        twin = state.sample(seat, seed)
        changed += layout(game._program, state._core) != layout(game._program, twin._core)
        assert thoughts(state, seat, engine, playouts) == thoughts(twin, seat, engine, playouts), "It cheats."
    return changed


@pytest.mark.parametrize(
    ("name", "engine"),
    [*((name, "interpreter") for name in GAMES), *((name, "native") for name in COMPILED_BY_DEFAULT)],
)
def test_hidden_things_change_nothing(name, engine):
    check_honest(playrules.load(name), engine, 2, 2 if engine == "interpreter" else 100)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("name", GAMES)
def test_hidden_things_change_nothing_in_many_positions(name, engine):
    count, playouts = (12, 4) if engine == "interpreter" else (60, 60)
    check_honest(playrules.load(name), engine, count, playouts)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_search_that_peeks_is_caught(engine, monkeypatch):
    game = playrules.load("go_fish")
    assert check_honest(game, engine, 2, 8) == 2
    honest = search.Search.choose

    def peeking(self, menu, history, seed):
        return honest(self, menu, history, seed + menu.core.zones[menu.program.stock][-1])

    monkeypatch.setattr(search.Search, "choose", peeking)
    with pytest.raises(AssertionError, match="It cheats"):
        check_honest(game, engine, 2, 8)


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


@pytest.mark.parametrize("engine", ENGINES)
def test_a_secret_choice_among_known_cards_stays_secret(game_from, engine):
    game = game_from(WHICH_HAND)
    states = [game.start(1, given={"P1.hand": "2C 3C", "P2.hand": "AS AH"}) for _ in range(2)]
    for state, card in zip(states, ("AS", "AH"), strict=True):
        state.apply(f"hide {card}")
    assert states[0].log("P1") == states[1].log("P1")
    one, other = (thoughts(state, "P1", engine, 40) for state in states)
    assert one == other
    assert one[0] in ("name spades", "name hearts")


@pytest.mark.parametrize("engine", ENGINES)
def test_a_choice_that_was_shown_is_remembered(game_from, engine):
    game = game_from(WHICH_HAND.replace('"run seek(P1, card)"', '[reveal card, "run seek(P1, card)"]'))
    for card, suit in (("AS", "spades"), ("AH", "hearts")):
        state = game.start(1, given={"P2.hand": "AS AH"})
        state.apply(f"hide {card}")
        assert thoughts(state, "P1", engine, 40)[0] == f"name {suit}"


@pytest.mark.parametrize("engine", ENGINES)
def test_an_unrevealed_simultaneous_choice_stays_secret(engine):
    game = playrules.load("goofspiel")
    states = [game.start(1), game.start(1)]
    for state, card in zip(states, ("A", "K"), strict=True):
        state.apply(f"bid {card}", "P1")
    assert thoughts(states[0], "P2", engine, 30) == thoughts(states[1], "P2", engine, 30)
