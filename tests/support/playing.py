"""Plays any game, at random until that has gone on long, and picks out the positions to check."""

import hashlib
import json
import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml

import playrules
from playrules._facade import inner
from playrules._playthrough import Playthrough
from playrules.bots.strategy import favourites

# Random play need not finish a game. After this many decisions, the file's first bot takes every seat.
RANDOM_DECISIONS = 400
MOST_DECISIONS = 25_000


class Budget(NamedTuple):
    """How much to check at each table, however long the game is."""

    games: int
    positions: int
    moves: int  # of one position's legal moves
    every_table: bool  # or only the usual one, and the largest with every pack
    steps: int | None  # of a second game played in step with the first


QUICK = Budget(games=1, positions=2, moves=8, every_table=False, steps=30)
FULL = Budget(games=2, positions=15, moves=200, every_table=True, steps=None)

_SAMPLE = ("blackjack", "dou_dizhu", "go_fish", "hearts", "liars_dice", "sanguosha_basic", "yahtzee")
# With these, CI would pass its 25 minutes.
_LONGEST = ("bridge", "craps", "deck_builder", "omaha", "rummy", "sanguosha", "skat", "spades")
EVERY_GAME = [
    name
    if name in _SAMPLE
    else pytest.param(name, marks=pytest.mark.slow if name in _LONGEST else pytest.mark.sweep)
    for name in playrules.bundled_games()
]


@cache
def tables(name):
    """The game at every player count, and again with all its packs if some are optional."""
    usual = playrules.load(name)
    optional = [pack for pack, on in usual.packs.items() if not on]
    return [
        playrules.Game(inner(game).rules, players, {})
        for game in ([usual, playrules.load(name, packs=optional)] if optional else [usual])
        for players in game.player_counts
    ]


def deals(name, budget):
    """Games with their seeds."""
    every = tables(name)
    usual = next(game for game in every if len(game.seats) == len(shortened(name).seats))
    games = every if budget.every_table else dict.fromkeys([usual, every[-1]])
    return [(game, 100 * len(game.seats) + n) for game in games for n in range(budget.games)]


def play_one(state, rng):
    """Any waiting seat moves. It works without a log, so a bot is shown the real cards."""
    play = inner(state)
    menu = play.spellers[rng.choice(play.core.waiting)].menu
    assert play.core.decisions < MOST_DECISIONS, f"Neither random play nor its bot ends {state.game.name}."
    bot = next(iter(play.program.strategies.values()), None)
    is_handed_over = bot and play.core.decisions >= RANDOM_DECISIONS and len(menu) > 1
    moves = (is_handed_over and favourites(bot, menu)) or menu
    play.play(menu.seat, moves[rng.randrange(len(moves))])


def begun(game, seed, **how):
    """A state begun in a way that `Game.start` does not offer."""
    return playrules.State(game, Playthrough(inner(game), seed, **how))


def standing_at(state, core, history=None):
    """A state of the same game with this core, and with no history unless one is given."""
    return playrules.State(state.game, inner(state).imagined(core, history))


def walk(state, seed, steps=None):
    """Yields the one state as it starts, and after each move."""
    rng, made = random.Random(seed), 0
    yield state
    while not state.over and made != steps:
        play_one(state, rng)
        made += 1
        yield state


def finish(state, seed):
    for _ in walk(state, seed):
        pass
    return state


@cache
def positions(game, seed, count):
    """A seeded sample of one game's decisions, and then its end. Clone one before playing on."""
    rng, kept = random.Random(seed), []
    for index, state in enumerate(walk(game.start(seed), seed)):
        if index < count or state.over:
            kept.append(state.clone())
        elif (slot := rng.randrange(index + 1)) < count:
            kept[slot] = state.clone()
    return kept


def some(items, count):
    return items if len(items) <= count else random.Random(len(items)).sample(items, count)


def viewers(game):
    return [*game.seats, None]


def told(state, seat):
    """All that the state tells one seat, as text."""
    moves = [str(move) for move in state.legal_moves(seat)] if seat else []
    return json.dumps([state.view(seat).to_dict(), state.log(seat), moves])


def digest(name):
    """Of a seeded game and a sample from it, to compare between processes."""
    game = playrules.load(name)
    *_, state = walk(game.start(7), 7, QUICK.steps)
    texts = [told(state, seat) for seat in viewers(game)]
    texts += [told(state.sample("P1", seed=1), seat) for seat in game.seats]
    return hashlib.sha256(repr((texts, state.played)).encode()).hexdigest()


def check_conserved(state):
    program, core = inner(state).program, inner(state).core
    lying = sorted((piece, zone) for zone, pieces in enumerate(core.zones) for piece in pieces)
    assert lying == list(enumerate(core.where))
    assert len(lying) == program.card_count + len(program.dice)
    assert all(program.piece_type(piece) == program.zones[zone].piece for piece, zone in lying)
    assert all(core.faces[piece] in die.faces for piece, die in enumerate(program.dice, program.card_count))


@cache
def shortened(name):
    """A bundled game, cut to two deals if it has many, and with the caps that make random play end."""
    corrected = Path(__file__).parents[1] / "release" / "corrected" / f"{name}.yaml"
    caps = yaml.safe_load(corrected.read_text("utf-8")).get("options", {}) if corrected.exists() else {}
    short = caps | {"deals": 2, "rounds": 2, "hands": 2, "max_battles": 40}
    usual = playrules.load(name)
    options = {option: value for option, value in short.items() if option in usual.options}
    return playrules.Game(inner(usual).rules, None, options) if options else usual


def slow_unless(sample):
    """Every bundled game as a test's parameter, with all but a sample marked slow."""
    games = playrules.bundled_games()
    return [name if name in sample else pytest.param(name, marks=pytest.mark.slow) for name in games]
