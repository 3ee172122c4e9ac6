"""The search's C gets through positions of every game. tests/bots judges how well it plays."""

from functools import partial

import pytest

import playrules
from playrules.bots.search import native_tree
from playrules.native.loading.library import Library
from support.engines import SANITIZED, needs_compiler, slow

pytestmark = needs_compiler


@pytest.mark.parametrize("name", [n if n == "oh_hell" else slow(n) for n in playrules.bundled_games()])
def test_it_finds_a_legal_move(name, monkeypatch):
    monkeypatch.setattr(native_tree, "Library", partial(Library, sanitize=SANITIZED, optimise=0))
    game = playrules.load(name)
    state, bot = game.start(seed=4), playrules.Bot(game, "search:60", seed=4, engine="native")
    for _ in range(12):
        if not state.over:
            move = bot.choose(state)
            assert move in state.legal_moves()
            state.apply(move)
