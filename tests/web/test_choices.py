"""The offers that a page is sent say what the library's moves say."""

import json

import pytest

import playrules
from playrules_runner.web.tables.messages import choices, encoded

SAMPLE = ("hearts", "yahtzee", "president")


@pytest.mark.parametrize(
    "name",
    [
        name if name in SAMPLE else pytest.param(name, marks=pytest.mark.slow)
        for name in playrules.bundled_games()
    ],
)
def test_each_move_has_its_own_label_and_parts(name):
    game = playrules.load(name)
    state, bot = game.start(1), playrules.Bot(game, seed=1)
    while not state.over and len(state.played) < (12 if name in SAMPLE else 150):
        offers = state.offers()
        sent = json.loads(encoded(choices(offers)))
        for offer, told in zip(offers, sent["offers"], strict=True):
            for move, entry in zip(offer.moves, told["moves"], strict=True):
                assert (entry["text"], entry["label"], entry["note"]) == (str(move), move.label, move.note)
                assert entry["automatic"] == move.automatic
                parts = [sent["parts"][at] for at in entry["parts"]]
                assert [part["pick"] for part in parts] == [part["pick"] for part in move.parts]
                assert sorted(map(repr, parts)) == sorted(map(repr, move.parts))
        state.apply(bot.choose(state))
