"""Seeded faults under load, checked against a model.

    .venv/bin/python -m tests.faults.storm --commands 100000 --faults 200

Three servers share one Redis behind a balancer with no sticky sessions. Each round, every client sends its
share of hits, saves, answers, batches, undos and redos, and one fault strikes in the middle of them. Then
every screen must come to show the model's HP and open prompts, and each stored log must have gained every
acknowledged action once, in its sender's order.
"""

import argparse
import asyncio
import random
import signal
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from pathlib import Path

from hitpool_client import HitpoolError
from tests.faults.storm_mix import KINDS
from tests.faults.storm_table import ROOM_MIB, SENDERS, Table
from tests.support.proxy import Proxy
from tests.support.servers import RedisServer, Server, until

PROMISED_SECONDS = 15
SERVERS = 3
ACTIONS_PER_ROOM = 12_500  # enough to trim every part of its history
MOST_IN_A_ROUND = 100  # for each client; with more, a player's undo could be out of reach when it arrives
IN_FLIGHT = 5  # for each client


class Storm:
    def __init__(self, folder, seed):
        self.folder, self.rng = Path(folder), random.Random(seed)
        self.answered = self.refused = self.lines_trimmed = 0
        self.acknowledged = Counter()
        """By the kind of command, and whether a GM sent it."""
        self.seconds = defaultdict(list)
        """From the end of each fault until every screen agreed with the model."""
        self.out_of_memory = False

    async def run(self, commands, faults, kinds=None):
        async with AsyncExitStack() as stack:
            await self.set_up(stack.enter_async_context, rooms=max(2, -(-commands // ACTIONS_PER_ROOM)))
            each = -(-commands // (faults * len(self.tables) * SENDERS))
            assert each <= MOST_IN_A_ROUND, "Give more faults or fewer commands."
            kinds = list(kinds or FAULTS)
            self.rng.shuffle(kinds)
            for round in range(faults):
                await self.round(kinds[round % len(kinds)], each)
            for table in self.tables:
                self.lines_trimmed += await table.check_whole_logs()
            for server in self.servers:
                assert "Traceback" not in server.output, server.output

    async def set_up(self, enter, rooms):
        self.redis = await enter(RedisServer(self.folder / "redis"))
        self.lines = [await enter(Proxy(self.redis.url)) for _ in range(SERVERS)]
        servers = (
            Server(self.folder / f"server{n}", "--room-mib", str(ROOM_MIB), redis=line.url)
            for n, line in enumerate(self.lines)
        )
        self.servers = await asyncio.gather(*map(enter, servers))
        self.balancer = await enter(Proxy(*(server.url for server in self.servers)))
        self.tables = [
            await Table.create(self.servers[0], self.balancer, enter, random.Random(self.rng.random()))
            for _ in range(rooms)
        ]

    async def round(self, fault, each):
        self.backup = self.redis.back_up() if fault is Storm.redis_restored else None
        for table in self.tables:
            table.start_round()
        clients = [(table, client) for table in self.tables for client in table.senders]
        self.strike = asyncio.Event()
        self.strike_at = self.answered + self.rng.randint(1, len(clients) * each // 2)
        self.victim = self.rng.randrange(SERVERS)
        self.load = asyncio.gather(*(self.play(table, client, each) for table, client in clients))
        self.load.add_done_callback(lambda _: self.strike.set())  # so that an early failure is reported
        await asyncio.wait_for(self.strike.wait(), PROMISED_SECONDS)
        await fault(self)
        ended = time.monotonic()
        await asyncio.wait_for(self.load, PROMISED_SECONDS)
        for table in self.tables:
            while wrong := table.screens_unlike_the_model():
                assert time.monotonic() - ended < PROMISED_SECONDS, f"after {fault.__name__}: {wrong[0]}"
                await asyncio.sleep(0.02)
        self.out_of_memory = False
        self.seconds[fault.__name__].append(time.monotonic() - ended)
        await asyncio.gather(*(table.check_new_lines() for table in self.tables))

    async def play(self, table, client, commands):
        sender = table.senders[client]
        for first in range(0, commands, IN_FLIGHT):
            burst = [table.mix.pick(table.model, sender) for _ in range(min(IN_FLIGHT, commands - first))]
            sent = (client.send(plan.type, **plan.fields) for plan in burst)
            for plan, answer in zip(burst, await asyncio.gather(*sent, return_exceptions=True), strict=True):
                table.mix.in_flight.remove(plan)
                if (
                    self.out_of_memory
                    and isinstance(answer, HitpoolError)
                    and "out of memory" in answer.message
                ):
                    self.refused += 1
                elif isinstance(answer, BaseException):
                    raise AssertionError(f"{sender} could not send {plan.command}") from answer
                else:
                    table.acknowledge(sender.member, plan, answer["action"], client.view["prompts"])
                    self.acknowledged[plan.kind, sender.is_gm] += 1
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
        for table in self.tables:
            gm = table.room.on(awake)
            (sender,) = [each for each in table.senders.values() if each.member == gm.member]
            for number in range(table.forget_round() + 1):
                plan = table.mix.new_hit(sender, parts=1)
                hit = {"id": f"{self.answered} {number}", **plan.fields}
                while (answer := await gm.attempt(plan.type, **hit)).get("code") == "unavailable":
                    await asyncio.sleep(0.05)
                table.acknowledge(gm.member, plan, answer["action"], prompts={})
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
    print("\n| Acknowledged | From GMs | From players |\n|---|---|---|")
    for kind in KINDS:
        from_gms, from_players = storm.acknowledged[kind, True], storm.acknowledged[kind, False]
        print(f"| {kind.capitalize()} | {from_gms:,} | {from_players:,} |")
    print(f"\n{storm.answered:,} commands in {time.monotonic() - started:.0f} s, all as the model says.")
    print(f"{storm.refused:,} of them were refused while Redis was out of memory.")
    print(f"{storm.lines_trimmed:,} lines were trimmed from full logs.")


if __name__ == "__main__":
    main()
