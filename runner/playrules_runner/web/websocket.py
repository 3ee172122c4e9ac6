"""One WebSocket: the messages that a page may send, and the handler of each."""

import asyncio
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

import playrules
from playrules_runner.web import limits
from playrules_runner.web.errors import Refusal, fault_text, tell_host
from playrules_runner.web.executor import off_loop
from playrules_runner.web.guards import TokenBucket, is_host
from playrules_runner.web.payloads import clean_name, json_object, optional, required
from playrules_runner.web.tables import messages
from playrules_runner.web.tables.bots import usual_bot
from playrules_runner.web.tables.messages import Client, Data
from playrules_runner.web.tables.registry import Registry
from playrules_runner.web.tables.store import Displaced
from playrules_runner.web.tables.table import LiveTable

_BROKEN = 4500


async def serve_socket(registry: Registry, socket: WebSocket) -> None:
    # A browser is told nothing of a refused handshake, so it is accepted and closed with a reason.
    await socket.accept()
    client, table = Client(None, is_host(socket)), None
    sending = asyncio.create_task(_send(socket, client))
    try:
        table, client.seat = await registry.find(socket.path_params["token"])
        await table.join(client)
        await _Handler(registry, table, client).listen(socket)
    except Displaced:
        client.close(messages.TRY_AGAIN)
    except Refusal as refusal:
        client.send(_refused(str(refusal)))
        client.close(messages.GONE if refusal.status == 404 else messages.TOO_MANY)
    except Exception as error:
        tell_host(error)
        client.send(_refused(fault_text(error, in_full=False)))
        client.close(_BROKEN)
    finally:
        client.close(messages.TRY_AGAIN)
        if table:
            await table.leave(client)
        with suppress(TimeoutError):
            await asyncio.wait_for(sending, limits.BODY_TIME)


async def _send(socket: WebSocket, client: Client) -> None:
    with suppress(WebSocketDisconnect, RuntimeError, OSError):
        while isinstance(item := await client.outbox.get(), str):
            await socket.send_text(item)
        await socket.close(item)


def _refused(message: str, rule: str | None = None, *, stale: bool = False) -> Data:
    return {"type": "refused", "message": message, "rule": rule, "stale": stale}


class _Handler:
    """A message of type `move` goes to `_on_move`, and so on, with the table locked."""

    def __init__(self, registry: Registry, table: LiveTable, client: Client) -> None:
        self._registry, self._table, self._client, self._match = registry, table, client, table.match
        self._hinting: asyncio.Task[None] | None = None

    async def listen(self, socket: WebSocket) -> None:
        bucket = TokenBucket(*limits.MESSAGES)
        try:
            while (frame := await socket.receive())["type"] == "websocket.receive":
                if self._client.closed:
                    return
                if not bucket.spend():
                    raise Refusal("Too many messages, too fast.", 429)
                await self._dispatch(frame.get("text") or "")
        finally:
            if self._hinting:
                self._hinting.cancel()

    async def _dispatch(self, text: str) -> None:
        try:
            message = json_object(text)
            if not (handler := getattr(self, f"_on_{required(message, 'type', str)}", None)):
                raise Refusal("There is no such type of message.")
            async with self._table.locked():
                await handler(message)
        except Refusal as refusal:
            self._client.send(_refused(str(refusal), stale=refusal.stale))
        except playrules.IllegalMove as error:
            self._client.send(_refused(str(error), error.rule))
        except Displaced:
            raise
        except Exception as error:
            tell_host(error)
            self._client.send(_refused(fault_text(error, in_full=False)))

    def _seat(self) -> str:
        if self._client.seat is None:
            raise Refusal("A spectator cannot do that.")
        return self._client.seat

    def _asked_seat(self, version: int) -> str:
        seat = self._seat()
        if version != self._match.version:
            raise Refusal("The game has moved on.", stale=True)
        if self._match.record.seats[seat].bot:
            raise Refusal("A bot is playing your seat. Take it back first.")
        if not self._table.autoplay.is_asked(seat):
            raise Refusal("It is not your move.", stale=True)
        return seat

    async def _on_move(self, message: Data) -> None:
        text = required(message, "text", str)
        await self._table.choose(self._asked_seat(required(message, "version", int)), text)

    async def _on_check(self, message: Data) -> None:
        text = required(message, "text", str)
        seat, state = self._asked_seat(required(message, "version", int)), self._match.state
        answer = {"type": "checked", "text": text, "move": None, "message": None, "rule": None}
        try:
            answer["move"] = await off_loop(lambda: str(state.read_move(text, seat)))
        except playrules.IllegalMove as error:
            answer |= {"message": str(error), "rule": error.rule}
        self._client.send(answer)

    async def _on_hint(self, _: Data) -> None:
        version = self._match.version
        seat = self._asked_seat(version)

        async def think() -> None:
            try:
                move = await self._table.bots.choose(self._match, seat, usual_bot(self._match.game))
                answer = {"type": "hint", "version": version, "move": move}
            except playrules.PlayrulesError:
                answer = _refused("There is no hint for this move.")
            if self._match.version == version:
                self._client.send(answer)

        if self._hinting:
            self._hinting.cancel()
        self._hinting = asyncio.create_task(think())

    async def _on_undo(self, _: Data) -> None:
        def undo() -> None:
            self._match.undo(self._seat())
            self._table.fault = None
            for client in self._table.clients:
                client.told = client.replay = None

        await self._table.update(undo)

    async def _on_name(self, message: Data) -> None:
        seat = self._seat()
        name = clean_name(required(message, "name", str)) or seat
        await self._table.update(partial(self._match.amend_seat, seat, name=name))

    async def _on_take_over(self, message: Data) -> None:
        seat = required(message, "seat", str)
        if seat == self._seat() or seat not in self._table.presence.abandoned():
            raise Refusal("A bot can take over only a seat that its player has left.")
        await self._table.update(partial(self._match.amend_seat, seat, bot=usual_bot(self._match.game)))

    async def _on_take_back(self, _: Data) -> None:
        seat = self._seat()
        if not self._match.record.seats[seat].bot:
            raise Refusal("The seat is yours already.")
        self._table.presence.wake(seat)
        await self._table.update(partial(self._match.amend_seat, seat, bot=None))

    async def _on_rematch(self, _: Data) -> None:
        match = self._match
        if match.record.people:
            self._seat()
        if not (match.state.over or self._table.fault):
            raise Refusal("The game is not over.")
        if match.record.rematch:
            await self._table.update(only=[self._client])
            return
        following = await self._registry.rematch(match, by_guest=not self._client.is_host)
        await self._table.update(partial(match.amend, rematch=list(following.match.record.tokens.items())))

    async def _on_replay(self, message: Data) -> None:
        step, client, match = optional(message, "step", int), self._client, self._match
        if not match.state.over:
            raise Refusal("A game can be replayed once it is over.")
        if step is not None and not 0 <= step <= len(match.moves):
            raise Refusal(f"The steps run from 0 to {len(match.moves)}.")

        def go() -> None:
            shown = len(client.replay.played) if client.replay else 0
            if step is None or client.replay is None or step != shown + 1:
                client.told = None
            if step is None or client.replay is None or step < shown:
                client.replay = None if step is None else match.state.rewound(step)
                return
            for move in match.moves[shown:step]:
                client.replay.apply(move.text, move.seat)

        await self._table.update(go, only=[client])
