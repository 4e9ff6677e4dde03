"""Hitpool against Socket.IO and a bare broadcast, on loopback. Prints Markdown.

Each figure is a median, with its lowest and highest. Within a workload the contenders take turns, each time
in a new process, so that a noisy moment falls on all of them.
"""

import argparse
import asyncio
import resource
import statistics
import time
from collections import defaultdict

import aiohttp

from tests.benchmarks import bestiary, neighbours, paint, turns
from tests.benchmarks.contenders import (
    FLOOR,
    REDIS,
    SOCKET_IO,
    SQLITE,
    fresh,
    load,
    measure,
    memory_bytes,
)
from tests.files.samples import text, workbook
from tests.support.rooms import Room

EVERYBODY = (REDIS, SQLITE, SOCKET_IO, FLOOR)
BESTIARY = [["name", "cr", "hp", "speed", *"abcdefghijklmnopqrst"]]
BESTIARY += [[f"Beast {n}", n % 25, 5 + n % 300, "30 ft.", *range(20)] for n in range(5000)]
DEFENSES = [{"kind": "resistance", "to": "slashing"}, {"kind": "vulnerability", "to": "fire"}]
CPU, P99, LOADING = "Server CPU, µs", "p99, ms", "Loading, ms"


def hits(commands, rooms=100, creatures=20, spectators=0, **plan):
    async def trial(name):
        async with fresh(name) as (server, redis):
            made = await server.rooms(rooms, creatures=creatures, spectators=spectators)
            return await measure(server, redis, made, commands, **plan)

    return trial


def in_5e(amounts, **traits):
    async def trial(name):
        async with fresh(name) as (server, redis):
            made = await server.rooms(100, game="dnd5e", **traits)
            return await measure(server, redis, made, 12_000, oneAtATime=True, amounts=amounts)

    return trial


def beside_each_neighbour(name):
    rows = {case: (name, neighbours.beside(prepare)) for case, prepare in neighbours.CASES.items()}
    return f"A quiet room beside a hostile one: {name}", rows, []


def with_history(actions, rooms=20):
    async def trial(name):
        async with fresh(name) as (server, redis):
            made = await server.rooms(rooms)
            await measure(server, redis, made, actions * rooms, warmUp=0)
            await server.restart()
            seconds = []
            async with aiohttp.ClientSession(server.url, raise_for_status=True) as http:
                for room in made:
                    headers, started = (
                        {"Authorization": f"Bearer {room['seats'][0]['token']}"},
                        time.perf_counter(),
                    )
                    await (await http.get(f"/api/v1/rooms/{room['id']}", headers=headers)).read()
                    seconds.append(time.perf_counter() - started)
            found = await measure(server, redis, made, 200 * rooms, warmUp=10 * rooms, oneAtATime=True)
            return found | {LOADING: statistics.median(seconds) * 1000}

    return trial


async def idle(name, rooms=1250):
    async with fresh(name) as (server, _):
        made = await server.rooms(rooms)
        await server.restart()
        empty = memory_bytes(server)
        async with load(server, made, idle=True) as clients:
            await clients.next_line()
            each = (memory_bytes(server) - empty) / (rooms * 8)
            stopped = time.perf_counter()
            await server.restart()
            await clients.next_line()
            return {
                "KiB a connection": each / 1024,
                "All back after a kill, s": time.perf_counter() - stopped,
            }


def previewing(file):
    async def trial(name):
        async with fresh(name) as (server, _):
            importing, fighting = await Room.create(server), await Room.create(server)
            hit, waits = {"targets": [await fighting.hunter()], "amount": 0}, []
            async with fighting.socket() as socket:
                data, started = file(), time.perf_counter()
                preview = asyncio.create_task(importing.call("POST", "/import/preview", data))
                while not preview.done():
                    sent = time.perf_counter()
                    await socket.ask("damage", **hit)
                    waits.append(time.perf_counter() - sent)
                    await asyncio.wait([preview], timeout=0.02)
            seconds = time.perf_counter() - started
            assert len(preview.result()[1]["rows"]) == len(BESTIARY) - 1
            return {"Preview, ms": seconds * 1000, "Slowest hit in another room, ms": max(waits) * 1000}

    return trial


def everybody(trial, names=EVERYBODY):
    return {name: (name, trial) for name in names}


