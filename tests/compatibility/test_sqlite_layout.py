"""A SQLite file of the first layout moves to today's whole, or not at all. Both stores then count bytes."""

import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from hitpool_server.stores import PARTS, CannotOpen, Commit, Entry, Usage
from hitpool_server.stores.sqlite import SqliteStore
from tests.compatibility.stored import FOLDERS, Sqlite, expected
from tests.support.rooms import Seat

SAVED = expected(FOLDERS[0])
ROOM = SAVED["room"]

# The copy has the same actions and receipts, with other texts. Its GM's log and its reversals have been
# trimmed further than its table's log, as happens in a room with many secret actions.
ADD_A_TRIMMED_COPY = """
INSERT INTO rooms SELECT 'copy', format, head FROM rooms;
INSERT INTO entities SELECT 'copy', id, body FROM entities;
INSERT INTO history SELECT 'copy', shelf, place, key, replace(body, 'Mara', 'Märit') FROM history;
DELETE FROM history WHERE room = 'copy' AND shelf = 'reversals'
AND key IN (SELECT key FROM history WHERE shelf = 'gm' AND place <= 18);
DELETE FROM history WHERE room = 'copy' AND shelf = 'gm' AND place <= 15;
"""


@pytest.fixture
async def old_file(tmp_path):
    file = Sqlite(tmp_path)
    await file.lay(FOLDERS[0])
    await file.run(ADD_A_TRIMMED_COPY)
    return file


@asynccontextmanager
async def opened(file):
    store = SqliteStore(file.path.parent)
    try:
        await store.open(listener=None)
        yield store
    finally:
        await store.close()


def old_history(file, room):
    """By part, its bodies by key, oldest first."""
    query = "SELECT key, body FROM history WHERE room = ? AND shelf = ? ORDER BY place"
    with closing(sqlite3.connect(file.path)) as db:
        return {part: dict(db.execute(query, (room, part))) for part in PARTS}


def everything_in(file):
    with closing(sqlite3.connect(file.path)) as db:
        return [*db.iterdump(), db.execute("PRAGMA user_version").fetchone()]


def usage_of(history):
    return {
        part: Usage(len(records), sum(len((key + body).encode()) for key, body in records.items()))
        for part, records in history.items()
    }


async def history_in(store, room):
    """As `old_history`, read through the store."""
    keys = {part: list((await store.sizes(room, part, 0))[0]) for part in PARTS}
    history = {
        log: dict(zip(keys[log], await store.page(room, log, None, 1_000), strict=True))
        for log in ("gm", "table")
    }
    reversals = {entry.action: entry.reversal for entry in await store.entries(room, keys["reversals"])}
    (head,) = await store.heads([room])
    receipts = (await store.commit(room, Commit(head, keys["receipts"]))).receipts
    return history | {
        "reversals": {key: reversals[key] for key in keys["reversals"]},
        "receipts": {key: receipts[key] for key in keys["receipts"]},
    }


def in_order(history):
    return {part: list(records.items()) for part, records in history.items()}


async def test_every_room_keeps_all_of_its_history_in_order_and_has_it_counted(old_file):
    before = {room: old_history(old_file, room) for room in (ROOM, "copy")}
    lines_only_the_table_has = before["copy"]["table"].keys() - before["copy"]["gm"].keys()
    assert 1 < len(lines_only_the_table_has) < len(before["copy"]["table"])
    async with opened(old_file) as store:
        for room, history in before.items():
            assert in_order(await history_in(store, room)) == in_order(history)
            assert await store.usage(room) == usage_of(history)


async def test_moved_history_is_added_to_and_trimmed_like_any_other(old_file):
    history = old_history(old_file, "copy")
    async with opened(old_file) as store:
        (head,) = await store.heads(["copy"])
        assert (
            await store.commit("copy", Commit(head, ["key"], [Entry("new", "1", "2", "3", "key", "4")]))
            is None
        )
        added = {
            "gm": {"new": "1"},
            "table": {"new": "2"},
            "reversals": {"new": "3"},
            "receipts": {"key": "4"},
        }
        for part, records in history.items():
            await store.forget("copy", part, list(records)[:2])
            history[part] = dict(list(records.items())[2:]) | added[part]
        assert in_order(await history_in(store, "copy")) == in_order(history)
        assert await store.usage("copy") == usage_of(history)


async def test_a_failure_midway_leaves_the_file_as_it_was(old_file):
    # Counting is the last step, so by then the history has moved and its old table is gone.
    await old_file.run("CREATE TRIGGER fail AFTER UPDATE ON rooms BEGIN SELECT RAISE(FAIL, 'midway'); END")
    before, history = everything_in(old_file), old_history(old_file, ROOM)
    with pytest.raises(CannotOpen, match="midway"):
        async with opened(old_file):
            pass
    assert everything_in(old_file) == before
    await old_file.run("DROP TRIGGER fail")
    async with opened(old_file) as store:
        assert await history_in(store, ROOM) == history


async def test_an_upgraded_rooms_counts_add_up_in_each_store(store, in_process):
    await store.lay(FOLDERS[0])
    server = await in_process(redis=store.url)
    gm, rooms = Seat(server.url, ROOM, SAVED["gm"]), server.host.store
    await gm.snapshot()
    assert await rooms.usage(ROOM) == usage_of(await history_in(rooms, ROOM))
    await gm.send("undo", action=SAVED["ack"]["action"])
    assert await rooms.usage(ROOM) == usage_of(await history_in(rooms, ROOM))
