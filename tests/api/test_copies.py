"""Copies and pickles of states and moves are independent, and hold no more than they should."""

import copy
import io
import pickle
import random

import pytest

import playrules
from playrules._facade import inner
from support.playing import play_one, told, viewers, walk


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def everything(state):
    return [told(state, seat) for seat in viewers(state.game)], state.played, state.seed, state.waiting


def first(name, wanted, seed=3):
    return next(state for state in walk(playrules.load(name).start(seed), seed) if wanted(inner(state).core))


POSITIONS = {
    "in a routine": ("sanguosha_basic", lambda core: sum(f.block.kind == "routine" for f in core.frames) > 1),
    "in a simultaneous choice": ("hearts", lambda core: len(core.chosen) == 2),
    "past a checkpoint": ("go_fish", lambda core: core.decisions == 35),
    "at the end": ("liars_dice", lambda core: core.outcome),
}


@pytest.mark.parametrize("copier", [copy.copy, copy.deepcopy, pickled])
def test_a_move_on_a_copy_leaves_the_original(copier):
    state = playrules.load("pig").start(1, rolls=[3, 4, 5])
    state.apply("roll")
    before, twin = everything(state), copier(state)
    twin.apply("roll")
    assert everything(state) == before
    state.apply("roll")
    assert everything(state) == everything(twin) != before


@pytest.mark.parametrize("sampled", [False, True])
@pytest.mark.parametrize("position", POSITIONS)
def test_a_pickled_state_plays_on_alike(position, sampled):
    state = first(*POSITIONS[position])
    if sampled:
        *_, state = walk(state.sample("P2", seed=5), 1, 1)
    twin = pickled(state)
    for _ in zip(walk(state, 1, 4), walk(twin, 1, 4), strict=True):
        assert everything(twin) == everything(state)
    assert told(twin.sample("P2", seed=1), "P1") == told(state.sample("P2", seed=1), "P1")


def test_a_pickled_sample_is_the_same_whatever_was_hidden():
    game, samples = playrules.load("go_fish", players=2), []
    for seed, hand in ((1, "7H 9C 3D"), (2, "7H 9S KD")):
        state = game.start(seed, given={"P1.hand": "7C 2D", "P2.hand": hand}, stack="AH")
        state.apply("ask P2 7")
        state.apply("ask P2 2")
        state.view("P2")
        file = io.BytesIO()
        pickler = pickle.Pickler(file)
        pickler.fast = True  # Which equal values are one object is no matter.
        pickler.persistent_id = lambda value: "game" if value is game else None
        pickler.dump(state.sample("P1", seed=9))
        samples.append(file.getvalue())
    assert samples[0] == samples[1]


def members(move):
    names = [name for name in dir(playrules.Move) if not name.startswith("_")]
    return str(move), hash(move), {name: getattr(move, name) for name in names}


@pytest.mark.parametrize("copier", [copy.copy, copy.deepcopy, pickled])
@pytest.mark.parametrize("name", ["hearts", "yahtzee", "texas_holdem"])
def test_a_copied_move_is_plain_data_that_can_be_played(name, copier):
    state = playrules.load(name).start(1)
    play_one(state, random.Random(1))
    offers = state.offers()
    assert pickled(offers) == offers
    move = offers[-1].moves[-1] if offers[-1].moves else offers[0].moves[0]
    twin, other = copier(copier(move)), state.clone()
    assert isinstance(twin, playrules.Move) and twin == move
    assert members(twin) == members(move)
    assert not hasattr(twin, "_speller") and len(pickle.dumps(twin)) < 1_000
    state.apply(move)
    other.apply(twin)
    assert everything(other) == everything(state)
