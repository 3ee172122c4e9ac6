"""`trained:FILE`, wherever a bot's name is taken."""

import os
import subprocess
import sys

import pytest

import playrules
from playrules._facade import inner
from playrules.bots.trained.choosing import chances
from playrules.bots.trained.fitting import network_for
from running import run
from support.engines import needs_compiler
from support.server import GUEST, ME, play_on, running
from support.training import random_bot
from terminal_user import User


@pytest.fixture(scope="module")
def game():
    return playrules.load("leduc_poker")


@pytest.fixture
def name(game, tmp_path):
    return random_bot(game, tmp_path / "leduc.bot")


def by_hand(game, seats, seed):
    state, bots = game.start(seed), [playrules.Bot(game, each, seed=seed) for each in seats]
    while seat := state.to_move:
        state.apply(bots[game.seats.index(seat)].choose(state))
    return state


@pytest.mark.sweep
@needs_compiler
def test_it_plays_the_same_games_in_both_engines_and_in_workers_without_its_file(game, name):
    def figures(**how):
        result = playrules.simulate(game, 150, seats=[name, "honest"], seed=1, **how)
        return result["engine"], result["seats"]

    _, expected = figures(engine="interpreter")
    assert figures(engine="native") == ("native", expected)
    path = name.removeprefix("trained:")
    assert (
        figures(engine="native", jobs=2, progress=lambda _: os.path.exists(path) and os.remove(path))[1]
        == expected
    )
    assert (
        expected["P1"]["payoff"]
        != playrules.simulate(game, 150, seats=["random", "honest"], seed=1)["seats"]["P1"]["payoff"]
    )


@pytest.mark.sweep
@needs_compiler
def test_it_sits_in_an_environment(oracle, game, name):
    oracle("gymnasium")
    rewards = {}
    for engine in ("native", "interpreter"):
        env = playrules.envs.gymnasium_vector_env(game, 16, seats=[name, "learner"], engine=engine)
        _, info = env.reset(seed=1)
        for _ in range(8):
            observations, reward, _, _, info = env.step(info["action_mask"][:, ::-1].argmax(axis=1) ^ 3)
            rewards.setdefault(engine, []).append((observations.tolist(), reward.tolist()))
    assert rewards["native"] == rewards["interpreter"]
    assert any(any(reward) for _, reward in rewards["native"])


def test_playing_needs_neither_numpy_nor_a_compiler(game, name):
    script = "import sys; sys.modules['numpy'] = None; from playrules_runner.cli import main; main()"
    command = [sys.executable, "-c", script, "leduc_poker", "--seats", name, "--seed", "3"]
    played = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"PATH": ""}, check=False
    )
    assert (played.returncode, played.stderr) == (0, "")
    assert by_hand(game, [name, name], 3).story(None)[-1] in played.stdout


def test_a_guided_search_tries_only_what_its_guide_might_play(tmp_path):
    game = playrules.load("yahtzee", players=1)
    name, narrowed = random_bot(game, tmp_path / "guide.bot"), 0
    for seed in range(6):
        state = game.start(seed)
        play, moves = inner(state), state.legal_moves()
        liking = chances(network_for(inner(game), name), play.spellers[0].menu, play.history.memory(0), 1)
        plausible = [moves[place] for place, chance in liking.items() if chance >= max(liking.values()) / 10]
        assert (
            playrules.Bot(game, f"search:8:{name}", seed=1, engine="interpreter").choose(state) in plausible
        )
        narrowed += len(plausible) < len(moves) / 2
    assert narrowed > 2


def test_it_gives_hints_in_the_terminal(game, name, tmp_path):
    expected = playrules.Bot(game, name, seed=2).choose(game.start(2))
    user = User("leduc_poker", "--seats", f"human,{name}", "--seed", 2, home=tmp_path)
    user.waits_at("P1>")
    assert f"Try `{expected}`." in user.types("hint").waits_at("P1>")
    assert "gone.bot cannot be read" in user.types("hint trained:gone.bot").waits_at("P1>")
    user.types("quit").exit_status()


@pytest.mark.sweep
def test_a_wrong_file_is_one_line_on_the_command_line(name):
    for command in (["play", "pig", "--seats"], ["simulate", "pig", "--seats"], ["serve", "pig", "--bot"]):
        refused = run(*command, name)
        assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
        assert "does not fit Pig" in refused.stderr


def test_a_server_offers_it_where_it_fits_and_guests_name_no_other_file(name, tmp_path):
    with running(tmp_path, "--bot", name) as server:
        setups = [
            server.request(f"/api/games/{each}/setup", {}, GUEST).json for each in ("leduc_poker", "pig")
        ]
        assert setups[0]["default_bot"] == name and name not in setups[1]["bots"]
        for other in (name + "x", f"search:{name}"):
            assert (
                server.request("/api/tables", {"game": "leduc_poker", "seats": [ME, other]}, GUEST).status
                == 403
            )
        opened = server.request("/api/tables", {"game": "leduc_poker", "seats": [ME, name]}, GUEST).json
        guest = server.sit(opened["own"], GUEST)
        assert guest.ask("hint", "hint")["move"] in guest.moves
        play_on({"P1": guest})

        links = server.table("leduc_poker", [ME, name])
        os.remove(name.removeprefix("trained:"))
        play_on({"P1": server.sit(links["P1"])})
    assert "Another bot moves instead" in server.stderr
