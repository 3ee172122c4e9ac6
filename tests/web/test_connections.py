"""Connections that go silent, and more of them than the system allows."""

import socket
import sys
import time
from contextlib import ExitStack, suppress

import pytest

from support.server import PATIENCE, QUICK

FEW_FILES = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (40, 100))"
HANDSHAKE = (
    "GET /ws/{} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def connection(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while True:
        with suppress(ConnectionError):
            if condition():
                return
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_websocket_that_answers_no_ping_is_dropped(serve):
    server = serve(limits=QUICK | {"PING_AFTER": 0.1})
    token = server.table("pig", ["human", "human"])["P1"].removeprefix("/t/")
    with connection(server) as silent, silent.makefile("rb") as received:
        silent.sendall(HANDSHAKE.format(token).encode())
        assert b"101" in received.readline()
        assert b"ping timeout" in received.read()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on open files")
def test_the_limit_on_open_files_is_raised_then_told_once_and_recovered_from(serve):
    server = serve(prelude=FEW_FILES)
    player = server.sit(server.table("pig", ["human", "human"])["P1"])
    with ExitStack() as held:
        for _ in range(50):
            held.enter_context(connection(server))
        assert (server.request("/").status, server.stderr.count("open files")) == (200, 0)
        for _ in range(70):
            held.enter_context(connection(server))
        # A file that the server closes meanwhile leaves room, so connections keep coming.
        wait_for(lambda: "open files" in server.stderr or not held.enter_context(connection(server)))
        assert player.move(player.moves[0])["version"] == 1
    wait_for(lambda: server.request("/api/games").status == 200)
    assert server.stderr.count("open files") == 1
