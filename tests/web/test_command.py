"""The arguments of `playrules serve`."""

from pathlib import Path

import pytest

import playrules
from playrules_runner.cli import options, serving
from playrules_runner.web import limits, server
from playrules_runner.web.games import Settings


@pytest.fixture
def offered(monkeypatch):
    """The games that the command would serve."""
    served = []
    monkeypatch.setattr(server, "serve", lambda games, *_: served.append(games))

    def serve(*games, seed=None, **flags):
        serving.serve([str(game) for game in games], flags=options.GameFlags(**flags), seed=seed)
        return served.pop()

    return serve


def test_flags_are_the_named_games_defaults(offered):
    games = offered("Pig", players=3, settings=["target=30"], seed=7)
    game = games.load(games.start)
    assert (games.start, len(game.seats), game.options["target"].value, games.seed) == ("pig", 3, 30, 7)
    assert games.load("pig", Settings(options={"target": 40})).options["target"].value == 40


def test_a_folder_offers_its_games_as_they_now_stand(offered, rule_file, tmp_path):
    parent = rule_file("extends: go_fish\nname: Old\n", "parent.yaml")
    rule_file("extends: parent.yaml\n", "war.yaml")
    rule_file("", "parent/extra.yaml").write_text("pack_for: ../parent.yaml\n", encoding="utf-16")
    games = offered(tmp_path)
    assert [game["id"] for game in games.listing() if game["given"]] == ["parent", "war"]
    assert games.load("war").name == "Old"
    parent.write_text("extends: go_fish\nname: Newer\n")
    assert games.load("war").name == "Newer"


@pytest.mark.parametrize(
    ("games", "flags", "message"),
    [
        (["pigg"], {}, "Did you mean `pig`"),
        (["pig"], {"players": 99}, "99"),
        (["pig"], {"seed": -1}, "seed"),
        (["pig", "war"], {"players": 2}, "exactly one game"),
    ],
)
def test_wrong_usage_is_explained(offered, games, flags, message):
    with pytest.raises(playrules.RuleError, match=message):
        offered(*games, **flags)


def test_a_missing_extra_is_explained(offered, monkeypatch):
    monkeypatch.setattr(options, "find_spec", lambda name: name != "uvicorn")
    with pytest.raises(playrules.SetupError, match=r"pip install .*\[web\]"):
        offered()


def test_the_manual_states_each_limit():
    manual = (Path(__file__).parents[2] / "docs" / "serving.md").read_text(encoding="utf-8")
    table = manual.partition("## Limits")[2].partition("\n## ")[0]
    counts = [
        value for name, value in vars(limits).items() if name.isupper() and not isinstance(value, float)
    ]
    for count in counts:
        for number in count if isinstance(count, tuple) else [count]:
            assert f" {number:,} " in table
