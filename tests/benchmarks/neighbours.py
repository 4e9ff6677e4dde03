"""A quiet room beside a hostile one, which does the worst that it may at the default limits.

Each case prepares its room with no rate limit, and returns what it does while the quiet room is measured.
"""

import asyncio
import json
import secrets
from pathlib import Path

import aiohttp

from tests.benchmarks import bestiary
from tests.benchmarks.contenders import REDIS, fresh, load, measure
from tests.support.rooms import Room
from tests.support.servers import HOST_KEY

P99 = "Quiet p99, ms"
QUIET_HITS_A_SECOND = 100
LONG_NAME, LONG_NOTES = "龍" * 76, "龍" * 2000


async def attempt(seat, type, **fields):
    """Whether it was accepted. Reaching a limit is expected, and any other refusal is a mistake."""
    answer = await seat.attempt(type, **fields)
    assert answer.get("code") in (None, "limit", "rate_limited"), answer
    return answer["type"] == "ack"


async def download(seat, path):
    """Its bytes, not decoded, so that the processor is left to the server. None if it was told to wait."""
    url, headers = f"{seat.url}/api/v1/rooms/{seat.room}{path}", {"Authorization": f"Bearer {seat.token}"}
    async with aiohttp.request("GET", url, headers=headers) as response:
        assert response.status in (200, 429), await response.text()
        return await response.read() if response.status == 200 else None


async def times(count, work):
    return await asyncio.gather(*(work() for _ in range(count)))


async def back_up_restore_and_delete(gm):
    async with aiohttp.ClientSession(gm.url, headers={"Authorization": f"Bearer {HOST_KEY}"}) as http:
        data = aiohttp.BytesPayload(await download(gm, "/export"))
        made = await (await http.post("/api/v1/rooms/restore", data=data, raise_for_status=True)).json()
        await http.delete(f"/api/v1/rooms/{made['room']}", raise_for_status=True)


async def nothing(server, redis):
    await Room.create(server)
    return lambda: asyncio.sleep(5)


async def long_statuses(server, redis):
    gm = await Room.create(server)

    async def player():
        seat = await gm.join("Player")
        party = [(await seat.send("add_hunter", name=LONG_NAME))["creature"] for _ in range(20)]
        for _ in range(3):
            for type in ("add_status", "remove_status"):
                for n in range(20):
                    await seat.attempt(type, targets=party, name=f"{n}{LONG_NAME}")

    return lambda: times(10, player)


async def flood_of_heals(server, redis):
    gm = await Room.create(server)
    mara = await gm.hunter()

    async def player():
        async with (await gm.join("Player")).socket() as socket:
            for _ in range(200):
                await socket.ask("heal", targets=[mara], amount=1)

    async def flood():
        hit = {"id": "once", "targets": [mara], "amount": 5}
        ack = await gm.attempt("damage", **hit)
        await times(50, player)
        assert await gm.attempt("damage", **hit) == ack
        await gm.send("undo", action=ack["action"])

    return flood


async def waiting_hits(server, redis):
    gm = await Room.create(server)
    mara = await gm.hunter()
    keep = (await gm.send("create_encounter", name="Keep", mode="collective"))["encounter"]
    minions = (await gm.send("add_monsters", encounter=keep, name="M", count=200, worth=1))["creatures"]
    await gm.send("start_encounter", encounter=keep)

    async def play():
        await times(100, lambda: gm.send("damage", targets=minions, amount=50))
        await times(30, lambda: gm.send("set_temp_hp", creature=mara, temp_hp=secrets.randbelow(99)))
        await times(30, lambda: gm.send("adjust_pool", encounter=keep, hp=1))

    return play


