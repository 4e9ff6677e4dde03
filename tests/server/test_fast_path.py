"""What makes a command cheap. These count calls and writes; the benchmark measures time."""

import asyncio
import gc

import pytest

from hitpool_rules.commands import Damage
from hitpool_rules.views import gm as gm_views
from hitpool_rules.views import parts
from hitpool_server.chance import digest
from hitpool_server.rooms import batch, spectators
from hitpool_server.stores import Rejection, Unavailable
from hitpool_server.stores.batcher import Batcher
from tests.support.proxy import Proxy
from tests.support.rooms import Room
from tests.support.servers import until
from tests.support.table import Table


async def test_commits_that_wait_together_share_a_trip_and_keep_their_own_outcomes():
    trips = []

    async def store(batch):
        trips.append(batch)
        return [None, Rejection("moved"), Unavailable()]

    batcher = Batcher(store)
    stored, moved, failed = await asyncio.gather(*(batcher.submit(r) for r in "abc"), return_exceptions=True)
    assert (trips, stored, moved, type(failed)) == ([["a", "b", "c"]], None, Rejection("moved"), Unavailable)


@pytest.fixture
async def hit(in_process, redis):
    """Sends damage straight to a room's host, so that several can be sent in one turn of the loop."""
    server = await in_process(redis=redis.url)
    gm = await Room.create(server)
    mara = await gm.hunter(max_hp=1000)
    room, actor = await server.host.authenticate(gm.room, gm.token)

    def send(id, amount=1, target=mara):
        return server.host.command(
            room, digest(gm.token), actor, Damage(id=id, targets=(target,), amount=amount)
        )

    send.host, send.hp = server.host, lambda: gm.hp(mara)
    return send


async def test_a_rooms_waiting_commands_are_one_commit_with_refusals_and_twins_kept_apart(hit, monkeypatch):
    monkeypatch.setattr(batch, "MOST_SECONDS", 3600)
    sizes, commit = [], hit.host.store.commit
    monkeypatch.setattr(
        hit.host.store, "commit", lambda room, c: sizes.append(len(c.entries)) or commit(room, c)
    )
    answers = await asyncio.gather(
        hit("a", 5),
        hit("x", target="none"),
        hit("b", 7),
        hit("a", 5),
        return_exceptions=True,
    )
    assert (sizes[0], answers[1].code, answers[3], await hit.hp()) == (2, "not_found", answers[0], 988)


async def test_a_command_leaves_nothing_for_the_cycle_collector(hit):
    await hit("warm")
    gc.collect()
    gc.disable()
    try:
        for id in range(300):
            await hit(str(id))
        assert gc.collect() < 300
    finally:
        gc.enable()


async def test_a_lone_process_publishes_nothing_to_itself(own_redis, in_process):
    server = await in_process(redis=own_redis.url)
    gm = await Room.create(server)
    await gm.view()
    await until(lambda: server.host.store._feed.own_subscriptions(gm.room))
    before = (await own_redis.do("INFO", "commandstats")).get("cmdstat_publish", {"calls": 0})["calls"]
    for _ in range(20):
        await gm.send("rest")
    assert (await own_redis.do("INFO", "commandstats"))["cmdstat_publish"]["calls"] - before < 10


async def test_a_redis_connection_that_closed_while_idle_costs_no_error(redis, in_process):
    async with Proxy(redis.url) as line:
        gm = await Room.create(await in_process(redis=line.url))
        mara = await gm.hunter()
        line.cut()
        await gm.send("damage", targets=[mara], amount=7)
        assert await gm.hp(mara) == 23


async def test_a_crowd_is_sent_frames_in_batches_and_a_newcomer_none_that_its_snapshot_shows(monkeypatch):
    class Spectator:
        def __init__(self):
            self.writes = []
            self.send = self.writes.append

    monkeypatch.setattr(spectators, "MOST_WITHOUT_BATCHING", 1)
    crowd, (first, second, late) = spectators.Spectators(), [Spectator() for _ in range(3)]
    for spectator, frames in ((first, [b"a", b"b"]), (second, [b"c", b"d"]), (late, [b"e", b"f"])):
        crowd.add(spectator)
        for frame in frames:
            crowd.send(frame)
    await until(lambda: late.writes)
    assert (first.writes, late.writes) == ([b"a", b"b", b"cd", b"ef"], [b"ef"])


async def test_members_are_never_held_back_with_a_crowd(in_process, monkeypatch):
    monkeypatch.setattr(spectators, "MOST_WITHOUT_BATCHING", 0)
    monkeypatch.setattr(spectators, "BATCH_SECONDS", 3600)
    gm = await Room.create(await in_process())
    async with (await gm.join("Amy")).socket() as phone, gm.spectator.socket() as display:
        await gm.hunter()
        assert (len(await phone.drain()), await display.drain()) == (1, [])


def test_a_plain_hit_redraws_one_creature_however_large_the_fight(monkeypatch):
    t = Table()
    ghouls = t.horrors(t.start(), count=200, max_hp=30)
    drawn, draw = [], parts.health_of
    monkeypatch.setattr(
        parts, "health_of", lambda creature, *rest: drawn.append(creature.id) or draw(creature, *rest)
    )
    monkeypatch.setattr(gm_views, "creature", None)
    monkeypatch.setattr(gm_views, "encounter", None)
    t.send("damage", targets=ghouls[:1], amount=3)
    assert drawn == ghouls[:1]
