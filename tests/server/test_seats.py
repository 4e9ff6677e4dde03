"""Devices, signing out, and requests that are safe to repeat."""

import signal

import pytest

from hitpool_server import stores
from tests.support.rooms import Room, Seat, Socket
from tests.support.servers import HOST_KEY, call, until

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Version/17.5 Safari/604.1"
)


async def devices(seat, member):
    return [each for each in (await seat.call("GET", "/devices"))[1]["devices"] if each["member"] == member]


async def test_the_gm_sees_a_devices_kind_whether_it_is_online_and_when_it_last_was(start_server, store_url):
    server = await start_server(redis=store_url)
    gm = await Room.create(server)
    amy = await gm.join("Amy")
    (unused,) = await devices(gm, amy.member)
    assert (unused["online"], unused["current"], "last_seen" in unused) == (False, False, False)
    async with amy.dial(user_agent_header=IPHONE) as raw:
        await Socket(raw).write("hello", token=amy.token)
        await Socket(raw).next("snapshot")
        (phone,) = await devices(gm, amy.member)
        assert (phone["online"], phone["kind"]) == (True, "Safari on iPhone")
    await server.stop(signal.SIGTERM)
    await server.start()
    (later,) = await devices(gm, amy.member)
    assert (later["online"], later["kind"], later["last_seen"] >= phone["last_seen"]) == (
        False,
        phone["kind"],
        True,
    )
    (own,) = (await amy.call("GET", "/devices"))[1]["devices"]
    assert (own["token_id"], own["current"], own["kind"]) == (later["token_id"], True, "A program")
    assert (await gm.spectator.call("GET", "/devices"))[1] == {"devices": []}


async def test_a_device_on_another_process_shows_as_online(gm, start_server, redis):
    amy, other = await gm.join("Amy"), await start_server(redis=redis.url)

    async def is_online():
        return (await devices(gm, amy.member))[0]["online"]

    async with gm.socket(), amy.on(other).socket():
        await until(is_online)


async def test_signing_out_revokes_this_device_alone_and_leaves_no_note_of_it(in_process, store_url):
    server = await in_process(redis=store_url)
    gm = await Room.create(server)
    amy = await gm.join("Amy")
    _, tablet = await amy.call("POST", "/tokens", {"label": "Tablet"})
    async with amy.socket() as phone:
        await server.host.rooms.save_device_notes()
        assert len(await server.host.store.devices(gm.room)) == 1
        assert (await amy.call("DELETE", "/seat"))[0] == 204
        assert await phone.close_code() == 4401
    assert [(await amy.call(method, path))[0] for method, path in (("GET", ""), ("DELETE", "/seat"))] == [
        401,
        204,
    ]
    assert [each["token_id"] for each in await devices(gm, amy.member)] == [tablet["token_id"]]
    await server.host.rooms.save_device_notes()
    assert (await server.host.store.devices(gm.room)).keys() == {
        (await devices(gm, gm.member))[0]["token_id"]
    }
    assert (await gm.spectator.call("DELETE", "/seat"))[0] == 403
    assert (await Seat(gm.url, gm.room, "guess").call("DELETE", "/seat"))[0] == 401


async def test_asking_for_a_seat_again_asks_the_gm_once_and_can_be_withdrawn(client):
    gm = await Room.create(client)
    amy = await gm.join("Amy")
    request = {"invite": gm.invite, "member": amy.member, "id": "once"}
    first, second = [(await gm.call("POST", "/seat-requests", request))[1] for _ in range(2)]
    assert (first, len((await gm.view())["members"][amy.member]["seat_requests"])) == (second, 1)
    await Seat(gm.url, gm.room, first["token"]).call("DELETE", "/seat")
    assert "seat_requests" not in (await gm.view())["members"][amy.member]
    assert (await gm.call("POST", "/seat-requests", request))[1]["field"] == "id"


async def test_letting_a_device_in_can_sign_out_the_old_ones(client):
    gm = await Room.create(client)
    amy = await gm.join("Amy")
    _, new = await gm.call("POST", "/seat-requests", {"invite": gm.invite, "member": amy.member})
    await gm.send("approve_seat", token_id=new["token_id"], sign_out_others=True)
    assert (await amy.call("GET"))[0] == 401
    assert (await Seat(gm.url, gm.room, new["token"]).call("GET"))[0] == 200


@pytest.mark.parametrize("path", ["/join", "/tokens"])
async def test_a_repeated_request_gets_its_token_again_even_after_its_receipt_is_gone(
    client, monkeypatch, path
):
    monkeypatch.setattr(stores, "LOG_LINES", 1)
    gm = await Room.create(client)
    body = {"id": "once"} | ({"invite": gm.invite, "name": "Amy"} if path == "/join" else {"label": "Tablet"})
    first = await gm.call("POST", path, body)
    await gm.hunter()
    assert await gm.call("POST", path, body) == first
    assert len((await gm.call("GET", "/devices"))[1]["devices"]) == 2


async def test_a_display_is_a_spectator_even_with_a_gms_token(gm):
    await gm.fight(hidden=True)
    async with gm.socket(watch=True) as display:
        assert display.snapshot == await gm.spectator.snapshot()
        await gm.join("Amy")  # which checks every connection's token again
        assert (await display.ask("rest"))["code"] == "forbidden"
        assert not [text for text in display.texts if "Ghoul" in text or gm.invite in text]


async def test_a_room_is_renamed_by_its_gm_or_the_host_and_is_listed_with_when_it_was_played(start_app):
    client = await start_app()
    gm = await Room.create(client)

    async def listed():
        return (await call(client, "GET", "/api/v1/rooms", HOST_KEY))[1]["rooms"][0]

    await gm.send("rename_room", name="Tuesdays")
    assert await listed() == {"room": gm.room, "name": "Tuesdays"}
    await gm.hunter()
    assert (await gm.call("PATCH", "", {"name": "Mine"}))[0] == 401
    assert (await call(client, "PATCH", f"/api/v1/rooms/{gm.room}", HOST_KEY, {"name": "Fridays"}))[0] == 204
    table = await gm.spectator.snapshot()
    assert await listed() == {"room": gm.room, "name": "Fridays", "last_played": table["log"][-1]["at"]}
    assert table["view"]["room"]["name"] == "Fridays"
