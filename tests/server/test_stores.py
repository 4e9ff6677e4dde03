"""The contract that both stores keep."""

import asyncio
import secrets

import pytest
from msgspec.structs import replace

from hitpool_server import stores
from hitpool_server.rooms.budget import room_budget
from hitpool_server.rooms.registry import Registry
from hitpool_server.stores import Commit, Entry, Rejection, Rewrite, Saved, Unavailable, Usage
from hitpool_server.stores.redis import RedisStore
from hitpool_server.stores.sqlite import SqliteStore


@pytest.fixture
async def store(store_url, tmp_path):
    # Its rooms are nonsense, so they go in a database apart from the shared server's.
    store = RedisStore(f"{store_url}/1") if store_url else SqliteStore(tmp_path)
    await store.open(Registry(store, room_budget(64)))
    yield store
    await store.close()


@pytest.fixture
async def room(store):
    room = secrets.token_hex(8)
    assert (
        await store.commit(room, Commit("", (), [Entry("a0", "gm 0", puts={"room": "Ünïcode 🎲", "x": "1"})]))
        is None
    )
    return room


def entry(n, table=True, **parts):
    return Entry(f"a{n}", f"gm {n}", f"table {n}" * table, f"undo {n}", f"key {n}", f"receipt {n}", **parts)


async def test_a_commit_writes_entities_lines_and_head_together(store, room):
    entries = [entry(1, puts={"x": "2", "y": "1"}), entry(2, table=False, puts={"x": "", "y": "2"})]
    assert await store.commit(room, Commit("a0", ["key 1", "key 2"], entries)) is None
    saved = await store.load(room, 2)
    saved.entities.sort()
    assert saved == Saved(stores.FORMAT, "a2", ["2", "Ünïcode 🎲"], ["gm 1", "gm 2"], ["table 1"])
    assert await store.heads([room, "none"]) == ["a2", ""]


async def test_a_stale_head_or_a_known_receipt_writes_nothing(store, room):
    await store.commit(room, Commit("a0", ["key 1"], [entry(1)]))
    before = await store.load(room, 9)
    late = [entry(2, puts={"x": "late"})]
    assert await store.commit(room, Commit("a0", [], late)) == Rejection("a1")
    assert await store.commit(room, Commit("a1", ["key 2", "key 1"], late)) == Rejection(
        "a1", {"key 1": "receipt 1"}
    )
    assert await store.commit(room, Commit("a1", ["key 2"])) is None
    assert await store.load(room, 9) == before


async def test_of_commits_on_one_head_exactly_one_wins(store, room):
    rejections = await asyncio.gather(
        *(store.commit(room, Commit("a0", [], [entry(n)])) for n in range(1, 9))
    )
    assert rejections.count(None) == 1


async def test_pages_run_back_through_one_log(store, room):
    await store.commit(room, Commit("a0", [], [entry(n, table=n % 2) for n in range(1, 8)]))
    assert await store.page(room, "gm", None, 2) == ["gm 6", "gm 7"]
    assert await store.page(room, "table", "a7", 2) == ["table 3", "table 5"]
    assert await store.page(room, "table", "a3", 2) == ["table 1"]
    assert await store.page(room, "table", "a1", 2) == []
    assert await store.page(room, "table", "a2", 2) is None


async def test_entries_come_in_the_order_asked_for(store, room):
    await store.commit(room, Commit("a0", [], [entry(1), entry(2, table=False)]))
    assert await store.entries(room, ["a2", "none", "a1"]) == [
        Entry("a2", "gm 2", "", "undo 2"),
        Entry("a1", "gm 1", "table 1", "undo 1"),
    ]


async def test_entry_sizes_count_the_bytes_of_both_lines_and_the_reversal(store, room):
    await store.commit(room, Commit("a0", [], [entry(1), Entry("a2", "é")]))
    assert await store.entry_sizes(room, ["a2", "none", "a1"]) == [2, 0, 4 + 7 + 6]


async def test_a_rewrite_replaces_all_but_the_receipts_unless_the_head_has_moved(store, room):
    await store.commit(room, Commit("a0", [], [entry(1), entry(2, table=False)]))
    lines = {"a0": "GM 0", "a1": "GM 1", "a2": "GM 2"}
    rewrite = Rewrite("a2", "new", {"x": "X", "y": "Y"}, lines, {"a1": "TABLE 1"}, {"a0": "U0", "a2": "U2"})
    before = await store.load(room, 9)
    assert not await store.rewrite(room, replace(rewrite, parent="a1"))
    assert await store.load(room, 9) == before
    assert await store.rewrite(room, rewrite)
    saved = await store.load(room, 9)
    saved.entities.sort()
    assert saved == Saved(stores.FORMAT, "new", ["X", "Y", "Ünïcode 🎲"], list(lines.values()), ["TABLE 1"])
    assert [each.reversal for each in await store.entries(room, list(lines))] == ["U0", "", "U2"]
    assert await store.commit(room, Commit("new", ["key 1"])) == Rejection("new", {"key 1": "receipt 1"})
    await assert_usage_adds_up(store, room)


