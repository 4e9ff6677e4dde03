"""Seeded faults under load, checked against a model.

    .venv/bin/python -m tests.faults.storm --commands 100000 --faults 200

Three servers share one Redis behind a balancer with no sticky sessions. Each round, every client sends its
share of hits, and one fault strikes in the middle of them. Then every screen must come to show the model's
HP. At the end, each room's stored log must hold every acknowledged action once, in its sender's order.
"""

import argparse
import asyncio
import random
import signal
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import count
from pathlib import Path

from hitpool_client import HitpoolError, connect
from tests.support.proxy import Proxy
from tests.support.rooms import Room
from tests.support.servers import RedisServer, Server, until

PROMISED_SECONDS = 15
SERVERS, PLAYERS, HUNTERS = 3, 3, 4
FULL_HP = 1_000_000
ACTIONS_PER_ROOM = 12_500  # well within what a room's log keeps
IN_FLIGHT = 5  # for each client


class Table:
    """One room, its clients, and the model: the acknowledged hits, as (client, action, target, amount)."""

    def __init__(self, room, hunters, clients, watcher):
        self.room, self.hunters, self.clients, self.watcher = room, hunters, clients, watcher
        self.acknowledged = []

    def shows_the_model(self, view):
        hp = dict.fromkeys(self.hunters, FULL_HP)
        for _, _, target, amount in self.acknowledged:
            hp[target] -= amount
        return {id: view["creatures"][id]["hp"] for id in hp} == hp

    async def converged(self):
        for screen in (*self.clients, self.watcher):
            await until(lambda s=screen: s.live and self.shows_the_model(s.view), PROMISED_SECONDS)

    async def check_the_log(self):
        lines, query = [], ""
        while page := (await self.room.call("GET", "/log" + query))[1]["log"]:
            lines, query = page + lines, f"?before={page[0]['id']}"
        hits = [line for line in lines if line["kind"] == "damage"]
        assert len(hits) == len(self.acknowledged)
        for client in self.clients:
            stored = [
                (hit["id"], *hit["targets"], hit["amount"])
                for hit in hits
                if hit["by"] == client.you["member"]
            ]
            assert stored == [hit[1:] for hit in self.acknowledged if hit[0] is client]


