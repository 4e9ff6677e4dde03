"""Saves a new format's fixtures: rooms with every stored shape, in each store and as backups.

    python -m tests.compatibility.save_format

It writes nothing if the rooms lack a shape. A released format's folder is never written again.
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from hitpool_rules import limits
from hitpool_server.app import serving
from hitpool_server.settings import Settings
from hitpool_server.stores import FORMAT
from hitpool_server.stores.sqlite import FILE_NAME
from tests.compatibility import shapes
from tests.compatibility.saved_rooms import ROOMS
from tests.support.servers import HOST_KEY, RedisServer
from tests.support.table import SeededChance

FOLDER = Path(__file__).parent / f"format-{FORMAT}"
MOVES_BEFORE_A_TALLY = 5  # the real number would only make the files a megabyte longer


async def what_it_shows(seats):
    gm = seats[0]
    snapshots = {seat.token: await seat.snapshot() for seat in (*seats, gm.spectator)}
    for snapshot in snapshots.values():
        for waiting in snapshot["view"]["hits"].values():
            waiting.pop("choices", None)  # advice that is worked out afresh, and may improve
    devices = (await gm.call("GET", "/devices"))[1]["devices"]
    return {
        "room": gm.room,
        "gm": gm.token,
        "invite": gm.invite,
        "snapshots": snapshots,
        "bestiary": (await gm.call("GET", "/bestiary.json"))[1],
        "device_kinds": {each["token_id"]: each["kind"] for each in devices if "kind" in each},
    }


async def play(folder, redis_url=None):
    """Returns what is expected of each room, and the backups by the names of their files."""
    settings = Settings(
        data_dir=folder, host="127.0.0.1", port=0, redis=redis_url, host_key=HOST_KEY, rate_limit=0
    )
    expected, backups = [], {}
    with patch.object(limits, "TURN_MOVES", MOVES_BEFORE_A_TALLY):
        async with serving(settings, SeededChance()) as running:
            for play_room in ROOMS:
                seats, facts = await play_room(SimpleNamespace(url=f"http://127.0.0.1:{running.port}"))
                backup = f"backup-{play_room.__name__}.json"
                expected.append(await what_it_shows(seats) | facts | {"backup": backup})
                backups[backup] = (await seats[0].call("GET", "/export"))[1]
            await running.host.rooms.save_device_notes()
    return expected, backups


async def redis_commands(redis):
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
                members = await redis.do("ZRANGE", key, 0, -1)
                commands += [["ZADD", key, place, member] for place, member in enumerate(members, 1)]
            case other:
                sys.exit(f"Can't save {key}, which is a {other}.")
    return commands


def sqlite_statements(path):
    with closing(sqlite3.connect(path)) as db:
        return [*db.iterdump(), f"PRAGMA user_version = {db.execute('PRAGMA user_version').fetchone()[0]};"]


async def main(scratch):
    if FOLDER.exists():
        sys.exit(f"{FOLDER} is there already. Delete it first, unless that format has been released.")
    expected, backups = await play(scratch)
    if missing := shapes.missing_from(scratch / FILE_NAME):
        sys.exit(f"Have a room in saved_rooms.py store these too: {', '.join(missing)}")
    async with RedisServer(scratch / "redis") as redis:
        assert await play(scratch, redis.url) == (expected, backups)
        commands = await redis_commands(redis)
    files = {
        "sqlite.sql": sqlite_statements(scratch / FILE_NAME),
        "redis.jsonl": map(json.dumps, commands),
        "expected.json": [json.dumps(expected[0] | {"other_rooms": expected[1:]})],
        **{name: [json.dumps(backup)] for name, backup in backups.items()},
    }
    FOLDER.mkdir()
    for name, lines in files.items():
        (FOLDER / name).write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