async def long_log(server, redis):
    [made] = await server.rooms(1)
    await measure(server, redis, [made], 19_000, warmUp=0)
    gm = Room(server.url, made["id"], made["seats"][0]["token"])
    watcher = Room(server.url, gm.room, (await gm.view())["room"]["watch_token"])

    async def read():
        await times(30, lambda: download(watcher, "/recap"))
        await times(30, lambda: download(watcher, "/log"))
        await times(4, lambda: download(watcher, "/log.csv"))
        await back_up_restore_and_delete(gm)

    return read


async def full_room(server, redis):
    gm = await Room.create(server, game="dnd5e")

    async def fill_and_play():
        nave = (await gm.send("create_encounter", name="Nave"))["encounter"]
        ghouls = {"encounter": nave, "name": "Ghoul", "max_hp": 99}
        while await attempt(gm, "add_horrors", count=200, notes=LONG_NOTES, **ghouls):
            pass
        while await attempt(gm, "add_horrors", count=200, **ghouls):
            pass
        await gm.send("start_encounter", encounter=nave)
        enemies = json.loads(await download(gm, ""))["view"]["encounters"][nave]["creatures"]
        paces = await gm.send("roll_pace")
        hit = {"type": "damage", "targets": enemies[-200:], "amount": "1d4 fire"}
        await times(5, lambda: attempt(gm, "batch", commands=[hit] * 5))
        await times(10, lambda: download(gm, ""))
        await gm.send("set_game", game="pf2e")
        await gm.send("undo", action=paces["action"])
        await back_up_restore_and_delete(gm)
        await gm.send("end_encounter", encounter=nave)
        await gm.send("delete_encounter", encounter=nave)

    return fill_and_play


async def full_bestiary(server, redis):
    gm, rows = await Room.create(server), bestiary.rows(10_000)
    parts = [rows[start : start + 2000] for start in range(0, len(rows), 2000)]
    bodies = [
        json.dumps({"id": str(n), "rows": part, "into": "bestiary"}).encode() for n, part in enumerate(parts)
    ]

    async def fill_and_search():
        for body in bodies:
            status, answer = await gm.call("POST", "/import", body)
            assert status == 200, answer
        await times(30, lambda: download(gm, "/bestiary?q=e"))
        await download(gm, "/bestiary.json")

    return fill_and_search


async def crowd(server, redis):
    rooms = await server.rooms(1, creatures=200, spectators=2000)
    return lambda: measure(server, redis, rooms, 50, warmUp=0, rate=10)


CASES = {
    "None": nothing,
    "10 players put long statuses on 200 characters": long_statuses,
    "50 players send 10,000 heals": flood_of_heals,
    "100 hits wait on 200 monsters": waiting_hits,
    "Recaps, downloads and a restore of 19,000 lines": long_log,
    "A GM fills the room, plays it and restores it": full_room,
    "10,000 entries are imported and searched": full_bestiary,
    "2,000 spectators arrive, watch, and drop at once": crowd,
}


def peak_bytes(process):
    status = Path(f"/proc/{process.child.pid}/status").read_text()
    return 1024 * int(status.partition("VmHWM:")[2].split()[0])


async def stored_bytes(name, server, redis):
    if name == REDIS:
        return (await redis.do("INFO", "memory"))["used_memory"]
    return (server.folder / "data" / "hitpool.sqlite3").stat().st_size


def beside(case):
    async def trial(name):
        async with fresh(name) as (server, redis):
            quiet, hostility = await server.rooms(1), await case(server, redis)
            server.command += ["--rate-limit", "50"]
            await server.restart()
            async with load(server, quiet, warmUp=20, rate=QUIET_HITS_A_SECOND, untilStopped=True) as clients:
                await clients.next_line()
                await hostility()
                clients.stop()
                await clients.next_line()
                found = json.loads(await clients.next_line())
            assert "Traceback" not in server.output, server.output
            return {
                P99: found["p99"],
                "Quiet slowest, ms": found["slowest"],
                "Peak memory, MiB": peak_bytes(server) / 2**20,
                "Store, MiB": await stored_bytes(name, server, redis) / 2**20,
            }

    return trial
