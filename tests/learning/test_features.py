"""A trained bot's features: what they say, that both engines read the same, and that they keep secrets."""

from pathlib import Path

import numpy as np
import pytest

import playrules
from playrules._facade import inner
from playrules.bots.trained import reading
from playrules.bots.trained.choosing import chances, scaled
from playrules.engine.state.chance import derive
from playrules.learning.self_play import Reward, SelfPlay
from support.engines import needs_compiler
from support.playing import EVERY_GAME, positions, slow_unless
from support.training import learning_library, named, random_network, sight

OWN_GAMES = sorted((Path(__file__).parents[1] / "native" / "games").glob("*.yaml"))


def test_a_seat_reads_the_table_from_its_own_place():
    game = playrules.load("hearts", options={"pass_cards": False})
    state = game.start(1, given={"P1.hand": "2C", "P2.hand": "KC 5C 4C"})
    state.apply("play 2C")
    position, *moves = named(state)
    assert (position["in +0.hand: KC"], position["size of +1.hand: value"]) == (1, 13)
    assert not any(name.startswith("in +1.hand") for name in position)
    king = next(move for move in moves if "move play: card: KC" in move)
    assert (
        king["move play: card: trick: lower in suit"] == king["move play: card: to top of trick: higher"] == 1
    )


def test_cards_that_were_played_and_turned_down_are_remembered():
    state = playrules.load("hearts", options={"pass_cards": False}).start(1)
    for _ in range(4):
        state.apply(state.legal_moves()[0])
    remembered = [name.split(": ")[1] for name in named(state)[0] if name.startswith("in +0.taken")]
    assert {move.split()[1] for _, move in state.played} < set(remembered)


def test_a_move_has_its_note_and_the_dice_that_it_leaves():
    state = playrules.load("yahtzee", players=1).start(1, rolls="3 3 3 5 6")
    moves = dict(zip(map(str, state.legal_moves()), named(state)[1:], strict=True))
    assert moves["score threes"]["move score: note 1: value"] == 9
    assert moves["reroll 5 6"]["move reroll: dice: left: 3 of 3"] == 1
    assert moves["score three_of_a_kind"]["move score: note 1: near 20"] == 1


def test_a_wide_range_of_numbers_is_thinned_but_keeps_both_ends(small):
    state = small("phases: {waiting: {actions: {bid: {pick: {amount: 5..1000}}}}}").start(1)
    amounts = [move["move bid: amount: value"] for move in named(state)[1:] if "move: bid" in move]
    assert (len(set(amounts)), amounts[0], amounts[-1]) == (16, 5, 1000)


def check_same_features(game, games, most_decisions):
    """Replays the native engine's recorded games in the interpreter."""
    network, compared = random_network(game), 0
    player = SelfPlay(learning_library(game), 1)
    for seed in range(games):
        player.play(network, Reward(), 1, most_decisions, seed)
        rollout = player.rollout
        state = game.start(derive(seed, rollout.games + rollout.handed_back - 1))
        runs = iter(np.split(player.entries, np.flatnonzero(player.entries["index"] < 0)[1:]))
        for sample in player.samples:
            while len(menu := inner(state).spellers[inner(state).core.waiting[0]].menu) == 1:
                inner(state).play(menu.seat, menu[0])
            seen = sight(state)
            moves = list(seen.moves())
            assert (menu.seat, len(moves)) == (sample["seat"], sample["moves"])
            for sums in [seen.position, *(move.sums for move in moves)]:
                native, ours = (
                    {network.features.names[index]: value for index, value in each if value}
                    for each in (next(runs)[1:].tolist(), scaled(network, sums))
                )
                assert native == pytest.approx(ours, abs=1e-4), state.played
            place = moves[sample["chosen"]].place
            if compared % 10 == 0:
                chance = chances(network, menu, inner(state).history.memory(menu.seat), 1)[place]
                assert chance == pytest.approx(np.exp(sample["log_chance"]), rel=1e-3)
            inner(state).play(menu.seat, menu[place])
            compared += 1
    return compared


@pytest.mark.sweep
@needs_compiler
@pytest.mark.parametrize("name", slow_unless(["hearts", "yahtzee"]))
def test_both_engines_read_the_same(name):
    assert check_same_features(playrules.load(name), 1, 70) or name in ("old_maid", "war")


@needs_compiler
@pytest.mark.slow
@pytest.mark.parametrize("path", OWN_GAMES, ids=lambda path: path.stem)
def test_both_engines_read_the_same_of_what_no_bundled_game_does(path):
    assert check_same_features(playrules.load(path), 3, 40)


def check_keeps_secrets(game, count):
    for seed, state in enumerate(positions(game, 3, count)[:-1]):
        assert named(state) == named(state.sample(state.to_move, seed)), "The features differ."


@pytest.mark.parametrize("name", EVERY_GAME)
def test_hidden_things_change_no_feature(name):
    check_keeps_secrets(playrules.load(name), 3)


@pytest.mark.slow
@pytest.mark.parametrize("name", playrules.bundled_games())
def test_hidden_things_change_no_feature_in_many_positions(name):
    check_keeps_secrets(playrules.load(name), 25)


def test_features_that_peek_are_caught(monkeypatch):
    monkeypatch.setattr(reading.Sight, "_known_in", lambda self, z: self._core.zones[z])
    with pytest.raises(AssertionError, match="features differ"):
        check_keeps_secrets(playrules.load("go_fish"), 3)
