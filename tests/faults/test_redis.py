"""One fault of Redis at a time, and exactly what clients are told."""

import asyncio
import signal

import pytest

from hitpool_server.rooms import registry
from hitpool_server.stores import redis as redis_store
from tests.support.proxy import Proxy
from tests.support.rooms import Room
from tests.support.servers import HOST_KEY, call, until


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(redis_store, "TIMEOUT_SECONDS", 1)
    monkeypatch.setattr(registry, "TICK_SECONDS", 0.1)


@pytest.fixture
async def line(own_redis):
    async with Proxy(own_redis.url) as proxy:
        yield proxy


@pytest.fixture
async def server(line, in_process):
    return await in_process(redis=line.url)


async def head(redis, gm):
    return await redis.do("HGET", f"hitpool:{{{gm.room}}}:state", "#head")


async def eventually(seat, type, **fields):
    """Resend for as long as the outcome is unknown, as a client must."""

    async def known():
        answer = await seat.attempt(type, **fields)
        return answer.get("code") != "unavailable" and answer

    return await until(known)


async def test_a_lost_reply_closes_the_socket_unanswered_and_the_resend_counts_once(gm, line):
    mara = await gm.hunter()
    async with gm.socket() as console:
        line.drop_replies()
        await console.write("damage", id="hit", targets=[mara], amount=7)
        assert await console.close_code() == 1013
        assert not [text async for text in frames_left(console.raw) if "presence" not in text]
    assert (await gm.call("POST", "/commands", {"type": "rest", "id": "unknown"}))[0] == 503
    assert (await call(gm.url, "GET", "/healthz"))[0] == 503
    line.heal()
    line.cut()
    assert (await eventually(gm, "damage", id="hit", targets=[mara], amount=7))["type"] == "ack"
    assert [line["kind"] for line in (await gm.snapshot())["log"]].count("damage") == 1


async def frames_left(raw):
    while raw.recv_messages.frames.queue:
        yield await raw.recv()


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
async def test_a_server_stopped_between_commit_and_reply(start_server, own_redis, line, how):
    server = await start_server(redis=line.url)
    gm = await Room.create(server)
    mara = await gm.hunter()
    before = await head(own_redis, gm)
    async with gm.socket() as console:
        line.delay = 0.5
        await console.write("damage", id="hit", targets=[mara], amount=7)

        async def committed():
            return await head(own_redis, gm) != before

        await until(committed)
        line.delay, code = 0, await server.stop(how)
        if how == signal.SIGTERM:
            assert (code, (await console.next("ack"))["id"], await console.close_code()) == (0, "hit", 1012)
    await server.start()
    await gm.send("damage", id="hit", targets=[mara], amount=7)
    assert await gm.hp(mara) == 23


async def test_out_of_memory_refuses_clearly_and_still_reads_acks_and_deletes(gm, own_redis):
    mara = await gm.hunter()
    first = await gm.send("damage", id="first", targets=[mara], amount=7)
    await own_redis.do("CONFIG", "SET", "maxmemory", 1)
    refusal = await gm.attempt("damage", targets=[mara], amount=1)
    assert (refusal["code"], "out of memory" in refusal["message"]) == ("limit", True)
    assert await gm.send("damage", id="first", targets=[mara], amount=7) == first
    assert await gm.hp(mara) == 23
    assert (await call(gm.url, "DELETE", f"/api/v1/rooms/{gm.room}", HOST_KEY))[0] == 204


async def test_a_commit_that_pub_sub_never_brings_is_found(gm, own_redis, in_process):
    mara = await gm.hunter()
    await own_redis.do("ACL", "SETUSER", "deaf", "on", ">x", "~*", "&*", "+@all", "-subscribe")
    deaf = gm.on(await in_process(redis=own_redis.url.replace("//", "//deaf:x@")))
    async with deaf.socket() as console:
        await gm.send("damage", targets=[mara], amount=7)
        snapshot = await console.next("snapshot")
        assert (snapshot["view"]["creatures"][mara]["hp"], "lost" in snapshot) == (23, False)


async def test_a_stale_process_neither_refuses_nor_admits_by_its_cache(gm, own_redis, in_process):
    await own_redis.do("ACL", "SETUSER", "deaf", "on", ">x", "~*", "&*", "+@all", "-subscribe")
    deaf = await in_process(redis=own_redis.url.replace("//", "//deaf:x@"))
    amy = await gm.join("Amy")
    async with gm.on(deaf).socket() as console:
        mara = await gm.hunter()
        assert (await console.ask("damage", targets=[mara], amount=1))["type"] == "ack"
    await gm.send("remove_member", member=amy.member)
    assert (await amy.on(deaf).call("GET"))[0] == 401


async def test_older_data_written_past_the_old_length_wins_and_the_gm_is_told(
    gm, own_redis, line, in_process
):
    mara = await gm.hunter()
    backup = own_redis.back_up()
    async with gm.socket() as console, gm.spectator.socket() as display:
        lost = [await console.ask("damage", targets=[mara], amount=5) for _ in range(2)]
        line.refuse()
        await own_redis.restore(backup)
        elsewhere = gm.on(await in_process(redis=own_redis.url))
        await asyncio.gather(*(elsewhere.send("damage", targets=[mara], amount=1) for _ in range(3)))
        line.heal()
        told, shown = await console.next("snapshot"), await display.next("snapshot")
    assert told["view"]["creatures"][mara]["hp"] == shown["view"]["creatures"][mara]["hp"] == 27
    assert (told["lost"], "lost" in shown) == (True, False)
    async with elsewhere.socket(last=lost[-1]["action"]) as returning:
        assert returning.snapshot["lost"]


async def test_one_damaged_room_does_not_hide_the_others(gm, server, own_redis):
    await Room.create(server, "Whole")
    await own_redis.do("HSET", f"hitpool:{{{gm.room}}}:state", "room", "{")
    _, listed = await call(gm.url, "GET", "/api/v1/rooms", HOST_KEY)
    assert [room["name"] for room in listed["rooms"]] == ["Unreadable room", "Whole"]
