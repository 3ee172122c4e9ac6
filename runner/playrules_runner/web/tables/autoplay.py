"""The moves that a table makes unasked: bots' moves, and passes, timed so that their timing tells nothing."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from secrets import SystemRandom
from typing import TYPE_CHECKING, NamedTuple

from playrules_runner.common.seats import only_move
from playrules_runner.web import limits
from playrules_runner.web.executor import off_loop
from playrules_runner.web.tables.store import Chooser, Displaced

if TYPE_CHECKING:
    from playrules_runner.web.tables.table import LiveTable

_luck = SystemRandom()
_REMEMBERED = 12
_LONGEST_IMITATED = 20.0


def _pause() -> float:
    return limits.HIDDEN_PASS * min(_luck.lognormvariate(0, 0.5), 4)


class _PassTimes:
    """How long one player takes to pass when there is a choice, for a forced pass to imitate."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=_REMEMBERED)

    def note(self, seconds: float) -> None:
        self._times.append(min(seconds, _LONGEST_IMITATED))

    def imitated(self) -> float:
        return _luck.choice(self._times) * _luck.lognormvariate(0, 0.15) if self._times else _pause()


class _Due(NamedTuple):
    """A move that will be made for a seat, if the decision and its chooser stay the same."""

    version: int
    chooser: Chooser
    task: asyncio.Task[None]


class Autoplay:
    """Plans change only while the table is held, so no move is called off half made."""

    def __init__(self, table: "LiveTable") -> None:
        self._table, self._match = table, table.match
        self._due: dict[str, _Due] = {}
        self._people: defaultdict[str, _PassTimes] = defaultdict(_PassTimes)
        self._bots: defaultdict[str, _PassTimes] = defaultdict(_PassTimes)
        self.forced: dict[str, str] = {}
        self.may_pass: set[str] = set()

    def is_due(self, seat: str, chooser: Chooser) -> bool:
        due = self._due.get(seat)
        return (
            due is not None
            and (due.version, due.chooser) == (self._match.version, chooser)
            and seat in self._match.state.waiting
        )

    def find_forced_passes(self) -> None:
        """Not for someone who is away: only a seat with nothing to answer with could pass then."""
        table, state = self._table, self._match.state
        present = [seat for seat in state.waiting if table.is_asked(seat) and table.is_connected(seat)]
        offers = {seat: self._match.offers(seat) for seat in present}
        self.may_pass = {
            seat
            for seat in present
            if any(offer.ranges or offer.moves[0].automatic for offer in offers[seat])
        }
        moves = {seat: only_move(offers[seat]) for seat in present}
        self.forced = {seat: str(move) for seat, move in moves.items() if move and move.automatic}

    def hold_pass(self, seat: str, text: str) -> None:
        """A chosen pass waits as a forced one does, or a quick click would show that it was chosen."""
        if seat not in self.forced:
            self._people[seat].note(time.monotonic() - self._table.asked_at(seat))
            self._begin(seat, "person", partial(self._pass, seat, text, "person", _pause()))

    def plan(self) -> None:
        table, match = self._table, self._match
        waiting = [] if table.fault or table.closed else match.state.waiting
        for seat, due in list(self._due.items()):
            has_bot = match.record.seats[seat].bot is not None
            if seat not in waiting or not self.is_due(seat, due.chooser) or has_bot != (due.chooser == "bot"):
                del self._due[seat]
                if due.task is not asyncio.current_task():
                    due.task.cancel()
        # With nobody watching, bots wait.
        for seat in waiting if table.clients else ():
            if seat in self._due:
                continue
            if bot := match.record.seats[seat].bot:
                self._begin(seat, "bot", partial(self._bot_move, seat, bot))
            elif text := self.forced.get(seat):
                delay = limits.QUICK_PASS if match.alone else max(_pause(), self._people[seat].imitated())
                self._begin(seat, "automatic", partial(self._pass, seat, text, "automatic", delay))

    def _begin(self, seat: str, chooser: Chooser, move: Callable[[], Awaitable[None]]) -> None:
        async def attempt() -> None:
            with suppress(Displaced):
                try:
                    await move()
                except Exception as error:
                    async with self._table.locked():
                        await self._table.fail(error)

        self._due[seat] = _Due(self._match.version, chooser, asyncio.create_task(attempt()))

    async def _play_at(self, when: float, seat: str, text: str, chooser: Chooser) -> None:
        await asyncio.sleep(when - time.monotonic())
        async with self._table.locked():
            await self._table.play(seat, text, chooser)

    async def _pass(self, seat: str, text: str, chooser: Chooser, delay: float) -> None:
        await self._play_at(self._table.asked_at(seat) + delay, seat, text, chooser)

    async def _bot_move(self, seat: str, bot: str) -> None:
        match, state, started = self._match, self._match.state, time.monotonic()
        text = await self._table.bots.choose(match, seat, bot)
        passes, forced = await off_loop(
            lambda: (state.read_move(text, seat).automatic, only_move(state.offers(seat)) is not None)
        )
        pace = limits.QUICK_PASS if passes else limits.BOT_PACE
        if passes and not forced:
            self._bots[seat].note(time.monotonic() - started)
        elif passes and len(match.record.people) > 1 and bot.partition(":")[0] == "search":
            # A search takes longer over a real choice, which would show its hand.
            pace = max(pace, self._bots[seat].imitated())
        await self._play_at(started + pace, seat, text, "bot")
