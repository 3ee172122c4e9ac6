"""Plays a game as a table would, and counts the rules that it reaches. It shares no code with `check`."""

import itertools
import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import playrules
from playrules._facade import inner
from playrules._limits import LARGEST_INT
from playrules._playthrough import Playthrough

_MIXED_SETUPS = 3


class Rule(NamedTuple):
    kind: str
    name: str
    file: str
    line: int


class Setup(NamedTuple):
    players: int | None = None
    options: tuple = ()
    packs: tuple = ()
    without_packs: tuple = ()

    @property
    def is_mixed(self):
        return bool(self.players and self.options)

    def load(self, path):
        return playrules.load(path, **self._asdict() | {"options": dict(self.options)})

    def __str__(self):
        changed = [f"{name}={value}" for name, value in self._asdict().items() if value]
        return ", ".join(changed) or "the default set-up"


@dataclass
class Record:
    hits: Counter = field(default_factory=Counter)  # how often each rule was reached
    games: Counter = field(default_factory=Counter)  # and in how many games
    longest: int = 0  # of the games that finished
    unfinished: int = 0  # the decisions in a game that did not
    streak: int = 0  # the most times running that one question was asked


def _values_to_try(option):
    if option.range and option.range[1] == LARGEST_INT:  # It states no range.
        return (option.default,)
    return option.values or option.range or (False, True)


def setups(game):
    """The default, then one change at a time, then a few with every option drawn by lot."""
    choices = {name: _values_to_try(option) for name, option in game.options.items()}
    found = [Setup(), *(Setup(count) for count in game.player_counts if count != len(game.seats))]
    for name, option in game.options.items():
        found += [Setup(options=((name, value),)) for value in choices[name] if value != option.default]
    found += [Setup(without_packs=(p,)) if on else Setup(packs=(p,)) for p, on in game.packs.items()]
    for number in range(_MIXED_SETUPS if choices else 0):
        options = [(name, random.Random(f"{number}{name}").choice(choices[name])) for name in choices]
        found.append(Setup(game.player_counts[-(number % 2)], tuple(options)))
    return found


def rules_of(game):
    """Each action by itself, each ending by its name, and each branch or trigger by where its code starts."""
    ruleset = inner(game)
    program = ruleset.program
    places = {a: ("action", a.name, a.block.at) for ask in program.asks for a in ask.actions}
    places |= {ending.name: ("ending", ending.name, ending.at) for ending in program.endings}
    places |= {(b, 0): ("trigger", b.name, b.at) for b in program.blocks if b.kind == "trigger"}
    places |= {(block, start): ("branch", "", at) for block, start, at in ruleset.checked.flow.branches}
    return {
        key: Rule(kind, name, Path(at.source.name).name, at.line) for key, (kind, name, at) in places.items()
    }


def play(game, bot, decisions, horizon=0, first_seed=0, patience=None):
    """Plays about that many decisions. A game that is under way then may go on to `horizon` of its own.

    Play also stops once one question has been asked `patience` times running.
    """
    record, rules = Record(), rules_of(game)
    for seed in itertools.count(first_seed):
        reached = Counter()
        state, length, streak = _one_game(game, bot, seed, max(decisions, horizon), patience, reached)
        record.streak = max(record.streak, streak)
        for key in reached.keys() & rules.keys():
            record.hits[rules[key]] += reached[key]
            record.games[rules[key]] += 1
        if not state.over:
            record.unfinished = length
            return record
        record.longest = max(record.longest, length)
        if (decisions := decisions - length - 5) <= 0:
            return record


def _one_game(game, bot, seed, most, patience, reached):
    def watch(_, frame):
        reached[frame.block, frame.pc] += 1

    playthrough = Playthrough(inner(game), seed, watcher=watch)
    state, asked, length = playrules.State(game, playthrough), Counter(), 0
    bots = dict.fromkeys(game.seats, playrules.Bot(game, bot, seed=seed))
    if seed % 2:  # A bot meets other positions against a person than against itself.
        bots["P1"] = playrules.Bot(game, seed=seed)
    question, run, streak = None, 0, 0
    while not state.over and length < most and streak != patience:
        core = playthrough.core
        question, run = core.question, run + 1 if core.question is question else 1
        streak = max(streak, run)
        reached.update({entry.action for entry in playthrough.spellers[core.waiting[0]].menu.entries})
        asked[question] += 1
        # Showing is slow, so it thins out as a question grows familiar.
        if (times := asked[question]) < 4 or (times % 17 == 0 and times < 500):
            _show(state)
        state.apply(bots[state.to_move].choose(state))
        length += 1
    _show(state)
    reached[state.ending] += 1
    return state, length, streak


def follow(game, original, bot, decisions):
    """The rules reached by making the original's moves for as long as they are legal."""
    reached, rules = set(), rules_of(game)
    for seed in itertools.count():
        if decisions <= 0:
            return {rules[key] for key in reached & rules.keys()}
        playthrough = Playthrough(inner(game), seed, watcher=lambda _, f: reached.add((f.block, f.pc)))
        state, guide = playrules.State(game, playthrough), original.start(seed)
        chooser = playrules.Bot(original, bot, seed=seed)
        decisions -= 5
        with suppress(playrules.IllegalMove, playrules.PlayError):
            while not guide.over and not state.over and decisions > 0:
                menus = [speller.menu for speller in playthrough.spellers.values()]
                reached.update(entry.action for menu in menus for entry in menu.entries)
                guide.apply(move := chooser.choose(guide))
                state.apply(str(move), move.seat)
                decisions -= 1
        reached.add(state.ending)


def _show(state):
    moves = [move for offer in state.offers() for move in offer.moves[:8]]
    return state.view(state.to_move).to_dict(), [(str(move), move.label, move.note) for move in moves]
