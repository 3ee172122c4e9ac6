"""Where the search runs."""

import pytest

import playrules
from playrules.bots.search import native_tree
from playrules.native.loading import toolchain


@pytest.fixture
def kuhn_without_a_compiler(monkeypatch):
    def refuse(*_, **__):
        raise toolchain.NoCompiler("The native engine needs a C compiler.")

    monkeypatch.setattr(native_tree, "Library", refuse)
    return playrules.load("kuhn_poker")


def test_with_no_compiler_auto_says_so_once_and_interprets(kuhn_without_a_compiler, caplog):
    game = kuhn_without_a_compiler
    for seed in range(3):
        bots = [playrules.Bot(game, "search:20", seed=seed, engine=each) for each in ("auto", "interpreter")]
        assert len({bot.choose(game.start(seed)) for bot in bots}) == 1
    assert caplog.text.count("needs a C compiler") == 1


def test_with_no_compiler_native_is_an_error(kuhn_without_a_compiler):
    game = kuhn_without_a_compiler
    with pytest.raises(playrules.SetupError, match="needs a C compiler"):
        playrules.Bot(game, "search", engine="native").choose(game.start(1))
