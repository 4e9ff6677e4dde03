"""Undo reads what it needs from the store, however far back that is, and ordinary play reads nothing."""

from hitpool_server import pieces, stores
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


async def test_an_undo_reads_large_actions_one_at_a_time(in_process, store_url, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE_BYTES", 3000)
    server = await in_process(redis=store_url)
    gm, reads, entries = await Room.create(server), [], server.host.store.entries
    mara, nave = await gm.hunter(), (await gm.send("create_encounter", name="Nave"))["encounter"]
    hits = [(await gm.send("damage", targets=[mara], amount=1))["action"] for _ in range(2)]
    ghoul = {"encounter": nave, "name": "Ghoul", "max_hp": 9, "notes": "龍" * 1000}
    large = [(await gm.send("add_horrors", **ghoul))["action"] for _ in range(2)]
    monkeypatch.setattr(
        server.host.store, "entries", lambda room, ids: reads.append(ids) or entries(room, ids)
    )
    await gm.send("undo", action=hits[0])
    assert reads[1:] == [[large[1]], [large[0]], hits[::-1]]
    assert await gm.hp(mara) == 29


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
