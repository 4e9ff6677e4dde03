"""Rooms in Redis. Any process serves any room, with no locks: a commit is one Lua script.

A room's keys share the prefix `hitpool:{room}:` and never expire.

| Key | Holds |
|---|---|
| `state` | hash: entities by id, `#head` and `#format` |
| `history` | hash: `g`, `t` or `u` + action for its lines and reversal; `r` + key for a receipt |
| | and `#` + each of those letters for that part's bytes |
| `gm`, `table`, `reversals`, `receipts` | lists of those fields, oldest first |
| `bestiary` | hash: entries by id |
| `devices` | hash: by token id, its kind of device and when it was last seen |
"""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import lru_cache
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

import msgspec
from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis

from hitpool_rules.bestiary.entries import size_of
from hitpool_server import stores
from hitpool_server.stores import (
    Batch,
    CannotOpen,
    Commit,
    Entry,
    Full,
    Listener,
    LogName,
    Outcomes,
    Part,
    Rejection,
    Rewrite,
    Saved,
    Unavailable,
    Usage,
)
from hitpool_server.stores.batcher import Batcher
from hitpool_server.stores.redis_feed import Feed, channel
from hitpool_server.stores.redis_pipeline import Call, ScriptPipeline

TIMEOUT_SECONDS = 4
_CONNECTIONS = 5  # kept small, because hosted Redis plans often limit connections
_OLDEST_VERSION = (6, 2)
_ROOMS, _HOST_KEY = "hitpool:rooms", "hitpool:host_key"
_ROOM_KEYS = ("state", "history", "queue", "gm", "table", "reversals", "receipts", "bestiary")
_PREFIXES: dict[Part, str] = {"gm": "g", "table": "t", "reversals": "u", "receipts": "r"}
_DURABLE = {
    "appendonly": ("yes", "a crash of Redis can lose up to an hour of play"),
    "appendfsync": ("always", "a power cut can lose the last seconds of play"),
    "maxmemory-policy": ("noeviction", "Redis may throw rooms away when it is full"),
}


def _keys(room: str, *names: str) -> list[str]:
    return [f"hitpool:{{{room}}}:{name}" for name in names]


def _flat(fields: dict[str, str]) -> list[str]:
    return [text for field in fields.items() for text in field]


def _script(name: str) -> str:
    return (files("hitpool_server.stores") / "lua" / f"{name}.lua").read_text("utf-8")


@asynccontextmanager
async def _redis_call() -> AsyncIterator[None]:
    """Limits the time that the block takes, and turns Redis's errors into `Unavailable` or `Full`."""
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            yield
    except (exceptions.RedisError, OSError) as error:
        raise _failure(error) from error


def _failure(error: Exception) -> Exception:
    if isinstance(error, exceptions.OutOfMemoryError) or "OOM command not allowed" in str(error):
        return Full("Redis is out of memory")
    return Unavailable(str(error) or f"no answer in {TIMEOUT_SECONDS} seconds")


def _rejection(reply: list[str] | Exception, commit: Commit) -> Rejection | Exception | None:
    if isinstance(reply, Exception):
        return _failure(reply)
    # The script is run again if the connection drops. If the head is already ours, the first run stored it.
    if commit.entries and reply[0] == commit.head:
        return None
    return Rejection(reply[0], dict(zip(reply[1::2], reply[2::2], strict=True)))


def _saved(reply: list[list[str]] | Exception) -> Saved | Exception | None:
    if isinstance(reply, Exception):
        return _failure(reply)
    flat, gm_log, table_log = reply
    if not (state := dict(zip(flat[::2], flat[1::2], strict=True))):
        return None
    return Saved(int(state.pop("#format")), state.pop("#head"), list(state.values()), gm_log, table_log)


@lru_cache(maxsize=4096)
def _start_of_commit_call(room: str) -> Call:
    texts = (len(_ROOM_KEYS), *_keys(room, *_ROOM_KEYS), channel(room), stores.FORMAT)
    return tuple(str(text).encode() for text in texts)


