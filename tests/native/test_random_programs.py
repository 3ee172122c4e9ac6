"""Both engines agree on random expressions and on random rule files, faults included."""

import random
import shutil
from collections import Counter
from functools import cache

import pytest

import playrules
from playrules._facade import inner
from playrules.engine.ledger import Probe
from playrules.native.loading.library import HandedBack
from playrules.program import builtins
from playrules.program import expressions as ir
from support.engines import check_same_games, compiled, needs_compiler, slow
from support.playing import positions
from support.random_expressions import Expressions
from support.random_rules import PLAYGROUND, Rules

pytestmark = needs_compiler

FAULT = "a fault"
PROBES = 150


def settings(seed):
    """One pack fits a 64-bit set. Two have copies, and three do not fit."""
    return {"players": [4, 3, 2][seed % 3], "options": {"packs_in_deck": [1, 1, 2, 1, 3][seed % 5]}}


@cache
def playground(seed):
    return playrules.load(PLAYGROUND, **settings(seed))


def random_expressions(seed, count):
    """By text. The checker refuses a few, such as constants that overflow."""
    maker, found = Expressions(random.Random(seed), risk=0.3, everyday=seed % 2), {}
    for _ in range(count):
        text = maker.make(maker.any_type(), maker.luck.randint(1 + maker.everyday, 4))
        try:
            found[text] = inner(playground(seed)).expression(text)
        except playrules.RuleError:
            continue
    return found


def interpreted_value(function, closure, core):
    core.work = 0
    try:
        return closure(core, [core.turn, *[None] * (function.size - 1)])
    except playrules.PlayError:
        return FAULT


def native_value(library, number, core):
    try:
        return library.evaluate(core, number)
    except HandedBack:
        return FAULT


def differences(game, expressions, optimise):
    """Each expression on which the engines differ somewhere, and how often each outcome was met."""
    library = compiled(game, [Probe(function) for function, _ in expressions.values()], optimise)
    cores = [inner(state).core for seed in range(2) for state in positions(game, seed, 4)]
    found, met = {}, Counter()
    for number, (text, (function, closure)) in enumerate(expressions.items()):
        for core in cores:
            expected, value = interpreted_value(function, closure, core), native_value(library, number, core)
            met[expected if expected in (FAULT, None) else "a value"] += 1
            if value != expected:
                found[text] = f"interpreted {expected}, native {value}"
    return found, met


@pytest.mark.sweep
@pytest.mark.parametrize(("seed", "optimise"), [(1, 0), (4, 0), *(slow(seed, 2) for seed in range(5, 25))])
def test_random_expressions(seed, optimise):
    found, met = differences(playground(seed), random_expressions(seed, PROBES), optimise)
    assert found == {}
    assert met["a value"] > 3 * met[FAULT] > 0
    assert met[None]


@pytest.mark.sweep
def test_the_generator_reaches_every_operation():
    pending, met = [function.body for function, _ in random_expressions(2, 2_000).values()], set()
    while pending:
        expr = pending.pop()
        met.add(expr.operation if isinstance(expr, ir.Apply) else type(expr))
        pending += ir.children(expr)
        if isinstance(expr, ir.Invoke) and not expr.function.recursive:
            pending.append(expr.function.body)
    # Only the checker writes these, as it lowers the flow.
    unspeakable = {ir.Apply, ir.Fail, builtins.SEATS_FROM_TURN, builtins.OF_ACTIVE}
    nodes = [node for node in ir.Expr.__subclasses__() if node.__module__ == ir.__name__]
    applied = [each for each in ir.Builtin.every if each.c != "combos"]
    assert {*nodes, *applied} - met - unspeakable == set()


def random_game(seed, folder):
    """The first of this seed's rule files that the checker accepts."""
    shutil.copy(PLAYGROUND, folder)
    rules, path = Rules(seed, everyday=seed % 2), folder / "random.yaml"
    for _ in range(20):
        path.write_text(rules.text(), encoding="utf-8")
        try:
            return playrules.load(path, **settings(seed))
        except playrules.RuleError as error:
            refusal = error
    raise refusal


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("seeds", "optimise"), [(range(2), 0), *(slow(range(n, n + 4), 2) for n in range(2, 42, 4))], ids=str
)
def test_random_rule_files(seeds, optimise, tmp_path):
    faulted = [check_same_games(random_game(seed, tmp_path), 3, optimise) for seed in seeds]
    assert min(faulted) < 1, "No game reached its end."
