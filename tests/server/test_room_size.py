"""A room's stored size is bounded, and a full room can still be played, cleaned up and backed up."""

import pytest

from hitpool_server import stores
from hitpool_server.rooms import space
from hitpool_server.rooms.budget import room_budget
from tests.support.rooms import Room
from tests.support.servers import HOST_KEY, call

MIB = 8  # of which 7 are the same in any room
NOTES = "龍" * 2000


@pytest.fixture
async def small(in_process, store_url):
    server = await in_process(redis=store_url, room_mib=MIB)
    gm = await Room.create(server)
    gm.server, gm.store, gm.live = server, server.host.store, server.host.rooms.get(gm.room)
    return gm


async def until_refused(seat, type, **fields):
    for n in range(200):
        answer = await seat.attempt(type, **{k: v(n) if callable(v) else v for k, v in fields.items()})
        if answer["type"] == "error":
            assert answer["code"] == "limit"
            return answer["message"]
    raise AssertionError("It was never refused")


async def stored_bytes(gm):
    await gm.live.trimmer.catch_up()
    entities = (await gm.store.load(gm.room, 1)).entities
    history = sum(usage.bytes for usage in (await gm.store.usage(gm.room)).values())
    return history + sum(len(body.encode()) for body in entities)


def test_the_shares_leave_space_for_what_is_limited_by_count():
    assert [round(sum(room_budget(mib).values()) / 2**20) for mib in (16, 64, 128)] == [12, 60, 124]


async def test_a_full_room_is_played_backed_up_and_cleaned_up(small):
    gm, mara = small, await small.hunter(max_hp=500)
    nave, spare = [(await gm.send("create_encounter", name=name))["encounter"] for name in ("Nave", "Spare")]
    ghouls = {"name": "Ghoul", "max_hp": 99, "notes": NOTES}
    await gm.send("add_horrors", encounter=spare, count=3, **ghouls)
    assert "Delete old encounters" in await until_refused(gm, "add_horrors", encounter=nave, **ghouls)
    await gm.hunter("The party has space of its own")

    await gm.send("start_encounter", encounter=nave)
    enemies = (await gm.view())["encounters"][nave]["creatures"]
    await gm.send("add_status", targets=enemies, name="Burning")
    mistake = await gm.send("remove_creatures", creatures=enemies[:1])
    await gm.send("undo", action=mistake["action"])
    await gm.send("roll_pace")
    await gm.send("next_turn", round=0)
    for _ in range(5):
        await gm.send("damage", targets=[mara, *enemies], amount=1)
    assert await stored_bytes(gm) <= 2**20

    _, backup = await gm.call("GET", "/export")
    _, made = await call(gm.url, "POST", "/api/v1/rooms/restore", HOST_KEY, backup)
    assert (await Room.of(gm.server, made).view())["creatures"] == (await gm.view())["creatures"]

    await gm.send("delete_encounter", encounter=spare)
    await gm.send("add_horrors", encounter=nave, **ghouls)


async def test_a_party_that_is_full_of_statuses_still_takes_hits_and_leaves_the_gm_space(small):
    amy = await small.join("Amy")
    party = [(await amy.send("add_hunter", name=f"H{n}", max_hp=9))["creature"] for n in range(20)]
    message = await until_refused(amy, "add_status", targets=party, name=lambda n: f"{n}{'龍' * 70}")
    assert "no more space for the party" in message
    await amy.send("damage", targets=party, amount=9)
    await amy.send("heal", targets=party, amount=9)
    await small.fight()


async def test_a_room_over_a_lowered_size_opens_plays_and_shrinks(in_process, redis):
    gm = await Room.create(await in_process(redis=redis.url))
    nave = (await gm.send("create_encounter", name="Nave"))["encounter"]
    crowd = {"encounter": nave, "name": "Ghoul", "max_hp": 9, "notes": NOTES}
    ghouls = (await gm.send("add_horrors", count=40, **crowd))["creatures"]
    gm = gm.on(await in_process(redis=redis.url, room_mib=MIB))
    await gm.send("start_encounter", encounter=nave)
    await gm.send("damage", targets=ghouls, amount=9)
    assert (await gm.attempt("add_horrors", **crowd))["code"] == "limit"
    await gm.send("remove_creatures", creatures=ghouls[:1])


async def test_each_part_of_the_history_is_trimmed_to_its_own_limit_oldest_first(small):
    await small.send("announce", text="Seen by the table")
    mara = await small.hunter()
    edits = [await small.attempt("edit_creature", creature=mara, notes=f"{n}{NOTES[3:]}") for n in range(24)]
    await small.live.trimmer.catch_up()
    limit = room_budget(MIB)["reversals"]
    assert limit / 2 < (await small.store.usage(small.room))["reversals"].bytes <= limit * 1.05
    assert "too old" in (await small.attempt("undo", action=edits[0]["action"]))["message"]
    await small.send("undo", action=edits[-1]["action"])
    assert "Seen by the table" in [line["text"] for line in (await small.spectator.snapshot())["log"]]


async def test_secret_actions_never_shorten_the_tables_log(small, monkeypatch):
    monkeypatch.setattr(stores, "LOG_LINES", 4)
    await small.send("announce", text="Seen by the table")
    for _ in range(8):
        await small.send("create_encounter", name="Secret")
    await small.live.trimmer.catch_up()
    assert [usage.records for usage in (await small.store.usage(small.room)).values()] == [4, 1, 4, 4]


async def test_one_action_writes_only_so_much_but_clearing_out_always_works(in_process, monkeypatch):
    monkeypatch.setattr(space, "ACTION_BYTES", 50_000)
    gm = await Room.create(await in_process())
    nave = (await gm.send("create_encounter", name="Nave"))["encounter"]
    ghouls = {"encounter": nave, "name": "Ghoul", "max_hp": 9, "notes": NOTES}
    assert "in parts" in (await gm.attempt("add_horrors", count=9, **ghouls))["message"]
    for _ in range(3):
        await gm.send("add_horrors", count=3, **ghouls)
    await gm.send("delete_encounter", encounter=nave)
    assert (await gm.view())["creatures"] == {}


async def test_the_bestiary_has_its_share_of_the_size(small):
    traits = [{"name": f"Trait {n}", "text": "x" * 4000} for n in range(10)]
    message = await until_refused(
        small, "save_entry", sheet=lambda n: {"name": f"Beast {n}", "max_hp": 9, "traits": traits}
    )
    assert "Delete some entries" in message
    assert (
        room_budget(MIB)["bestiary"] - 50_000
        < (await small.live.bestiary.load()).size
        <= room_budget(MIB)["bestiary"]
    )
    await small.fight(notes="x" * 2000)
