"""SQLite's journal can't be seen from outside: the store answers as Redis does, whatever is waiting in it."""

import random
import secrets
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest

from hitpool_server.rooms.budget import room_budget
from hitpool_server.rooms.registry import Registry
from hitpool_server.stores import PARTS, CannotOpen, Commit, Entry, Rejection, sqlite_journal
from hitpool_server.stores.redis import RedisStore
from hitpool_server.stores.sqlite import FILE_NAME, SqliteStore


@pytest.fixture
async def reopen(tmp_path):
    """`await reopen(*statements)` closes the store, runs those on its file, and gives it opened anew."""
    async with AsyncExitStack() as stack:

        async def reopen(*statements):
            await stack.aclose()
            for statement in statements:
                in_file(tmp_path, statement)
            store = SqliteStore(tmp_path)
            stack.push_async_callback(store.close)
            await store.open(None)
            return store

        reopen.close = stack.aclose
        yield reopen


@pytest.fixture
async def redis_store(redis):
    # Its rooms are nonsense, so they go in a database apart from the shared server's.
    store = RedisStore(f"{redis.url}/1")
    await store.open(Registry(store, room_budget(64)))
    yield store
    await store.close()


def in_file(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        return db.execute(statement).fetchall()


def entry(n, **parts):
    return Entry(
        f"a{n}", f"gm {n} é", f"table {n}" * (n % 2), f"undo {n}", f"key {n}", f"receipt {n}", **parts
    )


async def with_hits(store, count):
    for n in range(count + 1):
        assert await store.commit("room", Commit(f"a{n - 1}" if n else "", [], [entry(n)])) is None


async def loaded(store, room):
    saved = await store.load(room, 5)
    return saved and (saved.head, sorted(saved.entities), saved.gm_log, saved.table_log)


def any_request(chance, room, head, n):
    """Most are commits, so that many wait in the journal when another kind comes."""
    earlier, part = chance.randrange(max(0, n - 30), n), chance.choice(PARTS)
    added = [entry(n, puts={f"e{n % 5}": chance.choice(["", f"body {n}"])}, bestiary={f"b{n % 3}": f"{n}"})]
    forgotten = f"key {earlier}" if part == "receipts" else f"a{earlier}"
    weights = {
        lambda store: store.commit(room, Commit(head, [f"key {n}"], added)): 30,
        lambda store: store.commit(room, Commit(head, [f"key {earlier}"], added)): 8,
        lambda store: store.commit(room, Commit("stale", [], added)): 2,
        lambda store: store.usage(room): 6,
        lambda store: loaded(store, room): 1,
        lambda store: store.entries(room, [f"a{earlier}"]): 1,
        lambda store: store.bestiary_page(room, ""): 1,
        lambda store: store.forget(room, part, [forgotten]): 1,
        lambda store: store.delete(room): 0.5,
    }
    return chance.choices(list(weights), list(weights.values()))[0]


async def test_any_requests_are_answered_as_redis_answers_them(reopen, redis_store, monkeypatch):
    monkeypatch.setattr(sqlite_journal, "MOST_BYTES", 1_500)
    chance, rooms, store = random.Random(1), [secrets.token_hex(8) for _ in range(3)], await reopen()
    for n in range(1, 600):
        if chance.random() < 0.05:
            store = await reopen()
        heads = await redis_store.heads(rooms)
        assert await store.heads(rooms) == heads
        request = any_request(chance, *chance.choice(list(zip(rooms, heads, strict=True))), n)
        assert await request(store) == await request(redis_store), n


async def test_hits_wait_in_the_journal_and_it_stays_within_its_size(reopen, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_journal, "MOST_BYTES", 1_000)
    await with_hits(await reopen(), 30)
    await reopen.close()
    [(waiting, size)] = in_file(tmp_path, "SELECT count(*), sum(length(entries)) FROM journal")
    assert (waiting > 0, size <= 1_000) == (True, True)
    assert in_file(tmp_path, "SELECT count(*) FROM actions") == [(31 - waiting,)]


async def test_a_deleted_room_leaves_nothing_in_the_journal(reopen, tmp_path):
    store = await reopen()
    await with_hits(store, 3)
    await store.delete("room")
    await reopen.close()
    assert in_file(tmp_path, "SELECT * FROM journal") == in_file(tmp_path, "SELECT * FROM actions") == []


async def test_an_id_that_comes_twice_cannot_stop_the_journal_from_being_emptied(reopen):
    store = await reopen()
    await with_hits(store, 2)
    assert await store.commit("room", Commit("a2", [], [entry(1)])) is None
    assert await store.page("room", "gm", None, 9) == ["gm 0 é", "gm 2 é", "gm 1 é"]


async def test_a_journal_as_format_2_wrote_it_opens(reopen):
    await with_hits(await reopen(), 0)
    row = '{"room":[["a1","gm","table","undo","key","receipt",{"e":"entity"},{"b":"beast"}]]}'
    store = await reopen(f"INSERT INTO journal (entries) VALUES (CAST('{row}' AS BLOB))")
    assert await store.commit("room", Commit("a1", ["key"])) == Rejection("a1", {"key": "receipt"})
    assert await store.entries("room", ["a1"]) == [Entry("a1", "gm", "table", "undo")]
    assert (await store.load("room", 1)).entities == ["entity"]
    assert await store.bestiary_page("room", "") == ({"b": "beast"}, "")


async def test_a_damaged_journal_is_named_and_left_alone(reopen, tmp_path):
    await with_hits(await reopen(), 1)
    with pytest.raises(CannotOpen, match=FILE_NAME):
        await reopen("UPDATE journal SET entries = substr(entries, 1, 20)")
    await reopen.close()
    assert in_file(tmp_path, "SELECT length(entries) FROM journal") == [(20,)]