class Storm:
    def __init__(self, folder, seed):
        self.folder, self.rng = Path(folder), random.Random(seed)
        self.answered = self.refused = 0
        self.seconds = defaultdict(list)
        """From the end of each fault until every screen agreed with the model."""
        self.out_of_memory = False

    async def run(self, commands, faults, kinds=None):
        async with AsyncExitStack() as stack:
            await self.set_up(stack.enter_async_context, rooms=max(2, -(-commands // ACTIONS_PER_ROOM)))
            each = -(-commands // (faults * len(self.tables) * (1 + PLAYERS)))
            kinds = list(kinds or FAULTS)
            self.rng.shuffle(kinds)
            for round in range(faults):
                await self.round(kinds[round % len(kinds)], each)
            for table in self.tables:
                await table.check_the_log()
            for server in self.servers:
                assert "Traceback" not in server.output, server.output

    async def set_up(self, enter, rooms):
        self.redis = await enter(RedisServer(self.folder / "redis"))
        self.lines = [await enter(Proxy(self.redis.url)) for _ in range(SERVERS)]
        servers = (Server(self.folder / f"server{n}", redis=line.url) for n, line in enumerate(self.lines))
        self.servers = await asyncio.gather(*map(enter, servers))
        self.balancer = await enter(Proxy(*(server.url for server in self.servers)))
        self.tables = []
        for _ in range(rooms):
            room = await Room.create(self.servers[0])
            hunters = [await room.hunter(max_hp=FULL_HP) for _ in range(HUNTERS)]
            seats = [room, *[await room.join("Player") for _ in range(PLAYERS)]]
            for seat in seats[1:]:
                await room.send("set_role", member=seat.member, role="gm")
            *clients, watcher = [
                await enter(connect(s.on(self.balancer).link)) for s in (*seats, room.spectator)
            ]
            self.tables.append(Table(room, hunters, clients, watcher))

    async def round(self, fault, each):
        self.backup = self.redis.back_up() if fault is Storm.redis_restored else None
        self.survivors = [len(table.acknowledged) for table in self.tables]
        plans = [(table, client, self.hits(table, each)) for table in self.tables for client in table.clients]
        self.strike = asyncio.Event()
        self.strike_at = self.answered + self.rng.randint(1, len(plans) * each // 2)
        self.victim = self.rng.randrange(SERVERS)
        self.load = asyncio.gather(*(self.play(*plan) for plan in plans))
        await asyncio.wait_for(self.strike.wait(), PROMISED_SECONDS)
        await fault(self)
        ended = time.monotonic()
        async with asyncio.timeout(PROMISED_SECONDS):
            await self.load
            for table in self.tables:
                await table.converged()
        self.out_of_memory = False
        self.seconds[fault.__name__].append(time.monotonic() - ended)

    def hits(self, table, how_many):
        return [(self.rng.choice(table.hunters), self.rng.randint(1, 9)) for _ in range(how_many)]

    async def play(self, table, client, hits):
        for first in range(0, len(hits), IN_FLIGHT):
            burst = hits[first : first + IN_FLIGHT]
            sent = (client.send("damage", targets=[target], amount=amount) for target, amount in burst)
            for hit, answer in zip(burst, await asyncio.gather(*sent, return_exceptions=True), strict=True):
                if isinstance(answer, HitpoolError) and answer.code == "limit" and self.out_of_memory:
                    self.refused += 1
                elif isinstance(answer, BaseException):
                    raise answer
                else:
                    table.acknowledged.append((client, answer["action"], *hit))
                self.answered += 1
                if self.answered >= self.strike_at:
                    self.strike.set()

    # The faults. Each has ended when it returns. Their sleeps are how long the fault lasts.

    async def server_killed(self):
        await self.servers[self.victim].restart()

    async def server_killed_between_commit_and_reply(self):
        await self.lose_a_reply()
        await self.servers[self.victim].stop()
        self.lines[self.victim].heal()
        await self.servers[self.victim].start()

    async def server_terminated(self):
        assert await self.servers[self.victim].stop(signal.SIGTERM) == 0
        await self.servers[self.victim].start()

    async def redis_restarted(self):
        await self.redis.restart()

    async def redis_frozen(self):
        self.redis.freeze()
        await asyncio.sleep(self.rng.choice([0.5, 4.5]))  # shorter, or longer, than the servers will wait
        self.redis.thaw()

    async def redis_out_of_memory(self):
        self.out_of_memory, before = True, self.refused
        await self.redis.do("CONFIG", "SET", "maxmemory", 1)
        await until(lambda: self.refused > before or self.load.done())
        await self.redis.do("CONFIG", "SET", "maxmemory", 0)

    async def scripts_flushed(self):
        await self.redis.do("SCRIPT", "FLUSH")

    async def pub_sub_cut(self):
        await self.redis.do("CLIENT", "KILL", "TYPE", "pubsub")

    async def reply_lost(self):
        await self.lose_a_reply()
        self.lines[self.victim].heal()
        self.lines[self.victim].cut()

    async def lose_a_reply(self):
        self.lines[self.victim].drop_replies()
        await asyncio.sleep(0.2)

    async def clients_cut(self):
        self.balancer.cut()

    async def redis_restored(self):
        """To the start of this round. Then it is written past its old length, while one server is frozen."""
        await self.load
        self.servers[self.victim].freeze()
        await self.redis.restore(self.backup)
        awake = self.servers[self.victim - 1]
        for table, survivors in zip(self.tables, self.survivors, strict=True):
            lost = len(table.acknowledged) - survivors
            del table.acknowledged[survivors:]
            gm, ids = table.room.on(awake), count()
            for target, amount in self.hits(table, lost + 1):
                hit = {"id": f"{self.answered} {next(ids)}", "targets": [target], "amount": amount}
                while (answer := await gm.attempt("damage", **hit)).get("code") == "unavailable":
                    await asyncio.sleep(0.05)
                table.acknowledged.append((table.clients[0], answer["action"], target, amount))
        self.servers[self.victim].thaw()


FAULTS = (
    Storm.server_killed,
    Storm.server_killed_between_commit_and_reply,
    Storm.server_terminated,
    Storm.redis_restarted,
    Storm.redis_frozen,
    Storm.redis_out_of_memory,
    Storm.scripts_flushed,
    Storm.pub_sub_cut,
    Storm.reply_lost,
    Storm.clients_cut,
    Storm.redis_restored,
)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name, default in {"commands": 100_000, "faults": 200, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        storm = Storm(folder, options.seed)
        asyncio.run(storm.run(options.commands, options.faults))
    print("| Fault | Times | Median, s | Worst, s |\n|---|---|---|---|")
    for fault in FAULTS:
        if seconds := storm.seconds[fault.__name__]:
            name = fault.__name__.replace("_", " ").capitalize()
            print(f"| {name} | {len(seconds)} | {statistics.median(seconds):.1f} | {max(seconds):.1f} |")
    print(f"\n{storm.answered:,} commands in {time.monotonic() - started:.0f} s, all as the model says.")
    print(f"{storm.refused:,} of them were refused while Redis was out of memory.")


if __name__ == "__main__":
    main()
