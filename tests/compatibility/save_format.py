"""Saves a new format's fixtures: a room with every kind of entity, in each store and as a backup.

    python -m tests.compatibility.save_format

A released format's folder is never written again.
"""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

from hitpool_server.app import serving
from hitpool_server.settings import Settings
from hitpool_server.stores import FORMAT
from hitpool_server.stores.sqlite import FILE_NAME
from tests.support.rooms import Room
from tests.support.servers import HOST_KEY, RedisServer
from tests.support.table import SeededChance

FOLDER = Path(__file__).parent / f"format-{FORMAT}"


async def play(server):
    gm = await Room.create(server, "Fixture «é» 🎲")
    amy = await gm.join("Amy")
    await gm.call("POST", "/seat-requests", {"invite": gm.invite, "member": amy.member})
    mara = (await amy.send("add_hunter", id="1", name="Mara", level=2, durability=1, rolls=[2, 8, 3]))[
        "creature"
    ]
    await gm.hunter("Dog", id="dog", ally=True, notes="Loyal")
    count = iter(range(99))

    async def send(type, **fields):
        return await gm.send(type, id=str(next(count)), **fields)

    nave = (await send("create_encounter", name="Nave"))["encounter"]
    await send("add_horrors", encounter=nave, name="Wraith", level=3, role="elite", cm=2, notes="Flees")
    await send("add_horrors", encounter=nave, name="Ghoul", count=3, level="1/2", role="group")
    await send("add_horrors", encounter=nave, name="Lurker", max_hp=14, hidden=True)
    await send("roll_budget", encounter=nave, rolls=[2, 4])
    await send("allocate", encounter=nave)
    keep = (await send("create_encounter", name="Keep", mode="collective", pool={"hp": 10}, leftover="pool"))[
        "encounter"
    ]
    minions = (await send("add_monsters", encounter=keep, name="Minion", count=3, worth=1, card="Move 6"))[
        "creatures"
    ]
    await send("start_encounter", encounter=keep)
    await send("set_settings", enemy_hp="exact", player_damage="approve")
    await send("add_status", targets=[mara], name="Burning", rounds=2)
    await send("set_temp_hp", creature=mara, temp_hp=2)
    await send("set_pace", creature=mara, pace=12)
    await send("next_turn", round=0)
    await send("status_damage", creature=mara, status="Burning", round=1, roll=1)
    await send(
        "resolve_hit", hit=(await send("damage", targets=minions[:2], amount=3))["hit"], sacrifice=minions[:1]
    )
    await send("damage", targets=minions[1:], amount=2, source=mara)
    await send("take_tabletop", tabletop="foundry:w", tab="t")
    await send(
        "link_tokens", tabletop="foundry:w", tokens=[{"ref": "a", "creature": mara, "shows": {"hp": 15}}]
    )
    hit = {"id": "hit", "targets": [mara], "amount": 5}
    ack = await gm.attempt("damage", **hit)
    seats = {seat.token: await seat.snapshot() for seat in (gm, amy, gm.spectator)}
    for snapshot in seats.values():
        for waiting in snapshot["view"]["hits"].values():
            del waiting["choices"]  # advice that is worked out afresh, and may improve
    return gm, {
        "room": gm.room,
        "gm": gm.token,
        "invite": gm.invite,
        "hit": hit,
        "ack": ack,
        "snapshots": seats,
    }


async def save(folder, redis_url):
    settings = Settings(data_dir=folder, host="127.0.0.1", port=0, redis=redis_url, host_key=HOST_KEY)
    async with serving(settings, SeededChance()) as running:
        gm, expected = await play(SimpleNamespace(url=f"http://127.0.0.1:{running.port}"))
        return expected, (await gm.call("GET", "/export"))[1]


async def main(scratch):
    async with RedisServer(scratch / "redis") as redis:
        expected, backup = await save(scratch, None)
        assert await save(scratch, redis.url) == (expected, backup)
        commands = []
        for key in sorted(await redis.do("KEYS", "*")):
            match await redis.do("TYPE", key):
                case "hash":
                    commands += [
                        ["HSET", key, *item] for item in sorted((await redis.do("HGETALL", key)).items())
                    ]
                case "list":
                    commands.append(["RPUSH", key, *await redis.do("LRANGE", key, 0, -1)])
                case "zset":
                    commands += [["ZADD", key, 1, member] for member in await redis.do("ZRANGE", key, 0, -1)]
    with closing(sqlite3.connect(scratch / FILE_NAME)) as db:
        dump = [*db.iterdump(), f"PRAGMA user_version = {db.execute('PRAGMA user_version').fetchone()[0]};"]
    FOLDER.mkdir()
    (FOLDER / "sqlite.sql").write_text("\n".join(dump) + "\n", "utf-8")
    (FOLDER / "redis.jsonl").write_text("".join(json.dumps(command) + "\n" for command in commands), "utf-8")
    (FOLDER / "backup.json").write_text(json.dumps(backup) + "\n", "utf-8")
    (FOLDER / "expected.json").write_text(json.dumps(expected) + "\n", "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
