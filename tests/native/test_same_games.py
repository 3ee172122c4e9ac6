"""Both engines make the same moves, pass through the same states, and record the same results."""

import random
from pathlib import Path

import pytest

import playrules
from docs.test_examples import FILES, folder  # noqa: F401
from support.engines import check_same_games, compiled, needs_compiler, slow
from support.playing import MOST_DECISIONS, tables

pytestmark = needs_compiler

BUNDLED = [path.stem for path in sorted((Path(__file__).parents[2] / "rules").glob("*.yaml"))]
SAMPLE = ["blackjack", "dou_dizhu", "go_fish", "oh_hell", "sanguosha_basic"]
OWN = Path(__file__).parent / "games"
# These would make a game too long to interpret.
LENGTHS = {"rounds", "deals", "hands", "target", "game_ends_at", "max_battles"}


@pytest.mark.parametrize("name", SAMPLE)
def test_a_sample_of_the_bundled_games(name):
    assert check_same_games(playrules.load(name), games=1) == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_optimised(name):
    game = playrules.load(name)
    assert check_same_games(game, games=5, optimise=2) == 0
    ledger = compiled(game, optimise=2).play(("random",) * len(game.seats), 2, range(2_000), MOST_DECISIONS)
    assert ledger.handed_back == []


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_at_every_table_and_with_every_pack(name):
    for game in tables(name):
        assert check_same_games(game, games=1, seed=2) == 0


def another_value(option, luck):
    if option.values:
        return luck.choice(option.values)
    if isinstance(option.default, bool):
        return luck.random() < 0.7 if not option.default else luck.random() < 0.3
    low, high = option.range or (option.default, option.default)
    return luck.randint(low, option.default if option.name in LENGTHS else min(high, 2 * option.default + 2))


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_with_other_options(name):
    usual, luck = playrules.load(name), random.Random(name)
    if not usual.options:
        pytest.skip("it has no options")
    for _ in range(3):
        options = {option.name: another_value(option, luck) for option in usual.options.values()}
        try:
            game = playrules.load(name, players=luck.choice(usual.player_counts), options=options)
        except playrules.SetupError:
            continue  # The game's `must` refuses this set-up.
        assert check_same_games(game, games=2, seed=3) == 0, options


@pytest.mark.slow
@pytest.mark.parametrize("block", FILES, ids=str)
def test_a_file_from_the_docs(block, folder):  # noqa: F811
    assert check_same_games(playrules.load(folder / block.file_name), games=4) == 0


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["clues", "market", "patterns", "picks", "reactions", "secrets"])
def test_a_sample_of_what_no_bundled_game_does(name):
    assert check_same_games(playrules.load(OWN / f"{name}.yaml"), games=2) == 0


@pytest.mark.parametrize(
    ("name", "players", "packs_in_deck"),
    [
        *(slow(name, 2, packs) for name in ("patterns", "patterns_by_rank") for packs in (1, 2, 5)),
        *(slow("playground", players, packs) for players, packs in [(2, 1), (4, 3), (5, 2)]),
        *(
            slow(name, players, None)
            for name in ("clues", "market", "reactions", "secrets")
            for players in (2, 3, 4)
        ),
        slow("picks", 3, None),
    ],
)
def test_what_no_bundled_game_does_optimised(name, players, packs_in_deck):
    options = {"packs_in_deck": packs_in_deck} if packs_in_deck else {}
    game = playrules.load(OWN / f"{name}.yaml", players=players, options=options)
    assert check_same_games(game, games=20, optimise=2) == 0
