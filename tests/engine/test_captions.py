"""A caption that is kept from an earlier move is the one that would be worked out afresh."""

import pytest

from support.playing import shortened, slow_unless, viewers, walk

GAME = """
name: Captioned
players: 2
deck: {ranks: [2, 3, 4], suits: standard}
dice: {cup: {count: 1}}
zones:
  hand: {per: player, seen_by: all}
  table: {seen_by: all}
deal: {hand: 2}
vars:
  wild_rank: {type: rank}
  chips: {start: 0, per: player}
combos:
  pair: {of_a_kind: 2, wild: card.rank == wild_rank}
define:
  twice(p): 2 * p.chips
phases:
  play:
    turns_from: P1
    repeat_until: play.number == 4
    actions:
      lay: {pick: {card: player.hand}, do: move card to table}
      turn_over: {do: move first(player.hand) to player.hand face down}
      throw: {do: roll cup}
      wager: {do: set player.chips += 1}
      go_wild: {do: set wild_rank = 2}
      wait: {}
win:
  done: {highest: player.score}
"""


@pytest.mark.parametrize(
    ("caption", "move", "before", "after"),
    [
        ("count(P1.hand)", "lay 2C", "2", "1"),
        ("count(c for c in P1.hand if c.face_up)", "turn_over", "2", "1"),
        ("first(cup).face", "throw", "1", "5"),
        ("twice(P1)", "wager", "0", "2"),
        ("count(combos(P1.hand))", "go_wild", "0", "1"),
        ("turn", "wait", "P1", "P2"),
    ],
)
def test_a_caption_follows_all_that_it_reads(game_from, caption, move, before, after):
    game = game_from(GAME + f'presentation: {{captions: {{game: "say {{{caption}}}"}}}}')
    state = game.start(1, given={"P1.hand": "2C 3D"}, rolls="5")
    assert state.display("P1")["captions"]["game"] == [before]
    state.apply(move)
    assert state.display("P1")["captions"]["game"] == [after]


@pytest.mark.parametrize("name", slow_unless(["texas_holdem"]))
def test_a_table_shown_at_every_move_is_as_one_shown_for_the_first_time(name):
    game = shortened(name)
    for seed in range(3):
        pairs = zip(walk(game.start(seed), seed, 60), walk(game.start(seed), seed, 60), strict=True)
        for watched, unwatched in pairs:
            for seat in viewers(game):
                assert watched.display(seat) == unwatched.clone().display(seat)
