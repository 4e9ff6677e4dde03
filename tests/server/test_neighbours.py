"""No member uses up what another needs, and no room holds up another. The benchmark measures the times."""

import asyncio
import gc
import threading
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from hitpool_rules.errors import Refusal
from hitpool_rules.views import Views
from hitpool_server import host, stores
from hitpool_server.api import routes
from hitpool_server.rooms import codec, connections, outgoing, player_shares
from hitpool_server.rooms.live import LiveRoom
from tests.support.rooms import Room, Socket
from tests.support.servers import until


async def heal(seat, mara, times):
    async with seat.socket() as socket:
        return [await socket.ask("heal", targets=[mara], amount=1) for _ in range(times)]


async def test_a_flood_leaves_others_receipts(in_process, store_url, monkeypatch):
    monkeypatch.setattr(stores, "LOG_LINES", 16)
    server = await in_process(redis=store_url)
    gm = await Room.create(server)
    mara, amy, ben = await gm.hunter(), await gm.join("Amy"), await gm.join("Ben")
    hit, mend = {"id": "once", "targets": [mara], "amount": 5}, {"id": "once", "targets": [mara], "amount": 1}
    acks = [await gm.attempt("damage", **hit), await ben.attempt("heal", **mend)]
    await heal(amy, mara, 40)
    await server.host.rooms.get(gm.room).trimmer.catch_up()
    assert (await server.host.store.usage(gm.room))["receipts"].records == 16
    assert [await gm.attempt("damage", **hit), await ben.attempt("heal", **mend)] == acks


@pytest.fixture
async def sharing(in_process, monkeypatch):
    """A room whose players have a few actions an hour, out of a history of 40."""
    monkeypatch.setattr(stores, "LOG_LINES", 40)
    for name, actions in {"FOR_EACH": 10, "FOR_ALL": 15, "ALWAYS_ALLOWED": 2}.items():
        monkeypatch.setattr(player_shares, f"ACTIONS_{name}", actions)
    server = await in_process(rate_limit=1000)
    gm = await Room.create(server)
    gm.shares = server.host.rooms._shares
    return gm


def accepted(answers):
    return [answer["type"] for answer in answers].count("ack")


async def test_players_cannot_flush_the_gms_undos_nor_silence_each_other(sharing):
    gm, mara = sharing, await sharing.hunter()
    players = [await gm.join(name) for name in "ABCD"]
    hit = await gm.attempt("damage", targets=[mara], amount=29)
    floods = [await heal(player, mara, 12) for player in players]
    assert list(map(accepted, floods)) == [10, 5, 2, 2]
    assert "ask the GM to do it" in floods[0][-1]["message"]
    assert "remove whoever is flooding" in floods[1][-1]["message"]
    await gm.send("undo", action=hit["action"])

    await gm.send("remove_member", member=players[0].member)
    assert accepted(await heal(players[3], mara, 3)) == 3
    assert accepted(await heal(gm, mara, 20)) == 20


async def test_a_share_comes_back_each_hour_and_a_resend_is_answered_without_one(sharing):
    mara, amy = await sharing.hunter(), await sharing.join("Amy")
    first, *_, refused = await heal(amy, mara, 11)
    assert refused["code"] == "limit"
    assert await amy.attempt("heal", id=first["id"], targets=[mara], amount=1) == first
    sharing.shares._ends = 0
    sharing.shares.start_new_hour_if_due()
    assert accepted(await heal(amy, mara, 11)) == 10


async def test_one_address_cannot_take_every_seat(in_process, monkeypatch):
    monkeypatch.setattr(host, "JOINS_AT_ONCE", 2)
    server = await in_process(rate_limit=1000)
    gm, other = await Room.create(server), await Room.create(server)
    joins = [await gm.call("POST", "/join", {"invite": gm.invite, "name": "Amy", "id": id}) for id in "abca"]
    assert [status for status, _ in joins] == [201, 201, 409, 201]
    assert "pick your name" in joins[2][1]["message"]
    await other.join("Amy")
    await gm.send("rotate_invite")
    gm.invite = (await gm.view())["room"]["invite"]
    await gm.join("Ben")


async def test_others_connections_leave_each_member_a_few(in_process, monkeypatch):
    monkeypatch.setattr(connections, "MEMBERS_CONNECTIONS_IN_ALL", 4)
    gm = await Room.create(await in_process())
    amy = await gm.join("Amy")
    async with AsyncExitStack() as stack:
        for seat in [amy] * 4 + [gm] * connections.CONNECTIONS_ALWAYS_ALLOWED:
            await stack.enter_async_context(seat.socket())
        late = Socket(await stack.enter_async_context(amy.dial()))
        await late.write("hello", token=amy.token)
        assert "Close some tabs" in (await late.next())["message"]


async def test_a_gm_is_told_of_a_lost_action_but_not_of_a_trimmed_one(in_process, store_url, monkeypatch):
    monkeypatch.setattr(stores, "LOG_LINES", 3)
    server = await in_process(redis=store_url)
    gm = await Room.create(server)
    [opened] = (await gm.snapshot())["log"]

    async def is_told(**hello):
        async with gm.socket(**hello) as console:
            return console.snapshot.get("lost", False)

    assert await is_told(last="unknown")
    for _ in range(55):
        await gm.send("announce", text="On")
    await server.host.rooms.get(gm.room).trimmer.catch_up()
    assert not await is_told(last=opened["id"])
    assert not await is_told(last=opened["id"], last_at=opened["at"])
    assert await is_told(last="unknown", last_at=opened["at"] + 10**9)


