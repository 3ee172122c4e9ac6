"""What is offered and taken, in games where that can be counted on paper."""

import csv
import json
import re

import pytest

import playrules
from playrules.native.loading import toolchain
from support.simulated import figures
from support.stalls import PICKS, STALL

needs_compiler = pytest.mark.skipif(toolchain.find_compiler() is None, reason="There is no C compiler.")
ENGINES = ["interpreter", pytest.param("native", marks=needs_compiler)]


def means(game, games, **settings):
    """By row, in the table's order."""
    table = playrules.simulate(game, games, cards=True, **settings)["cards"]
    return {
        " ".join(row.pop(key) for key in ("action", "kind") if key in row): {
            key: figure["mean"] for key, figure in row.items()
        }
        for row in table["kinds"] + table["actions"]
    }


@pytest.mark.parametrize("engine", ENGINES)
def test_random_play_at_the_stall(game_from, engine):
    """One seat alone takes a given card in 2 games of 9. P2 is first asked halfway, so counts a quarter."""
    rows = means(game_from(STALL), 1500, engine=engine)
    assert list(rows) == ["take gold", "take silver", "take tin", "take"]
    keys = ("win_rate", "decliner_win_rate", "top_taker_win_rate", "payoff", "score", "stands_out")
    expected = {
        "take gold": (1, 1 / 2, 1, 2 / 3, 3, 2 / 9 * 1.25),
        "take silver": (2 / 3, 2 / 3, 1 / 2, 0, 2, 0),
        "take tin": (1 / 3, 5 / 6, 0, -2 / 3, 1, -2 / 9 * 1.25),
    }
    common = {"offered": 2, "taken": 2 / 3, "take_rate": 1 / 3, "random_take_rate": 1 / 3}
    for name, values in expected.items():
        assert rows[name] == pytest.approx(common | dict(zip(keys, values, strict=True)), abs=0.06)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_card_that_everyone_takes_is_first_though_nobody_gains_by_it(game_from, engine):
    rows = means(game_from(STALL, options={"tin.worth": 9}), 5, seats="greedy", engine=engine)
    assert next(iter(rows)) == "take tin"
    tin = rows["take tin"]
    assert (tin["take_rate"], tin["payoff"], tin["top_taker_win_rate"]) == (1, 0, None)
    assert tin["stands_out"] == pytest.approx((1 - 1 / 3) * (1 + 1 / 4) / 2, abs=1e-5)
    assert (rows["take gold"]["take_rate"], rows["take gold"]["win_rate"]) == (0, None)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_stronger_bot_s_wins_do_not_lift_its_cards(game_from, engine):
    rows = means(game_from(STALL), 5, seats=["greedy", "meek"], rotate=True, engine=engine)
    assert [rows[name]["top_taker_win_rate"] for name in ("take gold", "take tin")] == [1, 0]
    assert rows["take gold"]["taken"] == 1
    for name in ("take gold", "take tin"):
        assert rows[name]["stands_out"] == pytest.approx((1 / 2 - 1 / 3) * (1 + 1 / 4) / 2, abs=1e-5)


@pytest.mark.parametrize("engine", ENGINES)
def test_kinds_cards_lists_and_combos_count_and_unseen_cards_and_forced_moves_do_not(game_from, engine):
    """The 30 moves are 4 names, 4 pairs to show, 1 meld, 1 card in the box and 20 bids."""
    rows = means(game_from(PICKS), 600, engine=engine)
    moves = {"name": 4, "show": 4, "meld": 1, "grope": 1, "bid": 20, "meld ant": 1, "bid bee": 20}
    moves |= {f"name {kind}": 1 for kind in ("ant", "bee", "cat", "dog")}
    moves |= {"show ant": 3, "show bee": 2, "show cat": 2}
    assert {name: round(30 * row["random_take_rate"], 3) for name, row in rows.items()} == moves
    assert {name: 30 * row["taken"] for name, row in rows.items()} == pytest.approx(moves, abs=1.5)
    assert {row["offered"] for row in rows.values()} == {1}


@needs_compiler
def test_scores_too_large_for_the_native_sums_are_still_exact(game_from):
    game = game_from(STALL, options={"gold.worth": 2**50})
    assert means(game, 40, engine="native")["take gold"]["score"] == 2**50


@needs_compiler
@pytest.mark.parametrize(
    "name",
    [
        "card_draft",
        *(
            pytest.param(name, marks=pytest.mark.sweep)
            for name in ("deck_builder", "dou_dizhu", "hearts", "old_maid")
        ),
    ],
)
@pytest.mark.sweep
def test_both_engines_give_the_same_table(name):
    game, settings = playrules.load(name), {"cards": True, "max_decisions": 200}
    expected = figures(game, 4, engine="interpreter", **settings)
    assert json.dumps(figures(game, 4, engine="native", **settings)) == json.dumps(expected)


@needs_compiler
@pytest.mark.sweep
@pytest.mark.parametrize(("kind", "bot"), [("porcelain", "money"), ("footbridge", "random")])
def test_a_card_that_is_far_too_cheap_comes_first(kind, bot):
    game = playrules.load("deck_builder", options={f"{kind}.cost": 1})
    assert next(iter(means(game, 300, seats=bot, engine="native"))) == f"buy {kind}"


def test_the_terminal_and_the_csv_have_the_table_and_its_warning(command, tmp_path):
    status, text, _ = command("simulate stall.yaml --seats greedy -n 100 --cards --csv out.csv")
    assert status == 0
    assert re.search(r"top taker wins\ntake gold +2\.0 \+/-0\.0 +100\.0% \+/- 3\.7 ", text)
    assert "correlation, not cause" in text
    assert max(map(len, text.splitlines())) <= 80
    rows = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    (row,) = [row for row in rows if (row["name"], row["figure"]) == ("take tin", "offers taken")]
    assert (float(row["mean"]), row["note"]) == (0, "correlation, not cause")
    assert "correlation" in json.loads(command("simulate stall.yaml -n 1 --cards --json")[1])["cards"]["note"]


def test_a_game_with_kinds_of_card_tells_of_the_flag(command):
    assert "--cards adds" in command("simulate stall.yaml -n 1")[1]
    assert "--cards" not in command("simulate game.yaml -n 1")[1]
    assert "cards" not in json.loads(command("simulate stall.yaml -n 1 --json")[1])


@pytest.mark.parametrize("line", ["simulate stall.yaml", "compare stall.yaml --vary debt=0,1"])
def test_the_report_has_the_table_unasked(command, tmp_path, line):
    pytest.importorskip("matplotlib")
    assert command(f"{line} -n 5 --report a.html")[0] == 0
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("<th>take gold</th>", "correlation, not cause", "playrules train"))


@pytest.mark.parametrize("game", ["war --max-decisions 9", "game.yaml --set cursed=33 --seats timid"])
def test_a_run_with_no_choices_to_count_says_so(command, game):
    assert "there is nothing to count" in command(f"simulate {game} -n 2 --cards")[1]
