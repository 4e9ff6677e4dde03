"""Several servers on one Redis."""

import asyncio
import re
from itertools import count

import pytest
import trustme

from hitpool_server.rooms import registry
from tests.support.proxy import Proxy
from tests.support.rooms import Room
from tests.support.servers import HOST_KEY, RedisServer, Server, call, free_port, metric, until


@pytest.fixture(scope="module")
async def other(tmp_path_factory, redis):
    async with Server(tmp_path_factory.mktemp("other"), redis=redis.url) as started:
        yield started


async def test_commands_presence_revocation_and_deletion_cross_processes(gm, other):
    mara = await gm.hunter()
    await gm.on(other).view()
    amy = await gm.join("Amy")
    async with gm.socket() as console, amy.on(other).socket() as phone:
        while (await console.next("presence"))["online"] != sorted([gm.member, amy.member]):
            pass
        first = await console.ask("damage", id="once", targets=[mara], amount=7)
        assert (await phone.next())["changes"]["creatures"][mara]["hp"] == 23
        assert await gm.on(other).attempt("damage", id="once", targets=[mara], amount=7) == first
        await gm.send("remove_member", member=amy.member)
        assert await phone.close_code() == 4401
        assert (await console.next("presence"))["online"] == [gm.member]
        await call(other.url, "DELETE", f"/api/v1/rooms/{gm.room}", HOST_KEY)
        assert await console.close_code() == 4401


async def test_one_tab_syncs_a_tabletop_across_processes_until_it_goes(gm, other):
    async with gm.on(other).socket(tab="two") as second:
        async with gm.socket(tab="one") as first:
            assert (await first.ask("take_tabletop", tabletop="foundry:w", tab="one"))["type"] == "ack"
            while (await second.next("presence")).get("tabs") != ["one", "two"]:
                pass
            assert (await second.ask("take_tabletop", tabletop="foundry:w", tab="two"))["code"] == "conflict"
        while (await second.next("presence")).get("tabs") != ["two"]:
            pass
        assert (await second.ask("take_tabletop", tabletop="foundry:w", tab="two"))["type"] == "ack"


async def test_a_process_far_from_redis_is_not_starved_by_a_near_one(gm, redis, in_process):
    mara = await gm.hunter(max_hp=1_000_000)
    async with Proxy(redis.url) as line:
        line.delay = 0.005
        far = gm.on(await in_process(redis=line.url))
        async with gm.socket() as near, far.socket() as distant:

            async def flood():
                for id in count():
                    await near.ask("damage", id=f"near {id}", targets=[mara], amount=1)

            flooding = asyncio.create_task(flood())
            try:
                for _ in range(10):
                    assert (await distant.ask("damage", targets=[mara], amount=1))["type"] == "ack"
            finally:
                flooding.cancel()


async def test_processes_make_one_host_key_between_them(start_server, own_redis):
    servers = await asyncio.gather(
        *(start_server(redis=own_redis.url, env={"HITPOOL_HOST_KEY": ""}) for _ in "ab")
    )
    assert len({re.search(r"#key=(\w+)", server.output)[1] for server in servers}) == 1


async def test_a_password_and_tls_work(tmp_path, in_process):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(ca := tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        pem := tmp_path / "redis.pem"
    )
    options = f"--requirepass s3cret/ --tls-port {port} --tls-auth-clients no".split()
    options += ["--rename-command", "CONFIG", "hidden"]  # as hosted plans do
    async with RedisServer(tmp_path / "redis", *options, "--tls-cert-file", pem, "--tls-key-file", pem):
        url = f"rediss://:s3cret%2F@127.0.0.1:{port}?ssl_ca_certs={ca}"
        gm = await Room.create(await in_process(redis=url))
        async with gm.on(await in_process(redis=url)).socket() as console:
            mara = await gm.hunter()
            assert mara in str(await console.next())


async def test_an_idle_room_leaves_memory_but_never_the_store(in_process, redis, monkeypatch):
    monkeypatch.setattr(registry, "TICK_SECONDS", 0.02)
    monkeypatch.setattr(registry, "IDLE_SECONDS", 0.05)
    server = await in_process(redis=redis.url)
    idle, watched = await Room.create(server), await Room.create(server)
    async with watched.spectator.socket():
        mara = await idle.hunter()
        await until(lambda: [room.id for room in server.host.rooms] == [watched.room])
        assert await metric(server, "hitpool_rooms") == await metric(server, "hitpool_connections") == 1
    keys = await redis.do("KEYS", f"hitpool:{{{idle.room}}}:*")
    assert {await redis.do("TTL", key) for key in keys} == {-1}
    assert await idle.hp(mara) == 30
