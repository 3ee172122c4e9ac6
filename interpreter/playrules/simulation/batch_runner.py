"""Plays any run of a plan's games in this process, on the engine that the plan names."""

import time
from array import array
from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from playrules._errors import PlayError
from playrules._facade import inner
from playrules._limits import deep_calls
from playrules.bots.search.halving import engine_for
from playrules.bots.trained.fitting import network_for
from playrules.engine.ledger import UNFINISHED, Ledger, action_names
from playrules.engine.uptake import Rows
from playrules.simulation.cards.notes import Notebook
from playrules.simulation.cards.totals import ROW_SUMS, RowTotals, summed
from playrules.simulation.faults import Fault, fault_at
from playrules.simulation.figures import Figures, Plain
from playrules.simulation.measures import Measures
from playrules.simulation.plan import Plan, Seat, Variant, searches, seat_name
from playrules.simulation.playout import Playout, Watcher, game_seed
from playrules.simulation.rotation import bot_labels, orders
from playrules.simulation.totals import Batch, Totals, merged

if TYPE_CHECKING:
    from playrules.native.loading.library import Library

# The most games whose columns are held at once.
LEDGER_GAMES = 25_000
_MOST_NOTE_WORDS = 2_000_000

Faults = dict[Hashable, Fault]
Uptake = dict[int, RowTotals]


class _Overrun(Exception):
    """Its argument is the game's index."""


class _Seating(NamedTuple):
    """A run of games with the bots in one order."""

    seats: Sequence[Seat]
    bots: Sequence[str]  # their names, if the bots rotate
    ledger: Ledger
    notebook: Notebook | None
    unplayed: Collection[int]  # the entries that are left to the interpreter

    def clear(self, entry: int) -> None:
        for column in self.ledger.columns:
            column[entry] = 0
        if self.notebook:
            self.notebook.clear(entry)


class BatchRunner:
    """Making one compiles whatever the plan needs."""

    @deep_calls
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._variants = [_VariantRunner(plan, variant) for variant in plan.variants]
        for game, seat in plan.seats:
            if plan.native and searches(game, seat):
                engine_for(inner(game).evaluator, "native")

    @deep_calls
    def play(self, indexes: range) -> Batch:
        batch, step = Batch(), min(variant.most_seeds for variant in self._variants)
        for start in range(0, len(indexes), step):
            batch = batch.merged(self._play(indexes[start : start + step]))
            if batch.overrun:
                break
        return batch

    def _play(self, indexes: range) -> Batch:
        started, variants, handed_back = time.perf_counter(), {}, Counter[str]()
        baseline: Figures | None = None
        for number, variant in enumerate(self._variants):
            try:
                figures, faults, uptake = variant.play(indexes, handed_back)
            except _Overrun as overrun:
                return Batch(overrun=(number, overrun.args[0]))
            pairings = figures.pairings(baseline) if baseline else {}
            variants[number] = Totals(figures.tallies(), pairings, figures.histograms, faults, uptake)
            baseline = baseline or figures
        return Batch(len(indexes), time.perf_counter() - started, variants, handed_back=handed_back)