class RedisStore:
    def __init__(self, url: str) -> None:
        try:
            pool = BlockingConnectionPool.from_url(
                url, max_connections=_CONNECTIONS, decode_responses=True, protocol=2, socket_timeout=None
            )
            self._committing = ScriptPipeline(url, _script("commit"))
            self._loading = ScriptPipeline(url, _script("load"))
            self._where = urlsplit(url).netloc.rpartition("@")[2] or urlsplit(url).path
        except (ValueError, TypeError):
            raise CannotOpen("That is not a Redis URL. Write it like redis://localhost:6379.") from None
        self._redis: Any = Redis.from_pool(pool)
        self._feed = Feed(url, self._redis, secrets.token_hex(8), on_silence=self._replace_connections)
        self._commits = Batcher[tuple[str, Commit], Rejection | None](self._commit_all)
        self._loads = Batcher[Call, Saved | None](self._load_all)
        self._page = self._redis.register_script(_script("page"))
        self._sizes = self._redis.register_script(_script("sizes"))
        self._entry_sizes = self._redis.register_script(_script("entry_sizes"))
        self._forget = self._redis.register_script(_script("forget"))
        self._rewrite = self._redis.register_script(_script("rewrite"))

    async def open(self, listener: Listener) -> list[str]:
        try:
            async with _redis_call():
                await self._require_version()
                await self._require_scripts()
                warnings = [*await self._weak_settings(), *await self._feed.missing_permissions()]
        except Unavailable as error:
            reason = str(error).rstrip(".")
            raise CannotOpen(
                f"Can't reach Redis at {self._where} ({reason}). Start it, or check --redis."
            ) from None
        self._feed.start(listener)
        return warnings

    async def _require_version(self) -> None:
        try:
            version = str((await self._redis.info("server"))["redis_version"])
        except exceptions.ResponseError:
            # Hosted roles often forbid INFO. No role can forbid HELLO, but Redis had none before version 6.
            greeting = await self._redis.execute_command("HELLO", 2)
            version = greeting[greeting.index("version") + 1]
        if tuple(map(int, version.split(".")[:2])) < _OLDEST_VERSION:
            raise CannotOpen(f"Redis at {self._where} is version {version}. Hitpool needs 6.2 or later.")

    async def _require_scripts(self) -> None:
        try:
            await self._redis.eval("return cmsgpack.unpack(cmsgpack.pack(1))", 0)
        except exceptions.ResponseError as error:
            raise CannotOpen(
                f"Redis at {self._where} can't run Hitpool's scripts ({error}). "
                "Its user needs +@scripting, and its Lua needs the cmsgpack library."
            ) from None

    async def _replace_connections(self) -> None:
        """When one connection has died silently, the others probably have too.

        Finding that out would take a timeout for each, and screens have only 15 seconds to agree again.
        A pipeline that is closed in the middle of a run repeats it on a new connection.
        """
        await self._committing.close()
        await self._loading.close()
        await self._redis.connection_pool.disconnect(inuse_connections=False)

    async def _weak_settings(self) -> list[str]:
        try:
            settings = await self._redis.config_get("append*") | await self._redis.config_get("maxmemory*")
        except exceptions.ResponseError:
            return ["Redis won't show its settings. Check with your provider that it keeps every write."]
        return [
            f"Redis has {name} {settings[name]}, so {risk}. Set it to {wanted}."
            for name, (wanted, risk) in _DURABLE.items()
            if settings.get(name, wanted) != wanted
        ]

    async def close(self) -> None:
        await self._feed.stop()
        await self._committing.close()
        await self._loading.close()
        await self._redis.aclose()

    async def ping(self) -> None:
        async with _redis_call():
            await self._redis.ping()

    async def host_key(self, proposed: str) -> str:
        async with _redis_call():
            if (kept := await self._redis.get(_HOST_KEY)) is None:
                await self._redis.set(_HOST_KEY, proposed, nx=True)
                kept = await self._redis.get(_HOST_KEY)
        return str(kept)

    async def rooms(self, entity: str) -> dict[str, str]:
        async with _redis_call():
            rooms = await self._redis.zrange(_ROOMS, 0, -1)
        found = await self._field_of_each(rooms, entity)
        return {room: value for room, value in zip(rooms, found, strict=True) if value}

    async def heads(self, rooms: Sequence[str]) -> list[str]:
        return await self._field_of_each(rooms, "#head")

    async def _field_of_each(self, rooms: Sequence[str], field: str) -> list[str]:
        pipeline = self._redis.pipeline(transaction=False)
        for room in rooms:
            pipeline.hget(*_keys(room, "state"), field)
        async with _redis_call():
            return [value or "" for value in await pipeline.execute()]

    def commit(self, room: str, commit: Commit) -> Awaitable[Rejection | None]:
        return self._commits.submit((room, commit)) if commit.parent else self._create(room, commit)

    async def _create(self, room: str, commit: Commit) -> Rejection | None:
        # A new room is listed before it is stored. After a crash in between, a listed id with no room
        # is skipped, whereas an unlisted room could never be found to be deleted.
        async with _redis_call():
            await self._redis.zadd(_ROOMS, {room: time.time()}, nx=True)
        return await self._commits.submit((room, commit))

    async def _commit_all(self, batch: Batch) -> Outcomes:
        """The pipeline may run a commit twice. That is safe: the second run finds that the head has moved."""
        feed = self._feed
        calls = [
            (*_start_of_commit_call(room), feed.message(commit), feed.own_subscriptions(room))
            for room, commit in batch
        ]
        async with _redis_call():
            replies = await self._committing.run(calls)
        return [
            reply and _rejection(reply, commit) for reply, (_, commit) in zip(replies, batch, strict=True)
        ]

    async def rewrite(self, room: str, rewrite: Rewrite) -> bool:
        state = {"#head": rewrite.head, "#format": str(stores.FORMAT), **rewrite.entities}
        parts = {"g": rewrite.gm_lines, "t": rewrite.table_lines, "u": rewrite.reversals}
        history = {kind + action: body for kind, part in parts.items() for action, body in part.items()}
        for prefix, part in parts.items():
            history["#" + prefix] = str(sum(map(size_of, _flat(part))))
        contents = [_flat(state), _flat(history), ["u" + action for action in rewrite.reversals]]
        keys = _keys(room, "state", "history", "reversals", "receipts")
        async with _redis_call():
            return bool(await self._rewrite(keys, [rewrite.parent, msgspec.msgpack.encode(contents)]))

    async def delete(self, room: str) -> bool:
        # Not a transaction: a full Redis refuses to queue one, and deleting is how to make space.
        async with _redis_call():
            existed = await self._redis.unlink(*_keys(room, *_ROOM_KEYS, "devices"))
            await self._redis.zrem(_ROOMS, room)
            with suppress(exceptions.NoPermissionError):  # other processes will find that the head is gone
                await self._redis.publish(channel(room), "deleted")
        return bool(existed)

    async def load(self, room: str, lines: int) -> Saved | None:
        keys = _keys(room, "state", "history", "gm", "table")
        return await self._loads.submit((len(keys), *keys, lines))

    async def _load_all(self, calls: Sequence[Call]) -> list[Saved | Exception | None]:
        async with _redis_call():
            return list(map(_saved, await self._loading.run(calls)))

    async def entries(self, room: str, actions: Sequence[str]) -> list[Entry]:
        fields = [kind + action for action in actions for kind in "gtu"]
        async with _redis_call():
            parts = await self._redis.hmget(*_keys(room, "history"), fields) if fields else []
        found = zip(actions, parts[::3], parts[1::3], parts[2::3], strict=True)
        return [Entry(action, gm, table or "", reversal or "") for action, gm, table, reversal in found if gm]

    async def entry_sizes(self, room: str, actions: Sequence[str]) -> list[int]:
        async with _redis_call():
            return list(await self._entry_sizes(_keys(room, "history"), actions))

    async def page(self, room: str, log: LogName, before: str | None, lines: int) -> list[str] | None:
        arguments: list[int | str] = [lines, stores.PAGE_BYTES]
        if before is not None:
            arguments.append(_PREFIXES[log] + before)
        async with _redis_call():
            page: list[str] | None = await self._page(_keys(room, "history", log), arguments)
        return page

    async def oldest_line(self, room: str) -> str | None:
        history, log = _keys(room, "history", "gm")
        async with _redis_call():
            while field := await self._redis.lindex(log, 0):
                if line := await self._redis.hget(history, field):  # unless it was trimmed just now
                    return str(line)
        return None

    async def usage(self, room: str) -> dict[Part, Usage]:
        pipeline = self._redis.pipeline(transaction=False)
        pipeline.hmget(*_keys(room, "history"), ["#" + prefix for prefix in _PREFIXES.values()])
        for key in _keys(room, *_PREFIXES):
            pipeline.llen(key)
        async with _redis_call():
            sizes, *counts = await pipeline.execute()
        found = zip(_PREFIXES, counts, sizes, strict=True)
        return {part: Usage(count, int(size or 0)) for part, count, size in found}

    async def sizes(self, room: str, part: Part, cursor: int) -> tuple[dict[str, int], int]:
        following = cursor + stores.SIZES_PAGE
        async with _redis_call():
            keys, sizes = await self._sizes(_keys(room, "history", part), [cursor, following - 1])
        return dict(zip(keys, sizes, strict=True)), following if len(keys) == stores.SIZES_PAGE else 0

    async def forget(self, room: str, part: Part, keys: Sequence[str]) -> None:
        async with _redis_call():
            await self._forget(_keys(room, "history", part), [_PREFIXES[part], msgspec.msgpack.encode(keys)])

    async def bestiary_page(self, room: str, cursor: str) -> tuple[dict[str, str], str]:
        [key] = _keys(room, "bestiary")
        async with _redis_call():
            following, entries = await self._redis.hscan(key, int(cursor or 0), count=stores.BESTIARY_PAGE)
        return entries, str(following or "")

    async def devices(self, room: str) -> dict[str, str]:
        async with _redis_call():
            return dict(await self._redis.hgetall(*_keys(room, "devices")))

    async def note_devices(self, notes: Mapping[str, Mapping[str, str]]) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        for room, by_token in notes.items():
            if kept := {id: note for id, note in by_token.items() if note}:
                pipeline.hset(*_keys(room, "devices"), mapping=kept)
            if gone := by_token.keys() - kept.keys():
                pipeline.hdel(*_keys(room, "devices"), *gone)
        async with _redis_call():
            await pipeline.execute()

    def watch(self, room: str) -> None:
        self._feed.watch(room)

    def unwatch(self, room: str) -> None:
        self._feed.unwatch(room)

    def is_alone_in(self, room: str) -> bool:
        return self._feed.is_alone_in(room)

    def share_presence(self, room: str, online: list[str]) -> None:
        self._feed.share_presence(room, online)
