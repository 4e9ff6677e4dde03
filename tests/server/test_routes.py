"""The HTTP routes, through pytest-aiohttp, on the real application and a real store."""

import json
from pathlib import Path

import pytest

from hitpool_server.api import links
from hitpool_server.protocol import schema
from tests.support.rooms import Room, Seat
from tests.support.servers import HOST_KEY, call, metric


@pytest.fixture
async def gm(client):
    return await Room.create(client)


async def test_the_host_key_makes_lists_reopens_and_deletes_rooms(client):
    gm = await Room.create(client, " Tuesday ")
    host = Seat(client, gm.room, HOST_KEY)
    _, listed = await call(client, "GET", "/api/v1/rooms", HOST_KEY)
    assert {"room": gm.room, "name": "Tuesday"} in listed["rooms"]
    status, again = await host.call("POST", "/tokens", {"label": "Laptop"})
    assert (status, again["member"]) == (201, gm.member)
    assert again["link"] == f"{gm.url}/gm/{gm.room}#token={again['token']}"
    async with gm.socket() as console:
        assert [(await seat.call("DELETE"))[0] for seat in (gm, host, host)] == [401, 204, 404]
        assert await console.close_code() == 4401
    assert (await gm.call("GET"))[0] == 404


@pytest.mark.parametrize("secret", [None, "guess"])
@pytest.mark.parametrize(
    "route",
    [
        "GET ",
        "POST ",
        "GET /{}",
        "DELETE /{}",
        "POST /{}/commands",
        "POST /{}/preview",
        "GET /{}/log",
        "GET /{}/links",
        "GET /{}/lobby",
        "GET /{}/seat",
        "POST /{}/tokens",
    ],
)
async def test_every_guarded_route_wants_its_secret(client, gm, route, secret):
    method, _, path = route.format(gm.room).partition(" ")
    status, error = await call(client, method, f"/api/v1/rooms{path}", secret, {"label": "x"})
    assert (status, error["type"], error["code"]) == (401, "error", "unauthorized")


async def test_failures_have_their_status_and_the_commands_id(gm):
    mara = await gm.hunter()
    cases = [
        (gm, {"type": "rest", "typo": 1}, 400, "invalid"),
        (gm.spectator, {"type": "rest"}, 403, "forbidden"),
        (gm, {"type": "claim", "creature": "nobody"}, 404, "not_found"),
        (gm, {"type": "roll_pace"}, 409, "conflict"),
        (gm, {"type": "set_hp", "creature": mara, "hp": 99}, 409, "rule"),
    ]
    for seat, command, *expected in cases:
        status, error = await seat.call("POST", "/commands", command | {"id": "mine"})
        assert [status, error["code"], error["id"]] == [*expected, "mine"]
    status, error = await gm.call("POST", "/commands", b" " * 65537)
    assert (status, error["code"]) == (413, "limit")


async def test_a_retried_join_gets_the_same_seat_even_after_a_new_invite(gm):
    request = {"invite": gm.invite, "name": "Amy", "id": "random"}
    first = await gm.call("POST", "/join", request)
    await gm.send("rotate_invite")
    assert await gm.call("POST", "/join", request) == first
    assert (await gm.call("POST", "/join", request | {"name": "Ben"}))[0] == 409
    assert (await gm.call("POST", "/join", request | {"id": "other"}))[0] == 401
    assert len((await gm.view())["members"]) == 2


async def test_a_seat_moves_to_another_device_by_its_member_or_the_gm(client, gm):
    amy, ben = await gm.join("Amy"), await gm.join("Ben")
    for seat, status in (
        (amy, 201),
        (gm, 201),
        (ben, 403),
        (gm.spectator, 403),
        (Seat(client, gm.room, HOST_KEY), 403),
    ):
        assert (await seat.call("POST", "/tokens", {"member": amy.member, "label": "Tablet"}))[0] == status
    tokens = (await gm.view())["members"][amy.member]["tokens"]
    assert [token["label"] for token in tokens] == ["First device", "Tablet", "Tablet"]


@pytest.mark.parametrize(("answer", "outcome"), [("approve_seat", 200), ("revoke_token", 401)])
async def test_im_amy_opens_nothing_until_the_gm_approves(client, gm, answer, outcome):
    amy = await gm.join("Amy")
    _, lobby = await Seat(client, gm.room, gm.invite).call("GET", "/lobby")
    assert lobby["seats"] == [{"member": amy.member, "name": "Amy"}]
    assert (await gm.call("POST", "/seat-requests", {"invite": gm.invite, "member": gm.member}))[0] == 404
    _, asked = await gm.call("POST", "/seat-requests", {"invite": gm.invite, "member": amy.member})
    phone = Seat(client, gm.room, asked["token"])
    assert (await phone.call("GET", "/seat"), (await phone.call("GET"))[0]) == (
        (200, {"status": "waiting"}),
        401,
    )
    await gm.send(answer, token_id=(await gm.view())["members"][amy.member]["seat_requests"][0]["token_id"])
    assert (await phone.call("GET", "/seat"))[0] == (await phone.call("GET"))[0] == outcome