# name: (title, {row: (contender, trial)}, [(figure, row above the line, row below it)])
AGAINST_THE_OTHERS = [(CPU, SOCKET_IO, REDIS), (CPU, SOCKET_IO, SQLITE), (CPU, REDIS, FLOOR)]
WORKLOADS = {
    "saturated": ("100 rooms of 8, every client sending", everybody(hits(24_000)), AGAINST_THE_OTHERS),
    "serial": (
        "100 rooms of 8, one command at a time in each",
        everybody(hits(12_000, oneAtATime=True)),
        AGAINST_THE_OTHERS,
    ),
    "paced": (
        "100 rooms of 8 at 1,000 commands a second",
        everybody(hits(5_000, rate=1000)),
        [(P99, REDIS, SOCKET_IO), (CPU, SOCKET_IO, REDIS), (CPU, SOCKET_IO, SQLITE)],
    ),
    "typed": (
        "A 5e hit, one at a time in each of 100 rooms",
        {
            "Plain": (REDIS, in_5e(list(range(1, 10)))),
            "Typed": (
                REDIS,
                in_5e([f"{n} slashing + {n // 3} fire" for n in range(3, 40)], defenses=DEFENSES),
            ),
            "Typed, with dice": (
                REDIS,
                in_5e([f"2d6+{n} slashing + 1d6 fire" for n in range(9)], defenses=DEFENSES),
            ),
        },
        [(CPU, "Typed", "Plain"), (CPU, "Typed, with dice", "Plain")],
    ),
    "crowd": (
        "1,000 spectators at 40 commands a second",
        everybody(hits(160, rooms=1, spectators=1000, rate=40)),
        [(CPU, SOCKET_IO, REDIS)],
    ),
    "creatures": (
        "Creatures in a room",
        {
            f"{n:,} creatures": (REDIS, hits(8_000, rooms=20, creatures=n, oneAtATime=True))
            for n in (20, 200, 2000)
        },
        [(CPU, "200 creatures", "20 creatures"), (CPU, "2,000 creatures", "20 creatures")],
    ),
    "turns": (
        "Next turn, with a GM and 7 players",
        {f"{n:,} creatures": (REDIS, turns.among(n)) for n in (20, 1000)},
        [(figure, "1,000 creatures", "20 creatures") for figure in (CPU, turns.STORED)],
    ),
    "history": (
        "Actions in a room's log",
        {f"{n:,} actions": (REDIS, with_history(n)) for n in (50, 5000)},
        [(figure, "5,000 actions", "50 actions") for figure in (CPU, LOADING)],
    ),
    "bestiary": (
        "Entries in a room's bestiary",
        {f"{n:,} entries": (REDIS, bestiary.with_entries(n)) for n in (10, 10_000)},
        [(figure, "10,000 entries", "10 entries") for figure in (CPU, LOADING, bestiary.SNAPSHOT)],
    ),
    "paint": (
        "A hit to its paint, with Chromium's CPU slowed 4x",
        {f"{n} creatures": (SQLITE, paint.with_creatures(n)) for n in (10, 200)},
        [(figure, "200 creatures", "10 creatures") for figure in paint.FIGURES],
    ),
    "neighbours-redis": beside_each_neighbour(REDIS),
    "neighbours-sqlite": beside_each_neighbour(SQLITE),
    "idle": ("10,000 idle connections in 1,250 rooms", everybody(idle), []),
    "import": (
        "Previewing 5,000 rows of 24 columns",
        {
            "CSV": (REDIS, previewing(lambda: text(BESTIARY).encode())),
            "xlsx": (REDIS, previewing(lambda: workbook(BESTIARY))),
        },
        [],
    ),
}


def number(value):
    return f"{value:,.0f}" if value >= 20 or not value else f"{value:.1f}"


def spread(values, show=number):
    return (
        f"{show(statistics.median(values))} ({show(min(values))}–{show(max(values))})" if any(values) else "0"
    )


async def run(workload, repeats, only):
    title, rows, ratios = WORKLOADS[workload]
    rows = {row: how for row, how in rows.items() if any(word in row for word in only or [""])}
    found = {row: defaultdict(list) for row in rows}
    for _ in range(repeats):
        for row, (name, trial) in rows.items():
            for figure, value in (await trial(name)).items():
                found[row][figure].append(value)
    figures = list(next(iter(found.values())))
    print(f"\n### {title}\n\n| | {' | '.join(figures)} |\n|{'---|' * (len(figures) + 1)}")
    for row, values in found.items():
        print(f"| {row} | {' | '.join(spread(values[figure]) for figure in figures)} |")
    print(flush=True)
    for figure, above, below in ratios:
        if above in found and below in found:
            each = [a / b for a, b in zip(found[above][figure], found[below][figure], strict=True)]
            print(
                f"- {figure.partition(',')[0]}, {above} ÷ {below}: {spread(each, '{:.2f}'.format)}",
                flush=True,
            )


async def main():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"any of {', '.join(WORKLOADS)}; by default all")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument(
        "--only", action="append", metavar="WORD", help="only the rows with this in their name"
    )
    options = parser.parse_args()
    if unknown := set(options.workloads) - set(WORKLOADS):
        parser.error(f"there is no workload called {unknown.pop()}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    for workload in options.workloads or WORKLOADS:
        await run(workload, options.repeats, options.only)


if __name__ == "__main__":
    asyncio.run(main())
