"""Every bundled game as an OpenSpiel game, and OpenSpiel's own algorithms on two of them."""

import pickle
import random
from fractions import Fraction

import pytest

import playrules
from support.playing import shortened, slow_unless

EVERY_GAME = slow_unless(["goofspiel", "kuhn_poker", "pig"])


@pytest.fixture
def pyspiel(oracle):
    return oracle("pyspiel")


def poker(name):
    return playrules.envs.openspiel_game(playrules.load(name), zero_sum=True)


def decisions(game, seed):
    luck, state = random.Random(seed), game.new_initial_state()
    while not state.is_terminal():
        if not state.is_chance_node():
            yield state
        state.apply_action(luck.choice(state.legal_actions()))


def explore(state, information):
    """The first player's return under random play. Notes the legal actions in each information state."""
    if state.is_terminal():
        return Fraction(state.returns()[0])
    actions = state.legal_actions()
    if not state.is_chance_node():
        assert information.setdefault(state.information_state_string(), actions) == actions
    return sum(explore(state.child(action), information) for action in actions) / len(actions)


@pytest.mark.parametrize("name", EVERY_GAME)
def test_openspiels_own_test(name, pyspiel):
    game = playrules.envs.openspiel_game(shortened(name))
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    assert pyspiel.load_game(game.get_type().short_name).num_distinct_actions() == len(game.tokens)


@pytest.mark.parametrize("name", EVERY_GAME)
def test_a_resampled_state_looks_the_same_to_its_player(name, pyspiel):
    game, luck = playrules.envs.openspiel_game(shortened(name)), random.Random(1)
    for number, state in zip(range(60), decisions(game, 2), strict=False):
        if number % 7 == 0:
            world = state.resample_from_infostate(state.current_player(), luck.random)
            for seen in (
                "information_state_string",
                "observation_string",
                "observation_tensor",
                "legal_actions",
            ):
                assert getattr(world, seen)() == getattr(state, seen)()
            world.apply_action(world.legal_actions()[-1])


def test_resampling_deals_the_other_hands_again(pyspiel):
    state, luck = next(decisions(poker("kuhn_poker"), 1)), random.Random(1)
    worlds = [state.resample_from_infostate(0, luck.random) for _ in range(20)]
    assert len({world.information_state_string(1) for world in worlds}) == 2
    assert pickle.loads(pickle.dumps(worlds[0])).information_state_string(1) == worlds[
        0
    ].information_state_string(1)


def test_information_states_only_ever_grow(pyspiel):
    game, before = playrules.envs.openspiel_game(playrules.load("goofspiel")), ["", ""]
    for state in decisions(game, 1):
        now = [state.information_state_string(player).rpartition("\n> ")[0] for player in range(2)]
        assert all(text.startswith(earlier) for text, earlier in zip(now, before, strict=True))
        before = now
    assert before[0] != before[1]


def test_a_simultaneous_choice_is_known_to_its_chooser_alone(pyspiel):
    state = next(decisions(playrules.envs.openspiel_game(playrules.load("goofspiel")), 1))
    one, other = (state.child(action) for action in state.legal_actions()[:2])
    assert one.information_state_string(0) != other.information_state_string(0)
    assert one.information_state_string(1) == other.information_state_string(1)
    assert one.observation_tensor(1) == other.observation_tensor(1)


@pytest.mark.sweep
def test_cfr_solves_kuhn_poker(pyspiel, oracle):
    cfr, scores = (oracle(f"open_spiel.python.algorithms.{m}") for m in ("cfr", "expected_game_score"))
    game = poker("kuhn_poker")
    solver = cfr.CFRPlusSolver(game)
    for _ in range(60):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    assert len(policy.state_lookup) == 12
    assert scores.policy_value(game.new_initial_state(), [policy] * 2)[0] == pytest.approx(-1 / 18, abs=1e-3)
    assert oracle("open_spiel.python.algorithms.exploitability").exploitability(game, policy) < 0.005


@pytest.mark.parametrize(
    ("name", "states", "value"),
    [
        ("kuhn_poker", 12, Fraction(1, 8)),
        pytest.param("leduc_poker", 936, Fraction(-5, 64), marks=pytest.mark.slow),
    ],
)
def test_the_whole_tree_agrees_with_openspiels_own_game(name, states, value, pyspiel):
    for game in (pyspiel.load_game(name), poker(name)):
        information = {}
        assert explore(game.new_initial_state(), information) == value
        assert len(information) == states


def test_openspiels_ismcts_plays(pyspiel, oracle):
    numpy = oracle("numpy")
    ismcts, mcts = (oracle(f"open_spiel.python.algorithms.{name}") for name in ("ismcts", "mcts"))
    game, luck = poker("leduc_poker"), numpy.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, luck), 2, 30, random_state=luck)
    state = next(decisions(game, 1))
    assert bot.step(state) in state.legal_actions()


def test_a_false_promise_of_zero_sum_is_an_error(pyspiel):
    game = playrules.envs.openspiel_game(
        playrules.load("pig", players=3, options={"target": 1}), zero_sum=True
    )
    *_, state = decisions(game, 1)
    with pytest.raises(playrules.SetupError, match="zero-sum"):
        state.returns()


def test_a_game_survives_pickling(pyspiel):
    game = poker("kuhn_poker")
    assert pickle.loads(pickle.dumps(game)).get_type().short_name == game.get_type().short_name


def test_an_information_states_tensor_is_asked_for_by_name(pyspiel):
    with pytest.raises(playrules.SetupError, match="forgetful=True"):
        next(decisions(poker("kuhn_poker"), 1)).information_state_tensor()
    game = playrules.envs.openspiel_game(playrules.load("kuhn_poker"), forgetful=True)
    state = next(decisions(game, 1))
    assert state.information_state_tensor() == state.observation_tensor()
    assert len(state.information_state_tensor(1)) == game.information_state_tensor_size() > 0


@pytest.mark.sweep
def test_openspiel_writes_a_playthrough(oracle):
    playthrough = oracle("open_spiel.python.algorithms.generate_playthrough").playthrough
    assert "IsTerminal() = True" in playthrough(str(poker("kuhn_poker")), None, seed=1)