async def test_the_log_pages_back_to_its_start_and_any_device_can_undo_from_it(gm):
    mara = await gm.hunter(max_hp=500)
    async with gm.socket() as laptop:
        actions = [(await laptop.ask("damage", targets=[mara], amount=1))["action"] for _ in range(120)]
    assert [line["id"] for line in (await gm.snapshot())["log"]] == actions[-50:]
    lines, query = [], ""
    while page := (await gm.call("GET", "/log" + query))[1]["log"]:
        lines, query = page + lines, f"?before={page[0]['id']}"
    assert [line["id"] for line in lines[2:]] == actions
    for action in actions[:5]:
        await gm.send("undo", action=action)
    assert (await gm.attempt("undo", action=actions[0]))["code"] == "conflict"
    assert await gm.hp(mara) == 385


async def test_a_preview_stores_nothing(gm):
    nave = (await gm.send("create_encounter", name="Nave"))["encounter"]
    ghouls = (await gm.send("add_horrors", encounter=nave, name="G", count=2, level=1, role="group"))[
        "creatures"
    ]
    await gm.send("roll_budget", encounter=nave, total=5)
    before = await gm.snapshot()
    _, preview = await gm.call(
        "POST", "/preview", {"type": "allocate", "id": "1", "encounter": nave, "order": ghouls[1:]}
    )
    assert preview["result"]["shares"] == {ghouls[0]: 2, ghouls[1]: 3}
    assert await gm.snapshot() == before


@pytest.mark.parametrize(
    ("settings", "headers", "base"),
    [
        ({}, {"Host": "den.local:8726"}, "http://den.local:8726"),
        ({}, {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "table.example"}, "https://table.example"),
        ({"public_url": "https://example.org/hp"}, {"Host": "inner"}, "https://example.org/hp"),
    ],
)
async def test_links_carry_the_address_that_players_use(start_app, settings, headers, base):
    client = await start_app(**settings)
    _, made = await call(client, "POST", "/api/v1/rooms", HOST_KEY, {"name": "Online"}, headers)
    assert made["links"]["join"] == f"{base}/join/{made['room']}#invite={made['invite']}"


async def test_a_server_on_the_lan_swaps_loopback_for_its_lan_address(start_app, monkeypatch):
    monkeypatch.setattr(links, "lan_address", lambda settings: "192.168.1.20")
    client = await start_app()
    gm = await Room.create(client)
    _, invitation = await gm.call("GET", "/links")
    assert invitation["join"] == gm.links["join"]
    assert invitation["join"].startswith(gm.url.replace("127.0.0.1", "192.168.1.20"))
    assert invitation["join_qr"] == links.qr(invitation["join"])


def test_the_home_network_is_preferred_to_virtual_adapters(monkeypatch, tmp_path):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host": "192.168.56.1",
        "wlan0": "10.0.0.7",
    }
    found = [
        links.ifaddr.Adapter(name, name, [links.ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()
    ]
    monkeypatch.setattr(links.ifaddr, "get_adapters", lambda: found)
    assert links.lan_address(links.Settings(data_dir=tmp_path)) == "10.0.0.7"
    assert links.lan_address(links.Settings(data_dir=tmp_path, host="127.0.0.1")) is None


async def test_metrics_need_the_host_key_and_count_what_happens(client, gm):
    assert (await call(client, "GET", "/metrics", gm.token))[0] == 401
    before = await metric(client, "hitpool_actions_total")
    await gm.hunter()
    await gm.attempt("roll_pace")
    assert await metric(client, "hitpool_actions_total") == before + 1
    assert await metric(client, 'hitpool_refusals_total{code="conflict"}') >= 1


async def test_any_origin_may_call_the_api(client, gm):
    async with client.options(f"/api/v1/rooms/{gm.room}/commands") as response:
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        assert "Authorization" in response.headers["Access-Control-Allow-Headers"]


def test_the_published_schema_is_current():
    published = Path(__file__).parents[2] / "docs" / "protocol.schema.json"
    assert json.loads(published.read_text("utf-8")) == json.loads(json.dumps(schema.build())), schema.__doc__
