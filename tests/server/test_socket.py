import asyncio
import json

import pytest

from hitpool_server.api import socket as socket_module
from tests.support.rooms import Room, Seat


async def test_an_ack_follows_the_update_that_everybody_gets(gm):
    mara, amy = await gm.hunter(), await gm.join("Amy")
    async with gm.socket() as console, amy.socket() as phone, gm.spectator.socket() as display:
        assert phone.snapshot["you"] == {"member": amy.member, "role": "player"}
        assert display.snapshot["you"] == {"role": "spectator"}
        await console.write("damage", id="1", targets=[mara], amount=7)
        for socket in (console, phone, display):
            assert (await socket.next())["changes"]["creatures"][mara]["hp"] == 23
        assert (await console.next()).items() >= {"type": "ack", "id": "1", "result": {"amount": 7}}.items()


async def test_hits_of_5_and_7_at_once_with_the_5_resent_leave_18(gm):
    amy = await gm.join("Amy")
    mara = await gm.hunter(owner=amy.member)
    five = {"id": "five", "targets": [mara], "amount": 5}
    async with gm.socket() as console, amy.socket() as phone, amy.socket() as tablet:
        first, _, twin, by_http = await asyncio.gather(
            phone.ask("damage", **five),
            console.ask("damage", id="five", targets=[mara], amount=7),
            tablet.ask("damage", **five),
            amy.attempt("damage", **five),
        )
        assert first == twin == by_http == await phone.ask("damage", **dict(reversed(five.items())))
        assert (await phone.ask("damage", **five | {"amount": 6}))["code"] == "conflict"
    assert await gm.hp(mara) == 18
    assert [line["kind"] for line in (await gm.snapshot())["log"]].count("damage") == 2


async def test_a_resent_command_gets_its_ack_though_it_would_now_be_refused(gm):
    mara = await gm.hunter()
    first = await gm.send("remove_creatures", id="1", creatures=[mara])
    assert await gm.send("remove_creatures", id="1", creatures=[mara]) == first


async def test_a_refusal_is_not_remembered_and_hello_says_what_is_stored(gm):
    assert (await gm.attempt("roll_pace", id="again"))["code"] == "conflict"
    await gm.fight()
    await gm.send("roll_pace", id="again")
    async with gm.socket(pending=["never", "again"]) as console:
        assert console.snapshot["applied"] == ["again"]


