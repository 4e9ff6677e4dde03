"""What any release stored opens whole. The `format-N` folders never change."""

import pytest

from hitpool_server.app import CannotStart
from tests.compatibility.stored import FOLDERS, Sqlite, expected
from tests.support.rooms import Room, Seat, Socket
from tests.support.servers import HOST_KEY, call


def holds(now, then):
    """Whether `now` has all that `then` had. Later versions may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("fixture", FOLDERS, ids=lambda folder: folder.name)
async def test_a_saved_room_opens_whole_with_its_tokens_receipts_and_undos(store, in_process, fixture):
    await store.lay(fixture)
    server, saved = await in_process(redis=store.url), expected(fixture)
    for token, snapshot in saved["snapshots"].items():
        assert holds(await Seat(server.url, saved["room"], token).snapshot(), snapshot)
    gm, (mara,) = Seat(server.url, saved["room"], saved["gm"]), saved["hit"]["targets"]
    assert await gm.attempt("damage", **saved["hit"]) == saved["ack"]
    await gm.send("undo", action=saved["ack"]["action"])
    assert await gm.hp(mara) == 15
    assert (await gm.call("POST", "/join", {"invite": saved["invite"], "name": "Ben"}))[0] == 201
    assert (await call(server.url, "GET", "/api/v1/rooms", HOST_KEY))[1]["rooms"][0]["room"] == saved["room"]


@pytest.mark.parametrize("fixture", FOLDERS, ids=lambda folder: folder.name)
async def test_a_saved_backup_restores_whole(server, fixture):
    _, made = await call(
        server.url, "POST", "/api/v1/rooms/restore", HOST_KEY, (fixture / "backup.json").read_bytes()
    )
    gm, saved = Room.of(server, made), expected(fixture)
    now, then = await gm.snapshot(), saved["snapshots"][saved["gm"]]
    (mara,) = saved["hit"]["targets"]
    del then["view"]["creatures"][mara]["owner"]
    for part in ("creatures", "encounters", "hits", "links"):
        assert holds(now["view"][part], then["view"][part])
    assert holds(now["log"][:-1], then["log"])
    await gm.send("undo", action=saved["ack"]["action"])
    assert await gm.hp(mara) == 15


async def test_a_room_of_a_newer_format_is_refused_untouched(store, start_server, tmp_path):
    saved = expected(FOLDERS[0])
    await store.lay(FOLDERS[0])
    await store.from_the_future(saved["room"])
    server = await start_server("--data-dir", str(tmp_path), redis=store.url)
    before = await store.contents(server)
    await server.restart()
    gm = Seat(server.url, saved["room"], saved["gm"])
    assert "newer Hitpool" in (await gm.attempt("rest"))["message"]
    async with gm.dial() as raw:
        await Socket(raw).write("hello", token=gm.token)
        assert "newer Hitpool" in (await Socket(raw).next())["message"]
    assert await store.contents(server) == before


async def test_a_sqlite_file_of_a_newer_layout_is_refused_untouched(in_process, tmp_path):
    store = Sqlite(tmp_path)
    await store.run("CREATE TABLE future (x); PRAGMA user_version = 99")
    before = store.path.read_bytes()
    with pytest.raises(CannotStart, match="newer Hitpool"):
        await in_process()
    assert store.path.read_bytes() == before
