"""Plays a game in both engines, and says where they first differ."""

import os
from collections import Counter
from dataclasses import fields

import pytest

import playrules
from playrules._facade import inner
from playrules.engine.ledger import UNFINISHED, action_names
from playrules.engine.state.core import Outcome
from playrules.native.loading.library import Library
from playrules.native.loading.toolchain import find_compiler
from playrules.simulation.playout import game_seed
from support.comparable import comparable
from support.playing import MOST_DECISIONS, RANDOM_DECISIONS, begun

# test_sanitizers.py runs the other tests again, in a process that has the sanitizers' runtime.
SANITIZED = "libasan" in os.environ.get("LD_PRELOAD", "")

needs_compiler = pytest.mark.skipif(find_compiler() is None, reason="needs a C compiler")


def compiled(game, probes=(), optimise=0):
    secrets = inner(game).evaluator.secrets
    # Every bot's C is compared, so the interpreter's must guess as the C does, from the cards alone.
    guessing, secrets.interpreted_bots = secrets.guessing_bots, set()
    return Library(
        inner(game).program, probes=probes, guessing=guessing, sanitize=SANITIZED, optimise=optimise
    )


def slow(*values, **keywords):
    return pytest.param(*values, marks=pytest.mark.slow, **keywords)


def seatings(game):
    """Random players, each bot in every seat, and all of them mixed."""
    names, count = ["random", *game.bots], len(game.seats)
    mixed = tuple(names[(seat + 1) % len(names)] for seat in range(count))
    return list(dict.fromkeys([*((name,) * count for name in names), mixed]))


def most_decisions(game, seats):
    """Where the file has a bot, the seating that has only that bot sees the game's end."""
    return 2 * RANDOM_DECISIONS if game.bots and "random" in seats else MOST_DECISIONS


def interpreted(game, seats, seed):
    """Yields the state, menu and choice at each decision, and then the state alone."""
    bots = [playrules.Bot(game, name, seed=seed) for name in seats]
    state = begun(game, seed, recording=any(inner(bot).needs_memory for bot in bots))
    most = most_decisions(game, seats)
    while (waiting := inner(state).core.waiting) and inner(state).core.decisions < most:
        speller = inner(state).spellers[waiting[0]]
        choice = inner(bots[waiting[0]]).choose(inner(state), speller.menu)
        yield state, speller.menu, choice
        inner(state).play(waiting[0], choice)
    yield state, None, None


def check_same_core(program, native, core, where):
    native, core = comparable(program, native), comparable(program, core)
    if native != core:
        pairs = {each.name: (getattr(native, each.name), getattr(core, each.name)) for each in fields(core)}
        pairs["frames"] = [[(f.block.name, f.pc, f.slots) for f in side] for side in pairs["frames"]]
        pairs["chosen"] = [[(seat, c.action.name, c.values) for seat, c in side] for side in pairs["chosen"]]
        lines = [f"{name}: native {a}, interpreted {b}" for name, (a, b) in pairs.items() if a != b]
        pytest.fail("\n".join([f"{where}: the states differ", *lines]))


def check_same_game(game, library, seats, seed):
    """Returns the ledger's entries for the game, or None if it faults in both engines."""
    trace, chosen, choices = library.trace(seats, seed, most_decisions(game, seats)), Counter(), 0
    reached, faults = 0, []
    where = label = f"{game.name}, seats {','.join(seats)}, seed {seed}"
    for step, (state, menu, choice) in enumerate(_until_a_fault(interpreted(game, seats, seed), faults)):
        assert step < len(trace.cores), f"{where}: handed back, though the interpreter plays on"
        where = f"{label}, decision {step}"
        check_same_core(inner(game).program, trace.cores[step], inner(state).core, where)
        reached += 1
        if menu is None:
            assert (trace.finished, len(trace.moves)) == (True, step), where
            return _entries(state, chosen, choices)
        if step == len(trace.moves):
            where += f" ({choice.action.name} {choice.values})"
            continue  # The move faulted, so the interpreter's must.
        seat, size, index = trace.moves[step]
        assert (seat, size) == (menu.seat, len(menu)), f"{where}: the seat or the number of moves differs"
        assert menu[index] == choice, f"{where}: the move differs"
        chosen[choice.action.name] += 1
        choices += size
    assert not trace.finished, f"{where}: the native engine finishes, in spite of {faults[0]}"
    # It lists a position's moves only after it has shown the position, so it may show one more.
    assert len(trace.moves) <= reached, f"{where}: the native engine plays on, in spite of {faults[0]}"
    return None


def _until_a_fault(steps, faults):
    try:
        yield from steps
    except playrules.PlayError as error:
        faults.append(error)


def _entries(state, chosen, choices):
    seats = range(len(state.game.seats))
    outcome = inner(state).core.outcome or Outcome(UNFINISHED, (), (0,) * len(seats), False)
    return [
        *(inner(state).core.decisions, choices, outcome.tied, outcome.ending),
        *(seat in outcome.winners for seat in seats),
        *outcome.payoffs,
        *state.scores.values(),
        *(chosen[name] for name in action_names(inner(state).program)),
    ]


def check_same_games(game, games, optimise=0, seed=1):
    """Compares moves, states and results under every seating. Returns the share of games that faulted."""
    library, indexes, faulted = compiled(game, optimise=optimise), range(3, 3 + games), []
    for seats in seatings(game):
        expected = [check_same_game(game, library, seats, game_seed(seed, index)) for index in indexes]
        ledger = library.play(seats, seed, indexes, most_decisions(game, seats))
        assert ledger.handed_back == [place for place in range(games) if expected[place] is None], seats
        for place, entries in enumerate(expected):
            assert entries is None or [column[place] for column in ledger.columns] == entries, (seats, place)
            faulted.append(entries is None)
    return sum(faulted) / len(faulted)
