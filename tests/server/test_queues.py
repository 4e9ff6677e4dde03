import asyncio

import pytest

from hitpool_rules.errors import Refusal
from hitpool_server.api import queues
from hitpool_server.api.queues import Queue


async def test_a_burst_delays_another_room_and_its_own_gm_by_one_request():
    queue, served = Queue("things", at_once=1), []

    async def ask(room, role):
        async with queue.place(room, role):
            served.append(f"{room} {role}")
            await asyncio.sleep(0)

    await asyncio.gather(*(ask("a", "spectator") for _ in range(20)), ask("a", "gm"), ask("b", "player"))
    assert served[:3] == ["a spectator", "b player", "a gm"]


async def test_no_more_run_at_once_than_the_server_and_the_room_allow():
    queue, running, seen = Queue("things", at_once=3, per_room=2), [], []

    async def ask(room, role):
        async with queue.place(room, role):
            running.append(room)
            await asyncio.sleep(0)
            seen.append((len(running), running.count(room)))
            running.remove(room)

    await asyncio.gather(*(ask(room, role) for room in "abc" for role in "wxyz" * 2))
    assert [max(counts) for counts in zip(*seen, strict=True)] == [3, 2]


async def test_too_many_or_too_long_a_wait_is_refused_and_frees_its_place(monkeypatch):
    monkeypatch.setattr(queues, "WAIT_SECONDS", 0)
    queue = Queue("things", at_once=1, per_role=1)
    for _ in range(2):
        async with queue.place("a", "gm"):
            for room, cause in (("a", "The limit is 1 things"), ("b", "busy with other things")):
                with pytest.raises(Refusal, match=cause) as raised:
                    async with queue.place(room, "gm"):
                        pass
                assert raised.value.code == "rate_limited"


async def test_an_answer_is_shared_only_with_those_who_asked_the_same_before_it_was_begun():
    queue, runs = Queue("things", at_once=1), []

    async def work():
        runs.append(b"%d" % len(runs))
        await asyncio.sleep(0)
        return runs[-1]

    asked = [*[("player", "this")] * 4, ("player", "that"), ("gm", "this")]
    answers = await asyncio.gather(*(queue.shared("a", role, question, work) for role, question in asked))
    assert answers == [b"0", b"2", b"2", b"2", b"3", b"1"]
