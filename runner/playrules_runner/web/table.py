"""A table in play: who is at it, whose move is due, and telling everyone.

The game is touched only in a thread, with the table's lock held, so a slow rule stops only this table.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

import playrules
from playrules_runner.terminal.choices import only_move
from playrules_runner.web import limits, telling, timing
from playrules_runner.web.bots import Bots
from playrules_runner.web.errors import Refusal, fault_text, tell_host
from playrules_runner.web.match import Match
from playrules_runner.web.store import Chooser, Displaced
from playrules_runner.web.telling import Data, Viewer


class _Due(NamedTuple):
    """A move that the server will make for a seat, if the decision and its chooser stay the same."""

    version: int
    chooser: Chooser
    task: asyncio.Task[None]


class Table:
    def __init__(self, match: Match, bots: Bots) -> None:
        self.match, self.bots = match, bots
        self.viewers: list[Viewer] = []
        self.fault: Exception | None = None
        self.closed = False
        self.last_used = self._asked_at = time.monotonic()
        self._last_seen = dict.fromkeys(match.record.seats, self.last_used)
        self._version = match.version
        self._lock = asyncio.Lock()
        self._due: dict[str, _Due] = {}
        self._habits: defaultdict[tuple[str, bool], timing.Habit] = defaultdict(timing.Habit)
        self._forced: dict[str, str] = {}
        self._abandoned: set[str] = set()

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        async with self._lock:
            if self.closed:
                raise Displaced
            self.last_used = time.monotonic()
            try:
                yield
            except Displaced:
                self.close(telling.TRY_AGAIN)
                raise

    def close(self, code: int) -> None:
        self.closed = True
        for viewer in self.viewers:
            viewer.close(code)
        for seat in list(self._due):
            self._call_off(seat)

    async def join(self, viewer: Viewer) -> None:
        async with self.held():
            seat, match = viewer.seat, self.match
            most = limits.CONNECTIONS_PER_SEAT if seat else limits.SPECTATORS
            if sum(other.seat == seat for other in self.viewers) >= most:
                raise Refusal(f"This link is already open in {most} places.", 429)
            if seat and not match.record.seats[seat].opened:
                await asyncio.to_thread(match.amend_seat, seat, opened=True)
            viewer.send(await asyncio.to_thread(lambda: telling.encoded(telling.hello(match, viewer))))
            arrives = seat and not self._is_connected(seat)
            self.viewers.append(viewer)
            if seat and arrives:
                self._last_seen[seat] = time.monotonic()
            await self.update(only=None if arrives else [viewer])

    async def leave(self, viewer: Viewer) -> None:
        with suppress(Displaced):
            async with self.held():
                if viewer in self.viewers:
                    self.viewers.remove(viewer)
                    leaves = viewer.seat and not self._is_connected(viewer.seat)
                    if viewer.seat and leaves:
                        self._last_seen[viewer.seat] = time.monotonic()
                    await self.update(only=None if leaves else [])

    def needs_telling(self) -> bool:
        """Whether the mere passing of time has changed what its people may do."""
        return bool(self.viewers) and not self._lock.locked() and self._abandoned != self.abandoned()

    def abandoned(self) -> set[str]:
        now, match = time.monotonic(), self.match

        def has_left(seat: str) -> bool:
            if not self._is_connected(seat):
                return now - self._last_seen[seat] >= limits.ABSENT_AFTER
            return seat in match.state.waiting and now - self._asked(seat) >= limits.IDLE_AFTER

        playing = [] if match.state.over else match.record.people
        return {seat for seat in playing if not match.record.seats[seat].bot and has_left(seat)}

    def wake(self, seat: str) -> None:
        self._last_seen[seat] = time.monotonic()

    def is_asked(self, seat: str | None) -> bool:
        """Whether the person in that seat has a move to make."""
        if seat is None or seat not in self.match.state.waiting or self.match.record.seats[seat].bot:
            return False
        return not self._is_due(seat, "person")

    async def choose(self, seat: str, text: str) -> None:
        """A person's move. Call it with the table held."""
        match = self.match
        if not match.alone:
            move = await asyncio.to_thread(match.state.read_move, text, seat)
            if move.automatic:
                if seat not in self._forced:
                    self._habits[seat, False].note(time.monotonic() - self._asked(seat))
                    self._plan(seat, "person", self._pass(seat, str(move), "person", timing.floor()))
                await self.update(only=[viewer for viewer in self.viewers if viewer.seat == seat])
                return
        await self._play(seat, text, "automatic" if seat in self._forced else "person")

    async def update(
        self, change: Callable[[], None] | None = None, only: list[Viewer] | None = None
    ) -> None:
        """Make a change, tell the viewers, and see to what is due. Call it with the table held."""

        def work() -> list[tuple[Viewer, str]]:
            if change:
                change()
            self._forced = self._forced_passes()
            if only is None:
                self._abandoned = self.abandoned()
            scenes: dict[str | None, Data] = {}
            return [(each, self._message(each, scenes)) for each in (self.viewers if only is None else only)]

        for viewer, message in await asyncio.to_thread(work):
            viewer.send(message)
        if self._version != self.match.version:
            self._version, self._asked_at = self.match.version, time.monotonic()
        self._plan_what_is_due()

    async def _play(self, seat: str, text: str, chooser: Chooser) -> None:
        def play() -> None:
            self.match.play(seat, text, chooser)
            self.fault = None

        try:
            await self.update(play)
        except playrules.PlayError as error:
            await self._fail(error)

    async def _fail(self, error: Exception) -> None:
        self._note_fault(error)
        await self.update()

    def _note_fault(self, error: Exception) -> None:
        if str(error) != str(self.fault):
            tell_host(error)
        self.fault = error

    def _is_connected(self, seat: str) -> bool:
        return any(viewer.seat == seat for viewer in self.viewers)

    def _asked(self, seat: str) -> float:
        return max(self._asked_at, self._last_seen[seat])

    def _is_due(self, seat: str, chooser: Chooser) -> bool:
        return seat in self._due and self._due[seat][:2] == (self.match.version, chooser)

    def _forced_passes(self) -> dict[str, str]:
        """Not for someone who is away: only a seat with nothing to answer with could pass then."""
        state = self.match.state
        present = [seat for seat in state.waiting if self.is_asked(seat) and self._is_connected(seat)]
        moves = {seat: only_move(state.offers(seat)) for seat in present}
        return {seat: str(move) for seat, move in moves.items() if move and move.automatic}

    def _plan_what_is_due(self) -> None:
        match = self.match
        wanted: dict[str, Chooser] = {}
        for seat in match.state.waiting if self.viewers and not (self.fault or self.closed) else ():
            if match.record.seats[seat].bot:
                wanted[seat] = "bot"
            elif seat in self._forced:
                wanted[seat] = "automatic"
            elif self._is_due(seat, "person") and self._is_connected(seat):
                wanted[seat] = "person"
        for seat in list(self._due):
            if seat not in wanted or not self._is_due(seat, wanted[seat]):
                self._call_off(seat)
        for seat, chooser in wanted.items():
            if seat in self._due:
                continue
            if chooser == "bot":
                self._plan(seat, chooser, self._bot_move(seat))
            else:
                hidden = max(timing.floor(), self._habits[seat, False].imitated())
                delay = limits.QUICK_PASS if match.alone else hidden
                self._plan(seat, chooser, self._pass(seat, self._forced[seat], chooser, delay))

    def _plan(self, seat: str, chooser: Chooser, move: Coroutine[Any, Any, None]) -> None:
        async def attempt() -> None:
            with suppress(Displaced):
                try:
                    await move
                except Displaced:
                    raise
                except Exception as error:
                    async with self.held():
                        await self._fail(error)

        task = asyncio.create_task(attempt())
        # It may be called off before it starts.
        task.add_done_callback(lambda _: move.close())
        self._due[seat] = _Due(self.match.version, chooser, task)

    def _call_off(self, seat: str) -> None:
        if (task := self._due.pop(seat).task) is not asyncio.current_task():
            task.cancel()

    async def _pass(self, seat: str, text: str, chooser: Chooser, delay: float) -> None:
        await asyncio.sleep(self._asked(seat) + delay - time.monotonic())
        async with self.held():
            await self._play(seat, text, chooser)

    async def _bot_move(self, seat: str) -> None:
        match, started = self.match, time.monotonic()
        state, habit = match.state, self._habits[seat, True]
        text = await self.bots.choose(match, seat, str(match.record.seats[seat].bot))
        passes, forced = await asyncio.to_thread(
            lambda: (state.read_move(text, seat).automatic, only_move(state.offers(seat)) is not None)
        )
        pace = limits.QUICK_PASS if passes else limits.BOT_PACE
        if passes and not forced:
            habit.note(time.monotonic() - started)
        elif passes and len(match.record.people) > 1:
            # A search takes longer over a real choice, which would show its hand.
            searches = str(match.record.seats[seat].bot).startswith("search")
            pace = max(pace, habit.imitated()) if searches else pace
        await asyncio.sleep(started + pace - time.monotonic())
        async with self.held():
            await self._play(seat, text, "bot")

    def _message(self, viewer: Viewer, scenes: dict[str | None, Data]) -> str:
        match, seat, record = self.match, viewer.seat, self.match.record
        if viewer.replay:
            scene = self._scene(viewer.replay, seat)
        else:
            scene = scenes[seat] = scenes.get(seat) or self._scene(match.state, seat)
        seats = {
            name: {
                "name": sitter.name,
                "bot": sitter.bot,
                "connected": self._is_connected(name),
                "can_take_over": name in self._abandoned and seat not in (None, name),
            }
            for name, sitter in record.seats.items()
        }
        rematch = dict(record.rematch).get(seat)
        # The details may name a hidden card, which matters only among people.
        in_full = viewer.is_host and len(record.people) < 2
        message = {
            "type": "state",
            "version": match.version,
            "seats": seats,
            "passing": seat is not None and (seat in self._forced or self._is_passing(seat)),
            "can_undo": not viewer.replay and match.can_undo(seat),
            "can_hint": self.is_asked(seat),
            "fault": self.fault and fault_text(self.fault, in_full=in_full),
            "replay": viewer.replay and {"step": len(viewer.replay.played), "steps": len(match.moves)},
            "rematch": rematch and telling.link(rematch),
        }
        return telling.encoded(message | scene | telling.news(viewer.replay or match.state, viewer))

    def _is_passing(self, seat: str) -> bool:
        return seat in self.match.state.waiting and self._is_due(seat, "person")

    def _scene(self, state: playrules.State, seat: str | None) -> Data:
        try:
            offers = state.offers(seat) if self.is_asked(seat) else []
            return {"view": state.view(seat).to_dict()} | telling.choices(offers)
        except playrules.PlayError as error:
            # A prompt or a note has failed. A spectator is shown neither.
            self._note_fault(error)
            return {"view": state.view(None).to_dict() | {"seat": seat}} | telling.choices([])