class _VariantRunner:
    """Plays one variant."""

    def __init__(self, plan: Plan, variant: Variant) -> None:
        self._plan, self._game, self._seats = plan, variant.game, variant.seats
        self._program, self._limit = inner(variant.game).program, variant.limit
        self._actions = action_names(self._program)
        self._orders = orders(variant.seats, plan.rotate)
        self._rows = Rows(self._program) if plan.cards else None
        games = _MOST_NOTE_WORDS // (self._rows.game_words + 1) if self._rows else LEDGER_GAMES
        self.most_seeds = max(1, min(games, LEDGER_GAMES) // len(self._orders))
        self._asked = Measures(variant.game, plan.measures, plan.by)
        self._luck = plan.arrangement(variant)
        self._library: Library | None = None
        if plan.native and not plan.why_interpreted(variant):
            from playrules.native.loading import library

            guessing = inner(self._game).evaluator.secrets.guessing_bots
            self._library = library.Library(
                self._program,
                self._asked.probes,
                uptake=plan.cards,
                guessing=guessing,
                luck=self._luck,
                features=variant.features,
            )

    def play(self, indexes: range, handed_back: Counter[str]) -> tuple[Figures, Faults, Uptake]:
        """Counts in `handed_back` the games that the native engine gave up."""
        if self._plan.challenger is not None:
            return *self._challenge(self._plan.challenger, indexes), {}
        seatings = [self._begin(order, indexes) for order in self._orders]
        watched = [each.ledger.ending[: max(self._limit.watched - indexes.start, 0)] for each in seatings]
        end = min((each.index(UNFINISHED) for each in watched if UNFINISHED in each), default=len(indexes))
        faults: Faults = {}
        faulted = []
        for entry in sorted({entry for each in seatings for entry in each.unplayed if entry < end}):
            unplayed = [each for each in seatings if entry in each.unplayed]
            found = [fault for each in unplayed if (fault := self._interpret(each, entry, indexes[entry]))]
            if self._library:
                handed_back += Counter(faulted=len(found), outgrown=len(unplayed) - len(found))
            if found:
                # The seed is left out of every seating, so that the bots still have the same luck.
                faults = merged(faults, found[0])
                faulted.append(entry)
                for each in seatings:
                    each.clear(entry)
                if self._plan.stops_at_fault:
                    return Figures(Plain(), 0, ()), faults, {}
        if end < len(indexes):
            raise _Overrun(indexes[end])
        figures = Figures(self._library or Plain(), len(indexes), faulted)
        for each in seatings:
            figures.add_ledger(each.ledger, self._program, self._actions, self._asked, each.bots)
        return figures, faults, self._uptake(seatings)

    def _begin(self, order: Sequence[int], indexes: range) -> _Seating:
        """Plays what the native engine can."""
        seats, labels = [self._seats[place] for place in order], bot_labels(self._seats)
        bots = [labels[place] for place in order if self._plan.rotate]
        notebook = Notebook(self._rows, len(indexes)) if self._rows else None
        if not self._library:
            ledger = Ledger.blank(self._program, self._asked.probes, len(indexes))
            return _Seating(seats, bots, ledger, notebook, range(len(indexes)))
        if notebook:
            from playrules.native.loading.uptake import keep_notes

            keep_notes(self._library, notebook.words)
        names = [seat for seat in seats if isinstance(seat, str)]
        sitters = [network_for(inner(self._game), name) or name for name in names]
        ledger = self._library.play(sitters, self._plan.seed, indexes, *self._limit)
        return _Seating(seats, bots, ledger, notebook, set(ledger.handed_back))

    def _interpret(self, seating: _Seating, entry: int, index: int) -> Faults:
        watcher = None
        if seating.notebook:
            seating.notebook.clear(entry)
            watcher = partial(seating.notebook.note, entry)
        try:
            playout = self._playout(seating.seats, index, watcher)
            playout.write(seating.ledger, entry, self._actions, self._asked.probes)
        except PlayError as error:
            return fault_at(error, index, game_seed(self._plan.seed, index), seating.seats, self._plan.luck)
        return {}

    def _uptake(self, seatings: Sequence[_Seating]) -> Uptake:
        if not self._rows:
            return {}
        played, sums = [(each.ledger, each.notebook.words) for each in seatings if each.notebook], None
        alike = len(set(map(seat_name, self._seats))) == 1
        if self._library:
            from playrules.native.loading.uptake import sum_notes

            sums = sum_notes(self._library, played, len(self._rows.names), ROW_SUMS, bots_alike=alike)
        if sums is None:
            sums = summed(self._rows, played, bots_alike=alike)
        return {row: RowTotals(each) for row, each in sums.items()}

    def _playout(self, seats: Sequence[Seat], index: int, watcher: Watcher | None = None) -> Playout:
        seed = game_seed(self._plan.seed, index)
        plan, most = self._plan, self._limit.decisions
        playout = Playout(
            self._game, seats, seed, most, self._luck, plan.luck, native=plan.native, watcher=watcher
        )
        if playout.outcome.ending == UNFINISHED and index < self._limit.watched:
            raise _Overrun(index)
        return playout

    def _challenge(self, challenger: Seat, indexes: range) -> tuple[Figures, Faults]:
        """Plays each seed twice: with the challenger in one seat, and as it would have gone without."""
        faults: Faults = {}
        faulted = []
        columns = [array("q", [0]) * len(indexes) for _ in range(7)]
        for entry, index in enumerate(indexes):
            seed, seat = game_seed(self._plan.seed, index), index % len(self._seats)
            row, stopped = [], False
            try:
                for seats in (self._seats, (*self._seats[:seat], challenger, *self._seats[seat + 1 :])):
                    outcome = self._playout(seats, index).outcome
                    stopped |= outcome.ending == UNFINISHED
                    row += [seat in outcome.winners, outcome.payoffs[seat]]
            except PlayError as error:
                faults = merged(faults, fault_at(error, index, seed, seats, self._plan.luck))
                faulted.append(entry)
                continue
            for column, value in zip(columns, [*row, -row[0], -row[1], stopped], strict=True):
                column[entry] = value
        figures = Figures(Plain(), len(indexes), faulted)
        figures.add_mean(("skill", "unfinished"), [columns[6]])
        for place, name in enumerate(("win_rate", "payoff")):
            random, skilled, less_random = columns[place:6:2]
            figures.add_mean(("skill", "skilled", name), [skilled])
            figures.add_mean(("skill", "random", name), [random])
            figures.add_mean(("skill", "gain", name), [skilled, less_random])
        return figures, faults
