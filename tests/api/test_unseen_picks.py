"""A move's members tell nothing of how unseen cards compare with others in deck order."""

import pytest

TABLE = """
name: Table
players: 2
deck: {ranks: 2 3 4 5 6, suits: standard}
zones:
  row: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
phases:
  play:
    turns_from: P1
    repeat_until: play.number == 3
    actions:
      take: {pick: {cards: "PICK"}}
win:
  most: {highest: count(player.hand)}
"""


@pytest.mark.parametrize(
    "pick",
    [
        "2 of (row + player.hand)",
        "2 of (P2.hand + player.hand)",
        "[(some, 1) for some in 2 of (row + player.hand)]",
    ],
)
def test_two_deals_that_look_alike_give_the_same_picks_and_parts(game_from, pick):
    game, told = game_from(TABLE.replace("PICK", pick)), []
    for seed, row, theirs in ((1, "2C 6S", "2D"), (2, "6H 2H", "6D")):
        state = game.start(seed, given={"P1.hand": "4C 4S", "P2.hand": theirs, "row": row})
        told.append([(str(move), move.picks, move.parts) for move in state.legal_moves()])
    assert told[0] == told[1]
    assert any("None" in str(picks) for _, picks, _ in told[0])
