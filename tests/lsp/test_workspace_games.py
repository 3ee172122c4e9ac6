"""A Workspace loads, tests and lists a game whose text is not on disk."""

from pathlib import Path

import pytest

import playrules
from playrules import Workspace

VARIANT = "extends: pig\nname: Saved\ninclude: [part.yaml]\n"
PART = "part_of: game.yaml\noptions:\n  spare: {default: 1, range: 1..9}\n"
PACK = "pack_for: ../game.yaml\noptions:\n  extra: {default: false}\n"


@pytest.fixture
def paths(rule_file):
    texts = {"game.yaml": VARIANT, "part.yaml": PART, "game/more.yaml": PACK}
    return [str(rule_file(text, name).resolve()) for name, text in texts.items()]


def test_a_game_is_loaded_from_unsaved_text_and_the_rest_from_disk(paths):
    workspace = Workspace({paths[1]: PART.replace("default: 1", "default: 7")})
    game = workspace.load(paths[0], players=3, options={"target": 20}, packs="more")
    assert (game.name, len(game.seats), game.packs) == ("Saved", 3, {"more": True})
    assert (game.options["spare"].value, game.options["target"].value) == (7, 20)


def test_tests_see_unsaved_text_even_when_they_turn_on_a_pack(paths):
    tests = "tests:\n  on: {packs: [more], expect: extra}\n  wrong: {expect: spare == 2}\n"
    run = Workspace({paths[0]: VARIANT + tests, paths[2]: PACK.replace("false", "true")}).run_tests(paths[0])
    assert [(each.name, each.passed) for each in run.results] == [("on", True), ("wrong", False)]


def test_files_are_listed_even_if_one_is_faulty(paths):
    [pig] = Workspace({}).files("pig")
    expected = [paths[0], paths[1], pig, paths[2]]
    assert Workspace({}).files(paths[0]) == expected
    assert Workspace({paths[1]: "part_of: [oops"}).files(paths[0]) == expected
    assert set(Workspace({}).files(paths[2])) == set(expected)


def test_a_confined_workspace_reads_only_its_own_files_and_bundled_games(paths):
    game, part, pack = paths
    assert Workspace({game: VARIANT, part: PART}, confined=True).load(game).packs == {}
    alone = Workspace({game: VARIANT}, confined=True)
    assert [each.message for each in alone.diagnostics(game)] == ["`part.yaml` is not one of the open files."]
    assert alone.meanings(game, 3, 12) == []
    assert Workspace({game: VARIANT}).meanings(game, 3, 12)[0].file == part
    assert [Path(path).name for path in alone.files(game)] == ["game.yaml", "pig.yaml"]
    with pytest.raises(playrules.RuleError, match="not one of the open files"):
        Workspace({}, confined=True).load(game)
    with pytest.raises(playrules.SetupError, match="no pack"):
        Workspace({game: VARIANT, part: PART}, confined=True).load(game, packs=[pack])


@pytest.mark.parametrize("confined", [False, True])
def test_completions_are_confined_too(paths, confined):
    workspace = Workspace({paths[0]: VARIANT + "define:\n  x: spa\n"}, confined=confined)
    assert ("spare" in [each.name for each in workspace.completions(paths[0], 5, 9)]) is not confined
