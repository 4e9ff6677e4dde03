"""Every limit, at its real size, on a server that has 400 MB and a minute of CPU for all of them."""

import asyncio
from contextlib import AsyncExitStack
from ipaddress import ip_network

import aiohttp
import pytest

from hitpool_server.api import guesses
from hitpool_server.api import socket as socket_module
from hitpool_server.rooms import connections
from tests.support.rooms import Room, Socket
from tests.support.servers import HOST_KEY, Server, call, capped


@pytest.fixture(scope="module")
async def server(tmp_path_factory, redis):
    program = capped(RLIMIT_DATA=400_000_000, RLIMIT_CPU=60)
    async with Server(tmp_path_factory.mktemp("capped"), redis=redis.url, program=program) as started:
        yield started
        assert "Traceback" not in started.output, started.output


async def fill(seat, times, type, **fields):
    """Send a command as often as the limit allows, and return the refusal of one more."""
    async with seat.socket() as socket:
        for n in range(times + 1):
            answer = await socket.ask(type, **{k: v(n) if callable(v) else v for k, v in fields.items()})
            assert answer.get("code") == (None if n < times else "limit"), (n, answer)
    return answer["message"]


async def test_creatures_a_room(gm):
    nave = (await gm.send("create_encounter", name="Nave"))["encounter"]
    crowd = {"encounter": nave, "name": "G" * 80, "count": 200, "max_hp": 1_000_000, "notes": "x" * 2000}
    assert "2,000 creatures" in await fill(gm, 10, "add_horrors", **crowd)
    assert (await gm.attempt("copy_encounter", encounter=nave))["code"] == "limit"


async def test_encounters(gm):
    assert "200 encounters" in await fill(gm, 200, "create_encounter", name="Nave")


async def test_statuses(gm):
    assert "20 statuses" in await fill(gm, 20, "add_status", targets=[await gm.hunter()], name=str)


async def test_waiting_hits_on_many_targets(gm):
    keep = (await gm.send("create_encounter", name="Keep", mode="collective"))["encounter"]
    minions = (await gm.send("add_monsters", encounter=keep, name="M", count=200, worth=1))["creatures"]
    await gm.send("start_encounter", encounter=keep)
    assert "100 waiting hits" in await fill(gm, 100, "damage", targets=minions, amount=50)


async def test_members_and_their_tokens(gm):
    amy, *_ = await asyncio.gather(*(gm.join("Amy") for _ in range(99)))
    status, error = await gm.call("POST", "/join", {"invite": gm.invite, "name": "One more"})
    assert (status, "100 members" in error["message"]) == (409, True)
    assert [(await amy.call("POST", "/tokens", {"label": "x"}))[0] for _ in range(50)] == [201] * 49 + [409]


@pytest.mark.parametrize(
    ("most", "too_much"),
    [
        ({"amount": 1_000_000}, {"amount": 1_000_001}),
        ({"amount": "100d1000"}, {"amount": "9" * 90 + "d1000"}),
        ({"amount": "1d1000"}, {"amount": "1d1001"}),
        ({"amount": "1" + " " * 99}, {"amount": "1" + " " * 100}),
        ({"id": "x" * 64}, {"id": "x" * 65}),
        ({}, {"targets": list(map(str, range(201)))}),
    ],
)
async def test_the_size_of_a_hit(gm, most, too_much):
    hit = {"targets": [await gm.hunter()], "amount": 1}
    await gm.send("damage", **hit | most)
    assert (await gm.attempt("damage", **hit | too_much))["code"] == "invalid"


@pytest.mark.parametrize(("type", "field", "most"), [("add_hunter", "name", 80), ("announce", "text", 500)])
async def test_the_length_of_text(gm, type, field, most):
    await gm.send(type, **{field: f" {'🎲' * most} "})
    assert (await gm.attempt(type, **{field: "x" * (most + 1)}))["code"] == "invalid"


async def test_an_endless_body_is_refused_without_being_kept(gm):
    async def endless():
        for _ in range(10_000):
            yield b" " * 65536

    url, headers = f"{gm.url}/api/v1/rooms/{gm.room}/commands", {"Authorization": f"Bearer {gm.token}"}
    async with aiohttp.request("POST", url, data=endless(), headers=headers) as response:
        assert response.status == 413


@pytest.mark.parametrize(("limit", "who"), [("SPECTATORS", "spectator"), ("MEMBER_CONNECTIONS", "member")])
async def test_connections_to_a_room(in_process, monkeypatch, limit, who):
    monkeypatch.setattr(connections, limit, 2)
    gm = await Room.create(await in_process())
    seat = gm.spectator if who == "spectator" else gm
    async with seat.socket(), seat.socket(), seat.dial() as raw, (await gm.join("Amy")).socket():
        late = Socket(raw)
        await late.write("hello", token=seat.token)
        assert ((await late.next())["code"], await late.close_code()) == ("limit", 1013)


async def test_silent_sockets_push_each_other_out_and_keep_nobody_else_out(in_process, monkeypatch):
    monkeypatch.setattr(socket_module, "MOST_AWAITING_HELLO", 3)
    gm = await Room.create(await in_process())
    async with AsyncExitStack() as stack:
        silent = [await stack.enter_async_context(gm.dial()) for _ in range(5)]
        async with gm.socket():
            assert [await Socket(raw).close_code() for raw in silent[:3]] == [1013] * 3


@pytest.mark.parametrize("trusted", [False, True])
async def test_wrong_guesses_are_limited_for_each_address(start_app, monkeypatch, trusted):
    monkeypatch.setattr(guesses, "WRONG_AT_ONCE", 3)
    monkeypatch.setattr(guesses, "WRONG_PER_SECOND", 0.01)
    client = await start_app(trusted_proxies=(ip_network("127.0.0.1"),) * trusted)
    gm = await Room.create(client)

    async def try_key(key, forwarded):
        return (await call(client, "GET", "/api/v1/rooms", key, headers={"X-Forwarded-For": forwarded}))[0]

    async def try_invite(invite):
        return (await gm.call("POST", "/join", {"invite": invite, "name": "Amy"}))[0]

    assert [await try_key("guess", f"made-up-{n}, 192.0.2.1") for n in range(4)] == [401, 401, 401, 429]
    assert await try_key(HOST_KEY, "192.0.2.1") == 429
    assert await try_key(HOST_KEY, "192.0.2.2") == (200 if trusted else 429)
    assert [await try_invite(i) for i in (gm.invite, "a", "b", "c", gm.invite)] == [201, 401, 401, 401, 429]
    assert (await gm.call("POST", "/tokens", {"label": "Members go on"}))[0] == 201
