"""All the play of one set-up, on either engine."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from time import thread_time
from typing import TYPE_CHECKING

from playrules._facade import inner
from playrules._game import Game
from playrules._limits import deep_calls
from playrules.authoring.playtest.evidence import both, yes_or_no
from playrules.authoring.playtest.reach import Reach
from playrules.authoring.playtest.rules import Key, for_each_asked
from playrules.authoring.playtest.setups import Setup
from playrules.authoring.playtest.trial import SLOWEST_MACHINE, Budget, Replay, Seats, Trial
from playrules.checker.expressions.conversion import choose
from playrules.engine.gauges import Gauge
from playrules.program import builtins
from playrules.program.expressions import Apply, Const, Expr, Template, expressions_in
from playrules.program.instructions import Instruction
from playrules.program.types import BOOL

if TYPE_CHECKING:
    from playrules.native.loading.survey import Survey, SurveyRun, Trouble

# How many times as fast as the interpreter native play is taken to be: at random, and with a bot.
_SPEED, _SPEED_WITH_A_BOT, _COST_OF_NOT_OPTIMISING = 400, 200, 3
_NATIVE_SEEDS = 100_000  # The interpreter's are below these.
_LONGEST_NATIVE_GAME = 200_000
_SLICES = 4
_MOST_BOTS, _MOST_FAULTS = 6, 3
_OPTIMISED_STEPS = 250  # For a larger game, optimising takes longer than it saves.


@dataclass
class SeatingRecord:
    """Of the games with one seating."""

    games: int = 0
    decisions: int = 0
    pace: float = 0  # the interpreter's decisions in a second of counted work
    finished: int = 0
    longest: int = 0  # of those that finished
    unfinished: dict[int, int] = field(default_factory=dict)  # by seed, the decisions at which it was left
    handed_back: list["Trouble"] = field(default_factory=list)


class TrialTable:
    def __init__(self, setup: Setup, game: Game, reached: set[Key]) -> None:
        self.setup, self.game, self.reach = setup, game, Reach(inner(game), reached)
        self.records = {seats: SeatingRecord() for seats in seatings(game)}
        self.faulty: list[Trial] = []
        self.is_native = False
        self.steps = sum(len(block.code) for block in inner(game).program.blocks)
        self._seeds, self._native_seed = count(1), _NATIVE_SEEDS
        self._survey: Survey | None = None

    def interpret(self, seconds: float, most_games: int) -> None:
        """Each seating has an equal share."""
        for seats, games in zip(self.records, shares(most_games, len(self.records)), strict=True):
            budget, enough = Budget(seconds / len(self.records)), len(self.faulty) + _MOST_FAULTS
            record = self.records[seats]
            before = record.games + record.decisions
            for _ in range(games):
                if not budget or len(self.faulty) >= enough:
                    break
                self._interpret_one(Replay(self.setup, seats, next(self._seeds)), budget)
            if budget.seconds_spent:
                record.pace = (record.games + record.decisions - before) / budget.seconds_spent

    def _interpret_one(self, replay: Replay, budget: Budget) -> None:
        record = self.records[replay.seats]
        trial = Trial(self.game, replay, self.reach, in_full=replay.seed == 1).play(budget)
        record.games, record.decisions = record.games + 1, record.decisions + trial.decisions
        if trial.faults:
            self.faulty.append(trial)
        elif trial.running:
            record.unfinished[replay.seed] = trial.decisions
        else:
            record.finished, record.longest = record.finished + 1, max(record.longest, trial.decisions)
        self.reach.share()

    def alike(self, seats: Seats) -> SeatingRecord:
        """The record of the same players, whose number may differ."""
        same = (each for own, each in self.records.items() if (own[0], own[-1]) == (seats[0], seats[-1]))
        return next(same, None) or next(iter(self.records.values()))

    def survey(
        self, threads: ThreadPoolExecutor, seconds: float, most_games: int, default: "TrialTable"
    ) -> Callable[[], None]:
        """Starts native play in the background. Call the result to wait for it, and take in what it found."""
        from playrules.native.loading.survey import Survey

        program = inner(self.game).program
        gauges = [] if self._survey else [*self.reach.open_gauges(), *self._text_gauges()]
        secrets = inner(self.game).evaluator.secrets if program.strategies else None
        guessing, left_out = (secrets.guessing_bots, secrets.interpreted_bots) if secrets else ((), ())
        seated = [seats for seats in self.records if seats[-1] not in left_out]
        optimise = self.steps <= _OPTIMISED_STEPS and self is default
        share = seconds / len(seated) / (1 if optimise else _COST_OF_NOT_OPTIMISING)
        speeds = [_SPEED if seats[-1] == "random" else _SPEED_WITH_A_BOT for seats in seated]
        budgets = [
            int(share * speed * default.alike(s).pace) for s, speed in zip(seated, speeds, strict=True)
        ]

        @deep_calls
        def play() -> "list[tuple[SurveyRun, list[Trouble]]]":
            survey = self._survey = self._survey or Survey(program, gauges, guessing, int(optimise))
            runs = zip(seated, shares(most_games, len(seated)), budgets, strict=True)
            return [self._run(survey, *run, seconds) for run in runs]

        future = threads.submit(play)
        return lambda: self._take(seated, future)

    def _run(
        self, survey: "Survey", seats: Seats, games: int, budget: int, seconds: float
    ) -> "tuple[SurveyRun, list[Trouble]]":
        from playrules.native.loading.survey import SurveyRun

        first, deadline = self._native_seed, thread_time() + seconds * SLOWEST_MACHINE
        run, troubles = SurveyRun(first, first + games, 0, min(budget, _LONGEST_NATIVE_GAME)), []
        for _ in range(_SLICES):
            run.budget += budget // _SLICES
            run, more = survey.play(seats, run)
            troubles += more
            if thread_time() > deadline:
                break
        self._native_seed = run.seed
        return run, troubles

    def _take(self, seated: list[Seats], future: "Future[list[tuple[SurveyRun, list[Trouble]]]]") -> None:
        for seats, (run, troubles) in zip(seated, future.result(), strict=True):
            record = self.records[seats]
            record.games += run.finished + len(troubles)
            record.decisions += run.decisions
            record.finished, record.longest = record.finished + run.finished, max(record.longest, run.longest)
            record.unfinished |= {each.seed: each.decisions for each in troubles if each.block < 0}
            record.handed_back += [each for each in troubles if each.block >= 0]
        assert self._survey
        self.is_native = True
        self.reach.take(self._survey.tallies())
        self._replay()

    def _replay(self) -> None:
        """The native engine does not say what went wrong, so the interpreter plays the shortest again."""
        budget, places = Budget(4), set()
        games = [(each, seats) for seats, record in self.records.items() for each in record.handed_back]
        for trouble, seats in sorted(games, key=lambda pair: pair[0].decisions):
            if budget and (place := (trouble.block, seats)) not in places:
                trial = Trial(self.game, Replay(self.setup, seats, trouble.seed), self.reach)
                if trial.play(budget, until=trouble.decisions + 1).faults:
                    self.faulty.append(trial)
                    places.add(place)
        for record in self.records.values():
            record.handed_back.clear()

    def _text_gauges(self) -> list[Gauge]:
        """These are never met. They make the native engine work out prompts, and chosen moves' notes."""
        texts: dict[Instruction, Expr | None] = {}
        for ask in inner(self.game).program.asks:
            prompt = _worked_out(ask.owner.prompt)
            texts[ask] = prompt and for_each_asked(ask, ask.owner, prompt)
            texts |= {action.block.code[1]: _worked_out(action.note) for action in ask.actions}
        return [Gauge((step,), yes_or_no(text)) for step, text in texts.items() if text]


def _worked_out(template: Template) -> Expr | None:
    """Always false, once each value in the text has been worked out."""
    test: Expr | None = None
    for part in expressions_in(template):
        is_none = Apply(BOOL, part.at, builtins.EQUAL, (part, Const(part.type, part.at, None)))
        false = Const(BOOL, part.at, False)
        test = choose(part.at, both(is_none, false), false, test or false)
    return test


def shares(total: int, parts: int) -> list[int]:
    return [len(range(place, total, parts)) for place in range(parts)]


def seatings(game: Game) -> list[Seats]:
    """Random players; each bot against itself; and each against one who plays as no bot would."""
    size, bots = len(game.seats), list(game.bots)[:_MOST_BOTS]
    found = [("random",) * size, *((bot,) * size for bot in bots)]
    return list(dict.fromkeys(found + [("random", *(bot,) * (size - 1)) for bot in bots]))
