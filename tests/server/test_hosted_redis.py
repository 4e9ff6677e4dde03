"""Redis as providers offer it: with a limited role, and paid for by the command."""

import asyncio
from collections import Counter

import pytest

from hitpool_server.rooms import registry
from hitpool_server.rooms.budget import room_budget
from hitpool_server.rooms.registry import Registry
from hitpool_server.stores import CannotOpen, redis_feed
from hitpool_server.stores import redis as redis_store
from hitpool_server.stores.redis import RedisStore
from tests.support.proxy import Proxy
from tests.support.rooms import Room
from tests.support.servers import HOST_KEY, call, until

READ_WRITE = ("+@all", "-@dangerous", "~*")
DAY_SECONDS = 86_400
SPEED = 100
TICK_SECONDS = registry.TICK_SECONDS


@pytest.fixture
def fast_clock(monkeypatch):
    monkeypatch.setattr(registry, "TICK_SECONDS", TICK_SECONDS / SPEED)
    monkeypatch.setattr(redis_feed, "PING_SECONDS", redis_feed.PING_SECONDS / SPEED)


async def url_with_role(redis, *rules):
    await redis.do("ACL", "SETUSER", "limited", "on", ">secret", "resetchannels", *rules)
    return redis.url.replace("//", "//limited:secret@")


async def warnings_at(url):
    store = RedisStore(url)
    try:
        return await store.open(Registry(store, room_budget(64)))
    finally:
        await store.close()


async def commands_run(redis):
    """By name. Redis counts those that scripts run too."""
    stats = await redis.do("INFO", "commandstats")
    return Counter({name.removeprefix("cmdstat_"): each["calls"] for name, each in stats.items()})


@pytest.mark.parametrize("channels", [("&hitpool:feed:*",), ()], ids=["channels", "no channels"])
async def test_a_read_write_role_plays_and_is_warned_if_it_lacks_channels(
    own_redis, in_process, fast_clock, channels
):
    url = await url_with_role(own_redis, *READ_WRITE, *channels)
    assert any("Grant it &hitpool:feed:*" in each for each in await warnings_at(url)) == (not channels)
    gm = await Room.create(await in_process(redis=url))
    mara = await gm.hunter()
    elsewhere = gm.on(await in_process(redis=own_redis.url))
    async with elsewhere.socket():
        hit = await gm.send("damage", targets=[mara], amount=7)
        assert await elsewhere.hp(mara) == 23
        await gm.send("undo", action=hit["action"])
        assert await elsewhere.hp(mara) == 30
    assert (await call(gm.url, "DELETE", f"/api/v1/rooms/{gm.room}", HOST_KEY))[0] == 204


async def test_a_role_without_scripts_is_refused_at_start(own_redis):
    with pytest.raises(CannotOpen, match=r"needs \+@scripting"):
        await warnings_at(await url_with_role(own_redis, *READ_WRITE, "-@scripting"))


async def test_a_room_where_nothing_happens_costs_one_check_and_one_ping_every_third_tick(
    own_redis, in_process, fast_clock, monkeypatch
):
    ticks = []
    drop_idle = Registry._drop_idle
    monkeypatch.setattr(Registry, "_drop_idle", lambda self: ticks.append(drop_idle(self)))
    server = await in_process(redis=own_redis.url)
    gm = await Room.create(server)
    async with gm.socket():
        await until(lambda: server.host.store.is_alone_in(gm.room))
        settled = len(ticks) + 2
        await until(lambda: len(ticks) >= settled)
        first, before = len(ticks), await commands_run(own_redis)
        await until(lambda: len(ticks) >= first + 30)
        spent = await commands_run(own_redis) - before
        checks_due = (len(ticks) - first) // registry.TICKS_BETWEEN_CHECKS_ALONE
    counting_itself = {"info", "client", "client|setinfo"}
    assert spent.keys() - counting_itself == {"hget", "ping"}
    assert spent["hget"] <= checks_due + 2
    assert DAY_SECONDS / (TICK_SECONDS * registry.TICKS_BETWEEN_CHECKS_ALONE) <= 9_600


async def test_a_server_that_was_alone_hears_of_another_after_its_connections_die_silently(
    own_redis, in_process, fast_clock, monkeypatch
):
    monkeypatch.setattr(redis_feed, "SILENCE_SECONDS", 0.5)
    async with Proxy(own_redis.url) as line:
        server = await in_process(redis=line.url)
        gm = await Room.create(server)
        amy = await gm.join("Amy")
        async with gm.socket() as console:
            await until(lambda: server.host.store.is_alone_in(gm.room))
            line.blackhole()
            line.heal()
            async with amy.on(await in_process(redis=own_redis.url)).socket(), asyncio.timeout(30):
                while amy.member not in (await console.next("presence"))["online"]:
                    pass
                # It counts itself alone for the moment that each announcement is on its way.
                await until(lambda: not server.host.store.is_alone_in(gm.room))
        line.cut()


async def test_a_check_stuck_on_a_dead_connection_is_repeated_once_the_feed_finds_the_silence(
    own_redis, in_process, fast_clock, monkeypatch
):
    monkeypatch.setattr(redis_feed, "SILENCE_SECONDS", 0.5)
    monkeypatch.setattr(redis_store, "TIMEOUT_SECONDS", 3600)
    async with Proxy(own_redis.url) as line:
        gm = await Room.create(await in_process(redis=line.url))
        mara = await gm.hunter()
        line.blackhole()
        line.heal()
        await gm.on(await in_process(redis=own_redis.url)).send("damage", targets=[mara], amount=7)
        assert await asyncio.wait_for(gm.hp(mara), 30) == 23
