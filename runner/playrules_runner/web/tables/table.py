"""A table in play: who is at it, and telling them what happens.

The game is touched only in a thread, with the table held, so a slow rule stops only this table.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import playrules
from playrules_runner.web import limits
from playrules_runner.web.errors import Refusal, fault_text, tell_host
from playrules_runner.web.executor import off_loop
from playrules_runner.web.tables import messages
from playrules_runner.web.tables.autoplay import Autoplay
from playrules_runner.web.tables.bots import Bots
from playrules_runner.web.tables.match import Match
from playrules_runner.web.tables.messages import Client, Data
from playrules_runner.web.tables.store import Chooser, Displaced


class LiveTable:
    def __init__(self, match: Match, bots: Bots) -> None:
        self.match, self.bots = match, bots
        self.clients: list[Client] = []
        self.fault: Exception | None = None
        self.closed = False
        self.last_used = self._asked_at = time.monotonic()
        self._last_seen = dict.fromkeys(match.record.seats, self.last_used)
        self._version = match.version
        self._lock = asyncio.Lock()
        self._autoplay = Autoplay(self)
        self._abandoned: set[str] = set()
        self._choices: dict[str, Data] = {}

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        async with self._lock:
            if self.closed:
                raise Displaced
            self.last_used = time.monotonic()
            try:
                yield
            except Displaced:
                self.close(messages.TRY_AGAIN)
                raise

    def close(self, code: int) -> None:
        self.closed = True
        for client in self.clients:
            client.close(code)
        self._autoplay.plan()

    async def join(self, client: Client) -> None:
        async with self.locked():
            seat, match = client.seat, self.match
            most = limits.CONNECTIONS_PER_SEAT if seat else limits.SPECTATORS
            if sum(other.seat == seat for other in self.clients) >= most:
                raise Refusal(f"This link is already open in {most} places.", 429)
            if seat and not match.record.seats[seat].opened:
                await off_loop(match.amend_seat, seat, opened=True)
            client.send(await off_loop(lambda: messages.encoded(messages.hello(match, client))))
            # The disk may have been full, so a reload tries again. A faulty rule stays faulty.
            retries = self.fault is not None and not isinstance(self.fault, playrules.RuleError)
            if retries:
                self.fault = None
            arrives = seat is not None and not self.is_connected(seat)
            if seat and arrives:
                self.wake(seat)
            self.clients.append(client)
            await self.update(only=None if arrives or retries else [client])

    async def leave(self, client: Client) -> None:
        with suppress(Displaced):
            async with self.locked():
                if client in self.clients:
                    self.clients.remove(client)
                    if client.seat and not self.is_connected(client.seat):
                        self.wake(client.seat)
                        await self.update()

    def is_connected(self, seat: str) -> bool:
        return any(client.seat == seat for client in self.clients)

    def wake(self, seat: str) -> None:
        self._last_seen[seat] = time.monotonic()

    def asked_at(self, seat: str) -> float:
        return max(self._asked_at, self._last_seen[seat])

    def is_asked(self, seat: str | None) -> bool:
        """Whether the person in that seat has a move to make."""
        if seat is None or seat not in self.match.state.waiting or self.match.record.seats[seat].bot:
            return False
        return not self._autoplay.is_due(seat, "person")

    def abandoned(self) -> set[str]:
        now, match = time.monotonic(), self.match

        def has_left(seat: str) -> bool:
            if not self.is_connected(seat):
                return now - self._last_seen[seat] >= limits.ABSENT_AFTER
            return seat in match.state.waiting and now - self.asked_at(seat) >= limits.IDLE_AFTER

        playing = [] if match.state.over or match.alone else match.record.people
        return {seat for seat in playing if not match.record.seats[seat].bot and has_left(seat)}

    def needs_update(self) -> bool:
        """Whether the mere passing of time has changed what its people may do."""
        return bool(self.clients) and not self._lock.locked() and self._abandoned != self.abandoned()

    # The table must be held for all that follows.

    async def choose(self, seat: str, text: str) -> None:
        """A person's move."""
        if seat in self._autoplay.may_pass and not (self.match.alone or self.fault):
            move = await off_loop(self.match.state.read_move, text, seat)
            if move.automatic:
                self._autoplay.hold_pass(seat, str(move))
                await self.update(only=[client for client in self.clients if client.seat == seat])
                return
        await self.play(seat, text, "automatic" if seat in self._autoplay.forced else "person")

    async def play(self, seat: str, text: str, chooser: Chooser) -> None:
        def play() -> None:
            self.match.play(seat, text, chooser)
            self.fault = None

        try:
            await self.update(play)
        except playrules.PlayError as error:
            await self.fail(error)

    async def fail(self, error: Exception) -> None:
        self._note_fault(error)
        await self.update()

    async def update(
        self, change: Callable[[], None] | None = None, only: list[Client] | None = None
    ) -> None:
        """Make a change, tell the clients, and see to what is due."""

        def work() -> list[tuple[Client, str]]:
            if change:
                change()
            if self._version != self.match.version:
                self._version, self._asked_at = self.match.version, time.monotonic()
                self._choices = {}
            self._autoplay.find_forced_passes()
            if only is None:
                self._abandoned = self.abandoned()
            scenes: dict[str | None, Data] = {}
            return [(each, self._message(each, scenes)) for each in (self.clients if only is None else only)]

        for client, message in await off_loop(work):
            client.send(message)
        self._autoplay.plan()

    def _note_fault(self, error: Exception) -> None:
        if str(error) != str(self.fault):
            tell_host(error)
        self.fault = error

    def _message(self, client: Client, scenes: dict[str | None, Data]) -> str:
        match, seat, record = self.match, client.seat, self.match.record
        if client.replay:
            scene = self._scene(client.replay, seat)
        else:
            scene = scenes[seat] = scenes.get(seat) or self._scene(match.state, seat)
        seats = {
            name: {
                "name": sitter.name,
                "bot": sitter.bot,
                "connected": self.is_connected(name),
                "can_take_over": name in self._abandoned and seat not in (None, name),
            }
            for name, sitter in record.seats.items()
        }
        rematch = dict(record.rematch).get(seat)
        passing = seat in self._autoplay.forced or (
            seat is not None and self._autoplay.is_due(seat, "person")
        )
        # The details may name a hidden card, which matters only among people.
        in_full = client.is_host and len(record.people) < 2
        message = {
            "type": "state",
            "version": match.version,
            "seats": seats,
            "passing": passing and not self.fault,
            "can_undo": not client.replay and match.can_undo(seat),
            "can_hint": self.is_asked(seat),
            "fault": self.fault and fault_text(self.fault, in_full=in_full),
            "replay": client.replay and {"step": len(client.replay.played), "steps": len(match.moves)},
            "rematch": rematch and messages.link(rematch),
        }
        return messages.encoded(message | scene | messages.news(client.replay or match.state, client))

    def _scene(self, state: playrules.State, seat: str | None) -> Data:
        try:
            if seat is None or not self.is_asked(seat):
                return {"view": state.view(seat).to_dict()} | messages.choices([])
            # They can be many, and stay the same while others make a simultaneous choice.
            if seat not in self._choices:
                self._choices[seat] = messages.choices(self.match.offers(seat))
            return {"view": state.view(seat).to_dict()} | self._choices[seat]
        except playrules.PlayError as error:
            # A prompt or a note has failed. A spectator is shown neither.
            self._note_fault(error)
            return {"view": state.view(None).to_dict() | {"seat": seat}} | messages.choices([])
