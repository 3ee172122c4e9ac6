"""The table of games and the cookbook agree with the bundled rule files."""

import re
from pathlib import Path

import pytest

import playrules

ROOT = Path(__file__).parents[2]
COOKBOOK = (ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8")
EXCERPTS = re.findall(r"(?ms)^```yaml\n# from (\S+)\n(.*?)^```$", COOKBOOK)


def test_the_table_has_each_game_with_its_player_counts():
    page = (ROOT / "docs" / "games.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| \[(\w+)\]\(\.\./rules/\1\.yaml\) \| (\d+)(?:\N{EN DASH}(\d+))? \|", page)
    listed = [(name, range(int(least), int(most or least) + 1)) for name, least, most in rows]
    assert listed == [(name, game.player_counts) for name, game in sorted(playrules.catalogue().items())]


def folded(text):
    return "".join(f" {word}" for word in text.split())


@pytest.mark.parametrize(("path", "excerpt"), EXCERPTS, ids=[path for path, _ in EXCERPTS])
def test_an_excerpt_stands_in_the_file_that_it_names(path, excerpt):
    rest = folded((ROOT / path).read_text(encoding="utf-8")) + " "
    for piece in excerpt.split("# ..."):
        _, found, rest = rest.partition(folded(piece) + " ")
        assert found, f"{path} no longer has, in this order:\n{piece}"
        rest = " " + rest


def test_each_recipe_is_an_excerpt_or_a_whole_game():
    whole_games = re.findall(r"(?m)^```yaml\n# \w+\.yaml$", COOKBOOK)
    assert len(EXCERPTS) + len(whole_games) == COOKBOOK.count("```yaml")