@pytest.fixture
def on_loop(monkeypatch):
    """For each command decided and each change drawn, whether that was on the event loop."""
    seen = []

    def noting(work):
        def noted(*arguments):
            seen.append(threading.current_thread() is threading.main_thread())
            return work(*arguments)

        return noted

    monkeypatch.setattr(host, "decide", noting(host.decide))
    monkeypatch.setattr(Views, "put", noting(Views.put))
    return seen


async def test_only_work_that_is_sure_to_be_quick_is_done_on_the_event_loop(in_process, on_loop):
    gm = await Room.create(await in_process())
    nave = (await gm.send("create_encounter", name="Nave"))["encounter"]

    async def is_on_loop(type, **fields):
        on_loop.clear()
        await gm.send(type, **fields)
        return on_loop

    ghouls = {"encounter": nave, "name": "Ghoul", "max_hp": 9}
    assert await is_on_loop("add_horrors", **ghouls) == [True, True]
    assert await is_on_loop("batch", commands=[{"type": "rest"}]) == [False, False]
    assert await is_on_loop("add_horrors", count=200, notes="x" * 100, **ghouls) == [False, False]
    assert await is_on_loop("start_encounter", encounter=nave) == [False, False]
    targets = (await gm.view())["encounters"][nave]["creatures"]
    assert await is_on_loop("damage", targets=targets[:2], amount=1) == [True, True]
    assert await is_on_loop("damage", targets=targets[:1], amount=9) == [True, False]
    assert await is_on_loop("damage", targets=targets[:100], amount=1) == [False, False]


async def test_while_one_rooms_command_is_on_a_thread_another_plays_and_a_newcomer_misses_nothing(
    in_process, monkeypatch
):
    server = await in_process()
    slow, quiet = await Room.create(server), await Room.create(server)
    mara, bram = await slow.hunter(), await quiet.hunter()
    started, may_end, put = threading.Event(), threading.Event(), Views.put

    def held_put(views, puts):
        changes = put(views, puts)
        if mara in puts:
            started.set()
            assert may_end.wait(30)
        return changes

    monkeypatch.setattr(Views, "put", held_put)
    hit = {"type": "damage", "targets": [mara], "amount": 7}
    batch = asyncio.create_task(slow.send("batch", commands=[hit]))
    await until(started.is_set)
    snapshot = asyncio.create_task(slow.snapshot())
    await quiet.send("damage", targets=[bram], amount=1)
    may_end.set()
    await batch
    seen = await snapshot
    assert (seen["view"]["creatures"][mara]["hp"], seen["log"][-1]["kind"]) == (23, "damage")


async def test_a_small_room_loads_on_the_event_loop_and_a_large_one_on_a_thread(in_process, monkeypatch):
    server = await in_process()
    gm, on_loop, from_saved = await Room.create(server), [], codec.from_saved

    def noted(saved):
        on_loop.append(threading.current_thread() is threading.main_thread())
        return from_saved(saved)

    monkeypatch.setattr(codec, "from_saved", noted)
    nave = (await gm.send("create_encounter", name="Nave"))["encounter"]
    await gm.send("add_horrors", encounter=nave, name="Ghoul", max_hp=9, count=100, notes="x" * 1000)
    server.host.rooms.get(gm.room).head = ""  # so that it is loaded again
    await gm.view()
    assert on_loop == [True, False]


async def test_refusals_leave_nothing_for_the_cycle_collector(sharing):
    mara, amy = await sharing.hunter(), await sharing.join("Amy")
    await heal(amy, mara, 10)

    def refusals_in_memory():
        return sum(type(each) is Refusal for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = refusals_in_memory()
        answers = await heal(amy, mara, 2)
        answers.append(await amy.attempt("heal", targets=[mara], amount=1))
        answers.append(await sharing.attempt("undo", action="none"))  # which is decided on a thread
        await sharing.send("announce", text="On")
        assert refusals_in_memory() == before
    finally:
        gc.enable()
    assert [answer["code"] for answer in answers] == ["limit", "limit", "limit", "not_found"]


async def test_a_large_snapshot_over_http_gives_way_between_its_pieces(in_process, monkeypatch):
    monkeypatch.setattr(routes, "PIECE_BYTES", 1000)
    server = await in_process()
    gm, turns, give_way = await Room.create(server), [], LiveRoom.give_way
    nave = (await gm.send("create_encounter", name="Nave"))["encounter"]
    await gm.send("add_horrors", encounter=nave, name="Ghoul", max_hp=9, count=5, notes="龍" * 1000)
    monkeypatch.setattr(LiveRoom, "give_way", lambda room: turns.append(room) or give_way(room))
    assert [each["notes"] for each in (await gm.view())["creatures"].values()] == ["龍" * 1000] * 5
    assert len(turns) >= 15


async def test_a_crowd_shares_one_copy_of_the_snapshot(in_process):
    server = await in_process()
    gm = await Room.create(server)
    room, spectator = await server.host.authenticate(gm.room, gm.spectator.token)
    first, second = [(await room.snapshots(for_gm=False)).pieces(spectator) for _ in range(2)]
    assert max(first, key=len) is max(second, key=len)


async def test_writes_to_a_crowd_give_way_to_other_work(monkeypatch):
    monkeypatch.setattr(outgoing, "SECONDS_AT_A_TIME", 0)
    done, crowd = [], outgoing.Outgoing()
    for n in range(3):
        crowd.add(SimpleNamespace(flush=lambda n=n: done.append(n)))
    asyncio.get_running_loop().call_soon(done.append, "another room")
    await until(lambda: len(done) == 4)
    assert done == [0, "another room", 1, 2]
