"""Where names differ only by case or `_`, the exact spelling is the move that is played and saved."""

import pytest

import playrules

GAME = """
name: Alike
players: 1
names: {paint: [red, Red, dark_red], way: [on]}
deck: {zone: box, cards: {imp: , Imp: }}
zones: {box: {seen_by: all}, Box: {seen_by: all}}
phases:
  play:
    repeat_until: false
    actions:
      go: {pick: {how: way}}
      Go:
      go_on:
      Go_on:
      _:
      paint: {pick: {colour: paint}}
      dye: {pick: {colour: paint}, must: {not_bright: colour != Red}}
      take: {pick: {card: box}}
      open: {pick: {place: [box, Box]}}
      stop:
      Stop: {when: false}
win: {done: {tie: true}}
"""


def test_each_move_is_played_and_saved_as_it_is_spelt(game_from, tmp_path):
    state = game_from(GAME).start(seed=1)
    texts = [str(move) for move in state.legal_moves()]
    assert {"go on", "Go", "go_on", "Go_on", "_", "paint Red", "take Imp", "open Box"} < set(texts)
    for text in texts:
        state.apply(text)
    playrules.save(state, tmp_path / "save.json")
    for each in (state, playrules.restore(tmp_path / "save.json").state):
        assert [text for _, text in each.played] == texts


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Go on", "Go_on"),
        ("pai Red", "paint Red"),
        ("PAINT red", "paint red"),
        ("paint Dark Red", "paint dark_red"),
        ("Imp", "take Imp"),
        ("op Box", "open Box"),
    ],
)
def test_a_loosely_typed_move_keeps_its_exact_words(game_from, typed, meant):
    assert str(game_from(GAME).start(seed=1).read_move(typed)) == meant


@pytest.mark.parametrize(("typed", "said"), [("dye Red", "not bright"), ("Stop", "cannot `Stop`")])
def test_an_illegal_move_is_not_taken_for_its_legal_twin(game_from, typed, said):
    with pytest.raises(playrules.IllegalMove, match=said):
        game_from(GAME).start(seed=1).apply(typed)
