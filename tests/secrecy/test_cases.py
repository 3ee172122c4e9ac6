"""Small rule files, each of which keeps one secret or has none to keep."""

import random
from pathlib import Path

import pytest

import playrules
from playrules._errors import tell_once
from support.engines import needs_compiler
from support.thinking import thoughts

CASES = Path(__file__).parent / "cases"
ENGINES = ["interpreter", pytest.param("native", marks=needs_compiler)]


def played(game, move, **given):
    state = game.start(1, **given)
    state.apply(move)
    return state


def alike_to_p1(one, other):
    return (one.view("P1"), one.log("P1")) == (other.view("P1"), other.log("P1"))


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["face_up_is_no_secret", "own_deck_is_no_secret"])
def test_what_the_seat_has_seen_draws_no_warning(name):
    assert [found.code for found in playrules.check(CASES / f"{name}.yaml")] == []


@pytest.mark.sweep
@pytest.mark.parametrize("engine", ENGINES)
def test_search_finds_a_card_in_a_hidden_variable_only_by_chance(engine):
    game = playrules.load(CASES / "hidden_card_variable.yaml")
    summary = playrules.simulate(game, 60, seats=["search:30", "random"], engine=engine)
    # Chance gives 0.1, with a standard error of 0.04.
    assert summary["seats"]["P1"]["win_rate"]["mean"] < 0.3


def test_a_hidden_variable_of_a_card_does_not_show_in_the_moves():
    game = playrules.load(CASES / "moves_show_a_hidden_variable.yaml")
    one, other = (played(game, f"choose {really}") for really in ("yes", "no"))
    assert alike_to_p1(one, other)
    assert [str(move) for move in one.legal_moves()] == [str(move) for move in other.legal_moves()]


@pytest.fixture(scope="module")
def after_an_untaken_branch():
    game = playrules.load(CASES / "untaken_branch.yaml")
    seen = {"P1.hand": "2C 3C", "table": "KS KH"}
    states = [played(game, "hide", given=seen | {"P2.hand": f"{top} 4D"}) for top in ("AS", "AH")]
    assert alike_to_p1(*states)
    return states


@pytest.mark.parametrize("engine", ENGINES)
def test_an_untaken_branch_tells_search_nothing(engine, after_an_untaken_branch):
    one, other = (thoughts(state, "P1", engine, 40) for state in after_an_untaken_branch)
    assert one == other


def test_an_untaken_branch_tells_the_files_bot_nothing(after_an_untaken_branch):
    bots = [playrules.Bot(after_an_untaken_branch[0].game, "snoop", seed=seed) for seed in range(12)]
    one, other = ([str(bot.choose(state)) for bot in bots] for state in after_an_untaken_branch)
    assert one == other


def test_an_untaken_branch_tells_a_sample_nothing(after_an_untaken_branch):
    def score(sample):
        sample.apply("name 1")
        return sample.scores["P1"]

    one, other = ([score(state.sample("P1", n)) for n in range(40)] for state in after_an_untaken_branch)
    assert one == other
    assert set(one) == {0, 1}


def at_the_guess(game, seed):
    state, luck = game.start(seed), random.Random(seed)
    while not any(move.action == "guess" for move in state.legal_moves()):
        state.apply(luck.choice(state.legal_moves()))
    return state


def right_guesses(state):
    def score(move):
        twin = state.clone()
        twin.apply(move)
        return twin.scores["P1"]

    return tuple(str(move) for move in state.legal_moves() if score(move) == 1)


@pytest.mark.parametrize("name", ["dice_bag", "die_picked_in_secret", "secret_mover", "pending_end"])
def test_games_that_look_alike_give_the_same_samples_and_moves(name):
    game = playrules.load(CASES / f"{name}.yaml")
    by_answer = {right_guesses(state): state for state in (at_the_guess(game, seed) for seed in range(12))}
    one, other, *_ = by_answer.values()
    assert alike_to_p1(one, other)
    for seed in range(8):
        assert right_guesses(one.sample("P1", seed)) == right_guesses(other.sample("P1", seed))
        for bot in (playrules.Bot(game, each, seed=seed) for each in game.bots):
            assert bot.choose(one) == bot.choose(other)
    assert thoughts(one, "P1", "interpreter", 20) == thoughts(other, "P1", "interpreter", 20)


@pytest.mark.parametrize(
    ("name", "fact"),
    [
        ("emptied_hand", "gone != none"),
        ("code_built_up", "count(code) == 3 and all(c in table for c in code)"),
        ("marked_by_a_routine", "holder(P2.v) == P2 and holder(P3.v) == P3"),
        ("emptied_hand_input", "empty(P2.hand)"),
    ],
)
def test_a_made_up_secret_fits_the_rules_and_can_be_played_on(name, fact):
    game = playrules.load(CASES / f"{name}.yaml")
    for seed in range(8):
        sample = at_the_guess(game, seed).sample("P1", seed)
        assert sample.evaluate(fact)
        assert right_guesses(sample)


def test_a_bot_that_faults_on_every_guess_moves_at_random_and_says_so(rule_file, caplog):
    text = (CASES / "code_built_up.yaml").read_text(encoding="utf-8")
    game = playrules.load(
        rule_file(text.replace("when: g == (position(code[3]", "when: g == (position(code[9]"))
    )
    state = at_the_guess(game, 1)
    tell_once.cache_clear()
    assert playrules.Bot(game, "snoop", seed=1).choose(state) in state.legal_moves()
    assert "`snoop` moves at random" in caplog.text
    assert "There is no item 9" in caplog.text
