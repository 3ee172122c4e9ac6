"""Plays games in the interpreter, and writes them into a ledger as the native engine would."""

from collections import Counter
from collections.abc import Sequence

from playrules._errors import IllegalMove
from playrules._game import Game
from playrules._moves import Move
from playrules._state import State
from playrules.bots import Bot
from playrules.engine.ledger import Ledger, Probe
from playrules.engine.state.chance import derive
from playrules.engine.state.core import Choice
from playrules.engine.state.flat import NONE
from playrules.simulation.plan import Chooser, Seat, seat_name

# Keeps the seeds of a simulation's games apart from the streams of one game with the same seed.
_FIRST_STREAM = 1_000


def game_seed(seed: int, index: int) -> int:
    return derive(seed, _FIRST_STREAM + index)


class Playout:
    """One whole game, with a count of the legal moves that were offered and the actions that were chosen."""

    def __init__(self, game: Game, seats: Sequence[Seat], seed: int, *, native: bool = False) -> None:
        engine = "native" if native else "interpreter"
        names = dict.fromkeys(seat for seat in seats if isinstance(seat, str))
        by_name = {name: Bot(game, name, seed=seed, engine=engine) for name in names}
        if not all(isinstance(seat, str) for seat in seats):
            state = game.start(seed)
        else:
            state = game._playout(seed, remembering=any(bot._needs_memory for bot in by_name.values()))
        self.state, self.choices, self.actions = state, 0, Counter[str]()
        while waiting := state._core.waiting:
            speller, seat = state._spellers[waiting[0]], seats[waiting[0]]
            if isinstance(seat, str):
                choice = by_name[seat]._choose(state, speller.menu)
            else:
                choice = _own_choice(seat, state, game.seats[waiting[0]], seed)
            self.choices += len(speller.menu)
            self.actions[choice.action.name] += 1
            state._play(speller, choice)

    def write(self, ledger: Ledger, entry: int, actions: Sequence[str], probes: Sequence[Probe]) -> None:
        core, evaluator = self.state._core, self.state.game._evaluator
        outcome = core.outcome
        assert outcome
        row = [core.decisions, self.choices, outcome.tied, outcome.ending]
        row += [seat in outcome.winners for seat in range(len(outcome.payoffs))]
        row += [*outcome.payoffs, *self.state.scores.values(), *[self.actions[name] for name in actions]]
        for function, seat in probes:
            core.work = 0
            value = evaluator.call(function, core, core.turn if seat is None else seat)
            row.append(NONE if value is None else value)
        for column, value in zip(ledger.columns, row, strict=True):
            column[entry] = value


def _own_choice(bot: Chooser, state: State, seat: str, seed: int) -> Choice:
    """The caller's bot gets a copy, so that trying moves on it cannot change the game."""
    move = bot.choose(state.clone(), seat)
    try:
        if not isinstance(move, Move | str):
            raise IllegalMove(f"A move is a Move or its text, not {type(move).__name__}.")
        return state.read_move(str(move), seat)._choice
    except IllegalMove as error:
        error.add_note(f"It was chosen by {seat_name(bot)} for {seat}, in the game with seed {seed}.")
        raise
