"""Version 2 keeps two secrets that version 1 gave away. The fixtures are never regenerated."""

import json
import pickle
from pathlib import Path

import pytest

import playrules
from playrules_runner.web import rules
from support.engines import check_same_games, needs_compiler

FIXTURES = Path(__file__).parent / "fixtures" / "versions"
RULES = FIXTURES / "hidden_order.yaml"


def version_of(path):
    return json.loads(path.read_text(encoding="utf-8"))["version"]


@pytest.mark.parametrize(("version", "table"), [(1, ["potion", "2C", "6S"]), (2, ["potion", "6S", "2C"])])
def test_each_version_replays_as_it_was_played_and_is_saved_as_itself(version, table, tmp_path):
    state = playrules.restore(FIXTURES / f"hidden_order_{version}.json").state
    assert (state.scores["P1"], state.evaluate("table")) == (-1, table)
    playrules.save(pickle.loads(pickle.dumps(state)), tmp_path / "again.json")
    assert version_of(tmp_path / "again.json") == version
    assert playrules.restore(tmp_path / "again.json").state.evaluate("table") == table


def test_a_game_that_neither_touches_is_still_version_1(tmp_path):
    playrules.save(playrules.load("hearts").start(1), tmp_path / "hearts.json")
    assert version_of(tmp_path / "hearts.json") == 1


def test_a_table_stored_with_no_version_offers_the_moves_that_it_did():
    def drinks(stored):
        state = rules.game_from(json.dumps(stored)).start(1, given={"P1.hand": "potion potion"})
        return [str(move) for move in state.legal_moves() if move.action == "drink"]

    stored = json.loads(rules.written(playrules.load(RULES)))
    assert drinks(stored) == ["drink potion"]
    del stored["version"]
    assert drinks(stored) == ["drink potion", "drink potion (2)"]


def test_unseen_cards_that_are_picked_together_move_in_the_order_of_their_places():
    game = playrules.load(RULES)
    states = [game.start(1, given={"P1.hand": "potion", "row": row}) for row in ("2C 6S", "6S 2C")]
    for state in states:
        state.apply("take row.1 row.2")
    assert [state.evaluate("table") for state in states] == [["6S", "2C"], ["2C", "6S"]]


@needs_compiler
def test_both_engines_agree_on_version_2(game_from):
    dealt = "deal: [{to: hand, count: 8}, {to: row, count: 6}]"
    assert check_same_games(game_from(f"{RULES.read_text(encoding='utf-8')}{dealt}"), 20) == 0
