"""Asking a bot for its move. A search runs in another process, where it cannot hold up a table."""

import asyncio
import json
import sys
import time
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

import playrules
from playrules_runner.common.seats import default_bot, only_move
from playrules_runner.web import limits
from playrules_runner.web.errors import Refusal, log
from playrules_runner.web.executor import off_loop
from playrules_runner.web.tables.match import Match

_IDLE_PROCESS = 120.0


def on_offer(game: playrules.Game) -> dict[str, str]:
    return game.bots | {
        "search": "Thinks ahead for about a second a move.",
        "random": "Plays any legal move.",
    }


def usual_bot(game: playrules.Game) -> str:
    return default_bot(game, for_a_person=True)


def check_bot(game: playrules.Game, name: str) -> None:
    playrules.Bot(game, name)
    if name.startswith("search:") and int(name.removeprefix("search:")) > limits.PLAYOUTS:
        raise Refusal(f"A search here takes at most {limits.PLAYOUTS:,} playouts.")


@dataclass
class _Searcher:
    process: Process
    table: str = ""
    idle_since: float = 0

    async def stop(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.communicate()


class Bots:
    def __init__(self) -> None:
        self._idle: list[_Searcher] = []
        self._places = asyncio.Semaphore(limits.SEARCHES)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._searches: set[asyncio.Task[str | None]] = set()

    async def choose(self, match: Match, seat: str, name: str) -> str:
        state, seed = match.state, match.bot_seed
        if name.partition(":")[0] == "search":
            if only := await off_loop(lambda: only_move(state.offers(seat))):
                return str(only)
            if move := await self._search(match, state, seat, name):
                return move
            name = default_bot(match.game, for_a_person=False)
        return await off_loop(lambda: str(playrules.Bot(state.game, name, seed=seed).choose(state, seat)))

    async def _search(self, match: Match, state: playrules.State, seat: str, name: str) -> str | None:
        """A table has one search at a time, even one whose answer is no longer wanted."""
        table = match.record.id
        question = {"table": table, "rules": match.rules, "seed": state.seed, "moves": state.played}
        question |= {"seat": seat, "bot": name, "bot_seed": match.bot_seed}
        turn = self._turns.setdefault(table, asyncio.Lock())
        try:
            async with asyncio.timeout(limits.SEARCH_TIME):
                await turn.acquire()
                search = asyncio.create_task(self._ask(table, json.dumps(question)))
                self._searches.add(search)
                search.add_done_callback(self._searches.discard)
                search.add_done_callback(lambda _: turn.release())
                # A late search runs on, since it may be compiling the game for the next.
                return await asyncio.shield(search)
        except TimeoutError:
            log.warning("A search gave no answer in time, so a quicker bot moves instead.")
            return None

    async def _ask(self, table: str, question: str) -> str | None:
        searcher = None
        try:
            # With every process taken, a quicker bot moves instead, so that slow tables stall no other.
            await asyncio.wait_for(self._places.acquire(), limits.SEARCH_WAIT)
        except TimeoutError:
            return None
        try:
            async with asyncio.timeout(limits.SEARCHER_TIME):
                searcher = await self._searcher_for(table)
                assert searcher.process.stdin and searcher.process.stdout
                searcher.process.stdin.write(question.encode() + b"\n")
                answer: str | None = json.loads(await searcher.process.stdout.readline())
            searcher.table, searcher.idle_since = table, time.monotonic()
            self._idle.append(searcher)
            searcher = None
            return answer
        except (OSError, ValueError) as error:
            log.warning("A search failed (%s), so a quicker bot moves instead.", type(error).__name__)
            return None
        finally:
            self._places.release()
            if searcher:
                await searcher.stop()

    async def _searcher_for(self, table: str) -> _Searcher:
        if not self._idle:
            command = [sys.executable, "-P", "-m", "playrules_runner.web.tables.searcher"]
            return _Searcher(await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE))
        searcher = next((each for each in self._idle if each.table == table), self._idle[-1])
        self._idle.remove(searcher)
        return searcher

    async def tidy(self, idle_for: float = _IDLE_PROCESS) -> None:
        while self._idle and time.monotonic() - self._idle[0].idle_since >= idle_for:
            await self._idle.pop(0).stop()

    async def close(self) -> None:
        for search in self._searches:
            search.cancel()
        await asyncio.gather(*self._searches, return_exceptions=True)
        await self.tidy(0)
