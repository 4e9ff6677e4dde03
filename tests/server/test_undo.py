"""Undo reads what it needs from the store, however far back that is, and ordinary play reads nothing."""

from hitpool_server import stores
from hitpool_server.rooms import history
from tests.support.rooms import Room


async def test_an_undo_reads_back_past_the_recent_lines_to_all_that_later_undos_named(
    in_process, store_url, monkeypatch
):
    monkeypatch.setattr(history, "_PAGE_LINES", 7)
    gm = await Room.create(await in_process(redis=store_url))
    mara = await gm.hunter(max_hp=70)
    first = await gm.send("damage", targets=[mara], amount=30)
    hits = [await gm.send("damage", targets=[mara], amount=1) for _ in range(65)]
    await gm.send("undo", action=first["action"])
    await gm.send("undo", action=hits[-1]["action"])
    assert await gm.hp(mara) == 6


async def test_a_hit_reads_no_history_and_an_undo_of_the_last_reads_only_that(in_process, monkeypatch):
    server = await in_process()
    gm, read, entries = await Room.create(server), [], server.host.store.entries
    monkeypatch.setattr(
        server.host.store, "entries", lambda room, ids: read.extend(ids) or entries(room, ids)
    )
    mara = await gm.hunter()
    hits = [await gm.send("damage", targets=[mara], amount=1) for _ in range(9)]
    assert read == []
    await gm.send("undo", action=hits[-1]["action"])
    assert set(read) == {hits[-1]["action"]}


async def test_an_action_past_the_undos_that_are_kept_is_too_old(in_process, monkeypatch):
    monkeypatch.setattr(stores, "LOG_LINES", 3)
    server = await in_process()
    gm = await Room.create(server)
    mara = await gm.hunter()
    hits = [await gm.send("damage", targets=[mara], amount=1) for _ in range(4)]
    await server.host.rooms.get(gm.room).trimmer.catch_up()
    assert "too old" in (await gm.attempt("undo", action=hits[0]["action"]))["message"]
    await gm.send("undo", action=hits[1]["action"])
    assert await gm.hp(mara) == 27