async def test_everybody_sees_one_order_and_each_connections_own(gm):
    mara = await gm.hunter(max_hp=9000)

    async def play(socket, first):
        for amount in range(first, first + 30):
            await socket.write("damage", id=str(amount), targets=[mara], amount=amount)
        return [(await socket.next("update"))["log"][0]["amount"] for _ in range(90)]

    async with gm.socket() as a, gm.socket() as b, gm.socket() as c:
        orders = await asyncio.gather(play(a, 0), play(b, 30), play(c, 60))
    assert orders[0] == orders[1] == orders[2]
    assert sorted(orders[0], key=lambda amount: amount // 30) == list(range(90))
    assert await gm.hp(mara) == 9000 - sum(range(90))


@pytest.mark.parametrize(
    ("text", "id", "cause"),
    [
        ("{", None, "JSON"),
        ("[]", None, "named fields"),
        ("[" * 5000, None, "named fields"),
        (b"{}", None, "text frames"),
        ('{"type": "damge", "id": "1"}', "1", "spelling"),
        ('{"type": "rest"}', None, "The id is missing"),
        ('{"type": "rest", "id": "1", "target": []}', "1", "no field called “target”"),
        ('{"type": "damage", "id": "1", "targets": ["a", "a"], "amount": 1}', "1", "listed twice"),
        (
            '{"type": "damage", "id": "1", "targets": ["a"], "amount": 1000001}',
            "1",
            "Amount must be 1,000,000 or less",
        ),
        (
            '{"type": "damage", "id": "1", "targets": ["a"], "amount": true}',
            "1",
            "Amount must be a whole number or text",
        ),
        ('{"type": "damage", "id": "1", "targets": ["a"], "amount": 1e999}', "1", "Amount "),
        ('{"type": "damage", "id": "1", "targets": ["a"], "amount": 1, "scale": {"a": 3}}', "1", "0.5"),
        ('{"type": "add_hunter", "id": "1", "name": "  "}', "1", "Type a name"),
        ('{"type": "add_hunter", "id": "1", "name": "\\ud800"}', "1", "Unicode"),
        ('{"type": "hello", "token": "x"}', None, "already"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_bad_frame_is_told_its_cause_and_the_socket_stays_open(gm, text, id, cause):
    async with gm.socket() as console:
        await console.raw.send(text)
        (error,) = await console.drain()
    assert (error["code"], error.get("id")) == ("invalid", id)
    assert cause in error["message"]


async def test_a_frame_may_fill_64_kib_and_no_more(gm):
    async with gm.socket() as console:
        await console.raw.send('{"type": "ping"}'.ljust(65536))
        await console.next("pong")
        await console.raw.send('{"type": "ping"}'.ljust(65537))
        assert await console.close_code() == 1009


@pytest.mark.parametrize("wrong", ["token", "room", "frame"])
async def test_a_bad_hello_is_told_to_stop_and_sent_nothing(gm, wrong):
    async with Seat(gm.url, "nowhere" if wrong == "room" else gm.room, "").dial() as raw:
        hello = {"type": "hello", "token": "guess" if wrong == "token" else gm.token}
        await raw.send(json.dumps({"type": "ping"} if wrong == "frame" else hello))
        await raw.wait_closed()
        assert (raw.close_code, raw.recv_messages.frames.queue or None) == (4401, None)


async def test_a_socket_that_never_says_hello_is_closed(in_process, monkeypatch):
    monkeypatch.setattr(socket_module, "HELLO_SECONDS", 0.05)
    async with (await Room.create(await in_process())).dial() as raw:
        await raw.wait_closed()
    assert raw.close_code == 1008


async def test_presence_follows_a_members_last_device(gm):
    amy = await gm.join("Amy")
    async with gm.socket() as console:
        assert (await console.next("presence"))["online"] == [gm.member]
        async with amy.socket(), amy.socket():
            assert (await console.next("presence"))["online"] == sorted([gm.member, amy.member])
        assert (await console.next("presence"))["online"] == [gm.member]


async def test_a_new_role_brings_its_view(gm):
    amy = await gm.join("Amy")
    async with amy.socket() as phone:
        await gm.send("set_role", member=amy.member, role="gm")
        assert (await phone.next("snapshot"))["view"]["room"]["invite"] == gm.invite
        await phone.write("set_role", id="1", member=amy.member, role="player")
        assert "invite" not in (await phone.next("snapshot"))["view"]["room"]
        await phone.next("ack")
        await gm.send("create_encounter", name="Secret")
        assert await phone.drain() == []


async def test_revoking_removing_and_rotating_close_just_their_sockets(gm):
    amy, ben = await gm.join("Amy"), await gm.join("Ben")
    _, made = await amy.call("POST", "/tokens", {"label": "Tablet"})
    async with (
        amy.socket() as phone,
        Seat(gm.url, gm.room, made["token"]).socket() as tablet,
        ben.socket() as other,
        gm.spectator.socket() as display,
    ):
        assert (await other.ask("revoke_token", token_id=made["token_id"]))["code"] == "forbidden"
        assert (await tablet.ask("revoke_token", token_id=made["token_id"]))["type"] == "ack"
        await gm.send("remove_member", member=ben.member)
        await gm.send("rotate_watch_token")
        assert [await socket.close_code() for socket in (tablet, other, display)] == [4401] * 3
        assert await phone.drain()


async def test_over_the_rate_limit_only_a_known_id_gets_its_ack(in_process):
    gm = await Room.create(await in_process(rate_limit=0.5))
    async with gm.socket() as console:
        answers = [await console.ask("rest", id=id) for id in "abca"]
    assert [answer.get("code") for answer in answers] == [None, None, "rate_limited", None]
    assert (await gm.call("POST", "/commands", {"type": "rest", "id": "d"}))[0] == 429
    assert (await (await gm.join("Amy")).attempt("add_hunter", name="Wren"))["type"] == "ack"
