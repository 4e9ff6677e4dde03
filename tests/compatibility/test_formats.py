"""What any release stored opens whole. The `format-N` folders never change."""

from types import SimpleNamespace

import pytest

from hitpool_rules.log import RECENT_LINES
from hitpool_server.app import CannotStart, serving
from hitpool_server.rooms import codec
from hitpool_server.stores.sqlite import FILE_NAME
from tests.compatibility import save_format, shapes
from tests.compatibility.stored import FOLDERS, Sqlite, expected, expected_rooms
from tests.conftest import loopback_settings
from tests.support.rooms import Room, Seat, Socket
from tests.support.servers import HOST_KEY, call


def holds(now, then):
    """Whether `now` has all that `then` had. Later versions may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


async def check_bestiary_and_undo(gm, saved):
    if "bestiary" in saved:
        assert holds((await gm.call("GET", "/bestiary.json"))[1], saved["bestiary"])
    await gm.send("undo", action=saved["undo"]["action"])
    assert {id: await gm.hp(id) for id in saved["undo"]["hp"]} == saved["undo"]["hp"]


async def check_history_is_readable(rooms, room):
    """An undo reads only the steps since its action, so this reads the rest."""
    actions = list(map(codec.id_of, (await rooms.load(room, 1_000)).gm_log))
    history = list(map(codec.from_entry, await rooms.entries(room, actions)))
    assert len(history) == len(actions)
    assert not [action.gm_line.text for action in history if action.is_too_old]


@pytest.mark.parametrize("fixture", FOLDERS, ids=lambda folder: folder.name)
async def test_saved_rooms_open_whole_with_their_tokens_receipts_and_undos(store, in_process, fixture):
    await store.lay(fixture)
    server, rooms = await in_process(redis=store.url), expected_rooms(fixture)
    for saved in rooms:
        gm = Seat(server.url, saved["room"], saved["gm"])
        # This comes first, since using a token notes its device afresh.
        devices = (await gm.call("GET", "/devices"))[1]["devices"]
        assert holds({each["token_id"]: each.get("kind") for each in devices}, saved.get("device_kinds", {}))
        for token, snapshot in saved["snapshots"].items():
            assert holds(await Seat(server.url, saved["room"], token).snapshot(), snapshot)
        if "hit" in saved:
            assert await gm.attempt("damage", **saved["hit"]) == saved["ack"]
        await check_history_is_readable(server.host.store, saved["room"])
        await check_bestiary_and_undo(gm, saved)
        assert (await gm.call("POST", "/join", {"invite": saved["invite"], "name": "Ben"}))[0] == 201
    listed = (await call(server.url, "GET", "/api/v1/rooms", HOST_KEY))[1]["rooms"]
    assert {each["room"] for each in listed} == {saved["room"] for saved in rooms}


@pytest.mark.parametrize("fixture", FOLDERS, ids=lambda folder: folder.name)
async def test_saved_backups_restore_whole(server, fixture):
    for saved in expected_rooms(fixture):
        backup = (fixture / saved["backup"]).read_bytes()
        status, made = await call(server.url, "POST", "/api/v1/rooms/restore", HOST_KEY, backup)
        assert status == 201, made
        gm = Room.of(server, made)
        now, then = await gm.snapshot(), saved["snapshots"][saved["gm"]]
        for creature in then["view"]["creatures"].values():
            creature.pop("owner", None)
        for encounter in then["view"]["encounters"].values():
            encounter.get("turns", {}).pop("led", None)  # a backup has no tabletop's tab
        for part in then["view"].keys() & {"creatures", "encounters", "hits", "links", "prompts"}:
            assert holds(now["view"][part], then["view"][part])
        assert holds(now["log"][:-1], then["log"][-(RECENT_LINES - 1) :])
        await check_bestiary_and_undo(gm, saved)


@pytest.mark.extended
async def test_the_rooms_that_are_played_for_a_new_format_store_every_shape(tmp_path):
    await save_format.play(tmp_path)
    assert shapes.missing_from(tmp_path / FILE_NAME) == []


async def test_a_record_that_lacks_a_shape_is_noticed(tmp_path):
    async with serving(loopback_settings(tmp_path)) as running:
        gm = await Room.create(SimpleNamespace(url=f"http://127.0.0.1:{running.port}"))
        await gm.send("damage", targets=[await gm.hunter()], amount=1)
    missing = set(shapes.missing_from(tmp_path / FILE_NAME))
    assert missing >= {"state.Squad", "steps.TakeHealing", "state.Hunter.ally", "log.Line.parts", "bestiary"}
    assert not missing & {"state.Hunter", "steps.TakeDamage", "state.Vital.hp"}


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