async def test_usage_counts_each_parts_records_and_bytes(store, room):
    await store.commit(room, Commit("a0", [], [entry(1), Entry("a2", "é", receipt_key="🎲", receipt="r")]))
    assert await store.usage(room) == {
        "gm": Usage(3, 6 + 6 + 4),
        "table": Usage(1, 9),
        "reversals": Usage(1, 8),
        "receipts": Usage(2, 14 + 5),
    }
    assert await store.usage("none") == dict.fromkeys(stores.PARTS, Usage(0, 0))


async def test_sizes_come_oldest_first_a_page_at_a_time(store, room, monkeypatch):
    monkeypatch.setattr(stores, "SIZES_PAGE", 2)
    await store.commit(room, Commit("a0", [], [entry(n, table=n != 9) for n in (8, 9, 10, 7)]))
    first, cursor = await store.sizes(room, "table", 0)
    assert list(first.items()) == [("a8", 9), ("a10", 11)]
    assert await store.sizes(room, "table", cursor) == ({"a7": 9}, 0)


async def test_forgetting_takes_only_those_records_of_that_part_and_can_be_repeated(store, room):
    await store.commit(room, Commit("a0", [], [entry(n) for n in range(1, 5)]))
    for _ in range(2):
        await store.forget(room, "gm", ["a0", "a1"])
        await store.forget(room, "reversals", ["a1", "a2"])
        await store.forget(room, "receipts", ["key 3", "key 2"])
    saved = await store.load(room, 9)
    assert (saved.head, saved.gm_log, len(saved.table_log)) == ("a4", ["gm 2", "gm 3", "gm 4"], 4)
    assert await store.oldest_line(room) == "gm 2"
    assert [each.reversal for each in await store.entries(room, ["a1", "a2", "a3"])] == ["", "undo 3"]
    assert list((await store.commit(room, Commit("a4", ["key 1", "key 2"]))).receipts) == ["key 1"]
    assert list((await store.sizes(room, "receipts", 0))[0]) == ["key 1", "key 4"]
    await assert_usage_adds_up(store, room)


async def assert_usage_adds_up(store, room):
    for part, usage in (await store.usage(room)).items():
        sizes, _ = await store.sizes(room, part, 0)
        assert usage == Usage(len(sizes), sum(sizes.values()))


async def test_long_lines_make_short_pages(store, room):
    wide = "x" * (stores.PAGE_BYTES // 2)
    await store.commit(room, Commit("a0", [], [Entry(f"a{n}", f"{n}{wide}") for n in range(1, 6)]))
    assert [line[0] for line in await store.page(room, "gm", None, 100)] == ["4", "5"]


@pytest.mark.parametrize("key", ["a\0b", "'\"\\", "🎲\n"])
async def test_a_receipt_is_found_whatever_its_key_holds(store, room, key):
    await store.commit(room, Commit("a0", [key], [Entry("a1", "", receipt_key=key, receipt="r")]))
    assert await store.commit(room, Commit("a1", ["a", key])) == Rejection("a1", {key: "r"})
    assert list((await store.sizes(room, "receipts", 0))[0]) == [key]


async def test_sqlite_finishes_a_deletion_that_was_cut_short(tmp_path, monkeypatch):
    async def crash(room):
        raise Unavailable

    store = SqliteStore(tmp_path)
    await store.open(None)
    await store.commit("room", Commit("", (), [entry(1)]))
    monkeypatch.setattr(store, "_finish_deleting", crash)
    with pytest.raises(Unavailable):
        await store.delete("room")
    assert await store.entries("room", ["a1"])
    await store.close()
    store = SqliteStore(tmp_path)
    await store.open(None)
    assert await store.entries("room", ["a1"]) == []
    await store.close()


async def test_a_large_commit_is_stored_whole(store, room):
    entries = [entry(n, puts={f"e{n}": "x"}) for n in range(1, 5001)]
    assert await store.commit(room, Commit("a0", [], entries)) is None
    assert len((await store.load(room, 1)).entities) == 5002


async def test_a_deleted_room_is_gone_and_cannot_be_written(store, room):
    assert (await store.rooms("room"))[room] == "Ünïcode 🎲"
    assert [await store.delete(room), await store.delete(room)] == [True, False]
    assert await store.commit(room, Commit("a0", [], [entry(1)])) == Rejection("")
    assert await store.load(room, 1) is None
    assert await store.entries(room, ["a0"]) == []
    assert room not in await store.rooms("room")


async def test_the_first_host_key_is_kept(store):
    assert await store.host_key("first") == await store.host_key("second") != "second"
