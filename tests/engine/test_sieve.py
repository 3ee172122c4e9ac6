"""Skipping the kinds of combo that a condition refuses never changes the legal moves."""

import pytest

import playrules

GAME = """
name: Sets
players: 1
deck: standard
zones:
  hand: {per: player, seen_by: owner}
combos:
  single: {of_a_kind: 1}
  pair: {of_a_kind: 2}
  trio: {of_a_kind: 3}
define:
  points: {single: 1, pair: 2}
  is_pair(c): c.kind == pair
  is_long(c): count(c) > 1
  wraps(c): is_long(c)
phases:
  play:
    actions:
      lay:
        pick:
          laid: combos(player.hand)
        must:
          rule: CONDITION
win:
  done: {tie: true}
"""


@pytest.mark.parametrize(
    "condition",
    ["laid.kind == pair", "is_pair(laid)", "is_long(laid)", "wraps(laid)", "points[laid.kind] == 2"],
)
def test_conditions_leave_only_the_pair(game_from, condition):
    state = game_from(GAME.replace("CONDITION", condition)).start(given={"P1.hand": "2C 2D 9H"})
    assert list(map(str, state.legal_moves())) == ["lay 2C 2D"]
    with pytest.raises(playrules.IllegalMove, match="rule"):
        state.apply("lay 9H")


def test_a_fault_in_a_condition_shows_once_such_a_combo_is_held(game_from):
    game = game_from(GAME.replace("CONDITION", "points[laid.kind] == 2"))
    with pytest.raises(playrules.PlayError, match="no entry for trio"):
        game.start(given={"P1.hand": "2C 2D 2H"})
