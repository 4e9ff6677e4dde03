"""`hitpool serve` as a process."""

import re
import signal

import pytest

from tests.support.rooms import Room, Seat
from tests.support.servers import Server, call, free_port


async def test_after_a_kill_every_acknowledged_action_is_there_and_a_resend_counts_once(
    start_server, store_url
):
    server = await start_server(redis=store_url)
    gm = await Room.create(server)
    mara = await gm.hunter(max_hp=23)
    first, _ = await gm.fight()
    hit = await gm.send("damage", id="hit", targets=[mara], amount=14)
    await gm.send("end_encounter", encounter=first)
    await gm.fight()
    before = await gm.snapshot()
    await server.restart()
    assert await gm.send("damage", id="hit", targets=[mara], amount=14) == hit
    assert await gm.snapshot() == before
    assert await gm.hp(mara) == 9


async def test_the_host_key_is_made_once_and_the_demo_has_both_games(start_server):
    server = await start_server("--demo", env={"HITPOOL_HOST_KEY": ""})
    key = re.search(r"/#key=(\w+)", server.output)[1]
    view = await Seat(server.url, *re.search(r"/gm/(\w+)#token=(\w+)", server.output).groups()).view()
    assert len(view["room"]["party"]) == 3
    assert sorted(encounter["mode"] for encounter in view["encounters"].values()) == ["budget", "collective"]
    assert await server.stop(signal.SIGINT) == 0
    await server.start()
    assert f"#key={key}" in server.output
    assert (await call(server.url, "GET", "/api/v1/rooms", key))[0] == 200


@pytest.mark.parametrize(
    ("problem", "words"),
    [
        ("redis", "Can't reach Redis at 127.0.0.1"),
        ("url", "not a Redis URL"),
        ("port", "is in use"),
        ("folder", "Another Hitpool"),
    ],
)
async def test_a_server_that_cannot_start_says_why_in_one_line(
    start_server, server, tmp_path, problem, words
):
    flags = {
        "redis": ["--redis", f"redis://:hunter2@127.0.0.1:{free_port()}"],
        "url": ["--redis", "127.0.0.1"],
        "port": ["--port", str(server.port)],
    }.get(problem) or ["--data-dir", str((await start_server()).folder / "data")]
    failing = Server(tmp_path / "failing", *flags)
    with pytest.raises(AssertionError):
        async with failing:
            pass
    (line,) = failing.output.splitlines()
    assert (failing.child.returncode, words in line, "hunter2" in line) == (1, True, False), line


async def test_weak_redis_settings_get_a_warning(server):
    assert "appendfsync everysec" in server.output
