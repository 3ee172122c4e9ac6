"""Arguments of the wrong type, and the recursion limit that a call borrows."""

import inspect
import subprocess
import sys

import pytest

import playrules
from small_games import variant


def calls(folder):
    """Every public function and method that takes arguments, with some that work."""
    game, path, saved = playrules.load("pig"), str(folder / "pig.yaml"), folder / "saved.json"
    state, space = game.start(1), playrules.Workspace({path: game.resolved_text()})
    playrules.save(state, saved)
    right = {"game": game, "state": state, "path": path, "games": 1, "engine": "interpreter", "seat": "P1"}
    right |= {"variants": {"a": game, "b": game}, "unsaved": {}, "line": 1, "column": 1, "moves": 0}
    right |= {"text": "roll", "move": "roll", "expression": "1", "paths": "pig", "variant": "go_fish_pairs"}
    functions = [getattr(playrules, name) for name in playrules.__all__ if name.islower() and name != "envs"]
    functions += [
        playrules.Bot,
        playrules.Workspace,
        playrules.envs.pettingzoo_env,
        playrules.envs.openspiel_game,
    ]
    for owner in (game, state, playrules.Bot(game), space):
        functions += [each for name, each in inspect.getmembers(owner, inspect.ismethod) if name[0] != "_"]
    for function in functions:
        own = {"game": "pig"} if function.__name__ in ("load", "run_tests", "files") else {}
        own |= {"vary": "target", "values": [1, 2]} if function.__name__ == "sweep" else {}
        own |= {"out": folder / "pig.bot", "decisions": 1} if function.__name__ == "train" else {}
        own |= {"path": saved} if function.__name__ in ("save", "restore") else {}
        parameters = inspect.signature(function).parameters
        yield function, parameters, {k: v for k, v in (right | own).items() if k in parameters}


@pytest.mark.parametrize("wrong", [object(), [object()], {1: object()}], ids=["object", "list", "dict"])
def test_a_wrong_type_is_refused_by_the_argument_s_name(wrong, tmp_path):
    tried = 0
    for function, parameters, right in calls(tmp_path):
        for name in (name for name, each in parameters.items() if each.annotation is not bool):
            if isinstance(wrong, dict) and name in ("stack", "rolls"):
                continue  # Its keys are words.
            keywords = right | {name: wrong}
            paths = [keywords.pop("paths")] if "paths" in keywords else []
            with pytest.raises(playrules.PlayrulesError, match=f"`{name}`"):
                function(*paths, **keywords)
            tried += 1
    assert tried > 80


def test_what_stands_in_for_a_type_still_works(oracle, tmp_path):
    number = oracle("numpy").int64
    game = playrules.load("pig", players=3, packs=iter(()))
    state = game.start(number(1), rolls=(face for face in [number(3), 4]))
    state.apply("roll")
    assert state.rewound(number(1)).events("P1", number(1)) == state.events("P1")[1:]
    playrules.save(state, tmp_path / "saved.json", seats=(name for name in ["human"] * 3))
    assert playrules.restore(tmp_path / "saved.json").seats == ["human"] * 3


def test_a_caller_s_own_error_comes_through():
    with pytest.raises(ZeroDivisionError):
        playrules.load("pig").start(1, trace=lambda _: 1 / 0).apply("roll")


@pytest.mark.parametrize("seats", ["human", "ab", ["human"], ["human"] * 3, ["human", None], [1, 2]])
def test_wrong_seats_leave_a_good_save_alone(seats, tmp_path):
    state, path = playrules.load("pig", players=2).start(1), tmp_path / "saved.json"
    playrules.save(state, path, seats=["human", "random"])
    with pytest.raises(playrules.SaveError, match="`seats` must be a list of 2 names"):
        playrules.save(state, path, seats=seats)
    assert playrules.restore(path).seats == ["human", "random"]


DEEP = """
phases:
  waiting:
    prompt: "{d0}"
    actions:
      wait: {pick: {n: 1..2}, must: {deep: d0 + n > 0}, note: "{d0}", do: assert d0 > 0}
define:
  d100: P1.score + 1
""" + "".join(f"  d{n}: d{n + 1}{' + P1.score' * 12}\n" for n in range(100))

USES_IT = """
import pickle, sys, playrules
from concurrent.futures import ThreadPoolExecutor

def use(_):
    game = pickle.loads(pickle.dumps(playrules.load(sys.argv[1])))
    state = game.start(1)
    view, move = state.view("P1"), playrules.Bot(game, "search:4", engine="interpreter").choose(state)
    assert view.to_dict() == view.to_dict()
    assert (move.note, state.evaluate("d0")) == ("1", 1)
    state.sample("P1").apply(move)
    state.apply(move)
    assert state.played and state.rewound(0).read_move("wait 1")
    playrules.simulate(game, 2, engine="interpreter", jobs=2, measures={"deep": "d0"})

if __name__ == "__main__":
    usual = sys.getrecursionlimit()
    list(ThreadPoolExecutor(2).map(use, range(2)))
    assert sys.getrecursionlimit() == usual
"""


@pytest.mark.sweep
def test_deep_rules_play_from_threads_and_the_recursion_limit_is_put_back(rule_file):
    path = variant(rule_file, DEEP)
    subprocess.run([sys.executable, "-P", "-c", USES_IT, path], check=True)
