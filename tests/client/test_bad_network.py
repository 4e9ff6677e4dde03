"""The client against the real server, through a network that fails."""

import asyncio

import pytest

from hitpool_client import HitpoolError, _wire, connect, join
from tests.support.proxy import Proxy
from tests.support.servers import until


@pytest.fixture
async def proxy(server):
    async with Proxy(server.url) as proxy:
        yield proxy


@pytest.fixture
async def far(proxy, made, hunter):
    """The GM's second device, on the bad network."""
    async with connect(proxy.through(made["links"]["gm"])) as far:
        yield far


def hp_is(hunter, hp):
    return lambda view: view["creatures"][hunter]["hp"] == hp


def hit(seat, hunter, amount, **fields):
    return asyncio.create_task(seat.send("damage", targets=[hunter], amount=amount, **fields))


async def test_a_hit_whose_reply_was_lost_is_resent_and_counts_once(proxy, far, gm, hunter):
    proxy.drop_replies()
    sending = hit(far, hunter, 7)
    await gm.wait_for(hp_is(hunter, 993))
    assert not sending.done()
    proxy.heal()
    proxy.cut()
    assert (await sending)["action"] == gm.log[-1]["id"]
    assert far.view["creatures"][hunter]["hp"] == 993


async def test_commands_keep_their_order_through_many_cuts(proxy, far, gm, hunter):
    sending = [hit(far, hunter, 1) for _ in range(150)]
    for index in (0, 105, 130):
        await sending[index]
        proxy.cut()
    acks = await asyncio.gather(*sending)
    await gm.wait_for(lambda _: gm.log[-1]["id"] == acks[-1]["action"])
    assert [line["id"] for line in gm.log if line["kind"] == "damage"] == [ack["action"] for ack in acks]
    assert gm.view["creatures"][hunter]["hp"] == 850
    assert proxy.accepted > 1


async def test_what_happened_during_an_outage_arrives_after_it(proxy, far, gm, hunter):
    proxy.refuse()
    await hit(gm, hunter, 10)
    sending = hit(far, hunter, 1)
    await until(lambda: proxy.accepted >= 3)
    assert not far.live
    proxy.heal()
    await sending
    assert far.live
    assert far.view["creatures"][hunter]["hp"] == 989


async def test_a_silent_drop_is_noticed_and_a_quiet_table_is_not_one(proxy, made, hunter, monkeypatch):
    assert _wire.PING_AFTER_SECONDS < _wire.SILENCE_SECONDS <= 15
    monkeypatch.setattr(_wire, "PING_AFTER_SECONDS", 0.1)
    monkeypatch.setattr(_wire, "SILENCE_SECONDS", 1.5)
    async with connect(proxy.through(made["links"]["gm"])) as far:
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(far.wait_for(lambda _: proxy.accepted > 1), 2)
        proxy.blackhole()
        proxy.heal()
        await hit(far, hunter, 7)
        assert far.view["creatures"][hunter]["hp"] == 993
        assert proxy.accepted == 2


async def test_a_command_given_up_on_is_safe_to_send_again_with_its_id(proxy, far, gm, hunter):
    proxy.drop_replies()
    sending = hit(far, hunter, 7, id="the-blow")
    await gm.wait_for(hp_is(hunter, 993))
    sending.cancel()
    await hit(gm, hunter, 7, id="the-blow")
    proxy.heal()
    proxy.cut()
    await hit(far, hunter, 1)
    assert far.view["creatures"][hunter]["hp"] == 992


async def test_a_join_whose_reply_was_lost_makes_one_member(proxy, made, gm):
    proxy.drop_replies()
    joining = asyncio.create_task(join(proxy.through(made["links"]["join"]), "Amy"))
    await gm.wait_for(lambda view: len(view["members"]) == 2)
    proxy.heal()
    proxy.cut()
    async with connect(await joining) as amy:
        assert set(amy.view["members"]) == {made["member"], amy.you["member"]}


async def test_a_first_connection_that_never_comes_is_an_error(proxy, made):
    proxy.blackhole()
    with pytest.raises(HitpoolError, match=f"127.0.0.1:{proxy.port} did not answer") as raised:
        async with connect(proxy.through(made["links"]["gm"]), patience=0.2):
            pass
    assert raised.value.code == "unreachable"
