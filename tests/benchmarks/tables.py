"""Many tables in play at once on loopback: how soon each move is answered, and whether any is lost.

Every seat is a person with a connection of its own. Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import sys
import tempfile
import time
from pathlib import Path

import psutil
from websockets.asyncio.client import connect

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.server import HOG, running

GAMES = {"go_fish": 2, "hearts": 4, "yahtzee": 2, "liars_dice": 2, "texas_holdem": 3}
TARGET_MS = 100
ABSENT = {"seats": {"": {"connected": False}}}


class Run:
    def __init__(self, server, seconds):
        self.server, self.seconds = server, seconds
        self.delays, self.sent, self.unanswered, self.sockets = [], {}, 0, []

    async def sit(self, link):
        socket = await connect(f"ws://127.0.0.1:{self.server.port}/ws/{link[3:]}", proxy=None, max_size=None)
        self.sockets.append(socket)
        await socket.recv()
        return socket

    async def open(self, game):
        seats = ["human"] * GAMES[game]
        links = await asyncio.to_thread(self.server.table, game, seats)
        sockets = {seat: await self.sit(link) for seat, link in links.items() if seat}
        states = {}
        for seat, socket in sockets.items():
            while not all(each["connected"] for each in states.get(seat, ABSENT)["seats"].values()):
                states[seat] = json.loads(await socket.recv())
        self.sent[links["P1"][3:]] = sent = []
        return sockets, states, sent

    async def play(self, game, table, beats):
        """A move at each of those times. A finished game is followed by a new one."""
        sockets, states, sent = table
        for beat in beats:
            await asyncio.sleep(beat - time.perf_counter())
            seat = next(seat for seat, state in states.items() if state["offers"])
            offer = random.choice(states[seat]["offers"])
            texts = [m["text"] for m in offer["moves"]] + [
                f"{r['start']} {r['low']}" for r in offer["ranges"]
            ]
            move = {"type": "move", "version": states[seat]["version"], "text": random.choice(texts)}
            began = time.perf_counter()
            await sockets[seat].send(json.dumps(move))
            sent.append((seat, move["text"]))
            try:
                async with asyncio.timeout(20):
                    frames = {name: await socket.recv() for name, socket in sockets.items()}
            except TimeoutError:
                self.unanswered += 1
                break
            self.delays.append(time.perf_counter() - began)
            states = {name: json.loads(frame) for name, frame in frames.items()}
            if states[seat]["view"]["result"]:
                await asyncio.gather(*(socket.close() for socket in sockets.values()))
                sockets, states, sent = await self.open(game)
        return sockets, states, sent

    async def disturb(self):
        """Tables that would hold up the rest if they could."""
        links = await asyncio.to_thread(self.server.table, "hearts", ["search:100000"] * 4)
        watcher = await self.sit(links[None])
        hog = await self.sit((await asyncio.to_thread(self.server.table, "hog", ["human"]))["P1"])
        async with watcher, hog:
            while True:
                await hog.recv()
                await hog.send(json.dumps({"type": "move", "version": 0, "text": "spin"}))

    async def all(self, names, count, disturbed):
        games = [names[number % len(names)] for number in range(count)]
        # Untimed moves first, so that the tables are not all at the same point in their games.
        tables = [await self.play(game, await self.open(game), [0] * random.randrange(40)) for game in games]
        self.delays.clear()
        offsets = [random.random() for _ in games]
        self.connections = sum(len(table[0]) for table in tables)
        nuisance = asyncio.create_task(self.disturb() if disturbed else asyncio.Event().wait())
        start, spent = time.perf_counter() + 1, self.server_time()
        await asyncio.gather(
            *(
                self.play(game, table, [start + offset + second for second in range(self.seconds)])
                for game, table, offset in zip(games, tables, offsets, strict=True)
            )
        )
        self.elapsed, self.spent = time.perf_counter() - start, self.server_time() - spent
        if nuisance.done():
            nuisance.result()
        nuisance.cancel()
        # Killed with no warning, so that only what had been stored by each answer is counted.
        self.server.kill()
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    def server_time(self):
        times = psutil.Process(self.server.process.pid).cpu_times()
        return times.user + times.system

    def lost(self):
        stored = {token: self.server.stored_moves(token) for token in self.sent}
        return sum(
            stored[token][number : number + 1] != [move]
            for token, sent in self.sent.items()
            for number, move in enumerate(sent)
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--disturbed", action="store_true", help="add a slow bot's table and a faulty game's")
    arguments = parser.parse_args()
    gc.disable()  # A pause in this process would count against the server.
    random.seed(1)
    load = os.getloadavg()[0]
    with tempfile.TemporaryDirectory() as folder:
        hog = Path(folder, "hog.yaml")
        hog.write_text(HOG)
        # The players get a core of their own, as they would have on other machines.
        *others, own = cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, others or cores)
        with running(folder, hog, limits={}) as server:
            os.sched_setaffinity(0, [own])
            run = Run(server, arguments.seconds)
            asyncio.run(run.all(arguments.games, arguments.tables, arguments.disturbed))
            lost = run.lost() + run.unanswered
    delays = sorted(1000 * delay for delay in run.delays)
    median, high, worst = (delays[int(share * (len(delays) - 1))] for share in (0.5, 0.95, 1))
    print("| tables | connections | moves | a second | median | 95th percentile | slowest | lost | CPU |")
    print(
        f"| {arguments.tables} | {run.connections} | {len(delays):,} | {len(delays) / run.elapsed:.0f} "
        f"| {median:.0f} ms | {high:.0f} ms | {worst:.0f} ms | {lost} "
        f"| {run.spent / run.elapsed:.0%} |"
    )
    print(f"The load average was {load:.1f} at the start.", file=sys.stderr)
    sys.exit(high > TARGET_MS or lost > 0)


if __name__ == "__main__":
    main()
