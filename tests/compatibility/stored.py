"""Laying a released format's saved room into each store."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import redis.asyncio

from hitpool_server.stores import FORMAT
from hitpool_server.stores.sqlite import FILE_NAME

FOLDERS = sorted(Path(__file__).parent.glob("format-?"))


class Sqlite:
    url = None

    def __init__(self, folder):
        self.path = folder / FILE_NAME

    async def run(self, script):
        with closing(sqlite3.connect(self.path)) as db:
            db.executescript(script)

    async def lay(self, fixture):
        await self.run((fixture / "sqlite.sql").read_text("utf-8"))

    async def from_the_future(self, room):
        await self.run(f"UPDATE rooms SET format = {FORMAT + 1}")

    async def contents(self, server):
        await server.stop()
        with closing(sqlite3.connect(self.path)) as db:
            return sorted(db.iterdump())


class Redis:
    def __init__(self, server):
        self.redis, self.url = server, server.url

    async def lay(self, fixture):
        async with redis.asyncio.from_url(self.url, protocol=2) as client:
            pipeline = client.pipeline()
            for line in (fixture / "redis.jsonl").read_text("utf-8").splitlines():
                pipeline.execute_command(*json.loads(line))
            await pipeline.execute()

    async def from_the_future(self, room):
        await self.redis.do("HSET", f"hitpool:{{{room}}}:state", "#format", FORMAT + 1)

    async def contents(self, server):
        return (await self.redis.do("INFO", "persistence"))["aof_current_size"]


def expected(fixture):
    return json.loads((fixture / "expected.json").read_text("utf-8"))


def expected_rooms(fixture):
    """Format 1 saved one room, with less about it."""
    first = expected(fixture)
    (mara,) = first["hit"]["targets"]
    of_format_1 = {"backup": "backup.json", "undo": {"action": first["ack"]["action"], "hp": {mara: 15}}}
    return [of_format_1 | first, *first.get("other_rooms", [])]
