import csv
import io
import json
from collections import deque
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hitpool_rules.decide import seats
from hitpool_rules.errors import Refusal
from hitpool_rules.state import Member, State
from hitpool_rules.views import Views
from hitpool_server.backup import file as backup_file
from hitpool_server.backup import reading, restoring
from hitpool_server.stores import FORMAT
from tests.compatibility.saved_rooms import obscured
from tests.support.rooms import Room
from tests.support.servers import HOST_KEY, call
from tests.support.table import SeededChance

SAVED = (Path(__file__).parents[1] / "compatibility/format-1/backup.json").read_bytes()


async def restore(client, file):
    return await call(client, "POST", "/api/v1/rooms/restore", HOST_KEY, file)


async def test_a_room_moves_mid_fight_from_one_store_to_the_other_and_back(client, start_app):
    (gm, amy), saved = await obscured(client)
    before, (mara,) = await gm.view(), saved["hit"]["targets"]
    del before["creatures"][mara]["owner"]
    for target in (await start_app(), client):
        _, file = await gm.call("GET", "/export")
        assert not [s for s in (amy.token, gm.invite, gm.token, "digest") if s in json.dumps(file)]
        status, made = await restore(
            target, json.dumps(file, indent=2).replace("2.0", "2").encode("utf-8-sig")
        )
        gm = Room.of(target, made)
        view = await gm.view()
        assert (status, list(view["members"]), view["room"]["invite"]) == (201, [gm.member], gm.invite)
        assert all(view[part] == before[part] for part in ("creatures", "encounters", "hits"))
    amy = await gm.join("Amy")
    await amy.send("claim", creature=mara)
    assert "Nave" not in json.dumps((await amy.call("GET", "/log"))[1])
    assert (await amy.call("GET", "/export"))[0] == 403
    await gm.send("dismiss_hit", hit=next(iter(before["hits"])))


async def test_a_restored_room_is_renamed_only_if_another_has_its_name(start_app):
    client = await start_app()
    for _ in range(3):
        await restore(client, SAVED)
    _, listed = await call(client, "GET", "/api/v1/rooms", HOST_KEY)
    name = next(entity["name"] for entity in json.loads(SAVED)["entities"] if entity["id"] == "room")
    assert {room["name"] for room in listed["rooms"]} == {name, f"{name} (restored)", f"{name} (restored 2)"}


@pytest.mark.parametrize(
    ("name", "distinct"),
    [("Keep (restored)", "Keep (restored 2)"), ("x" * 80, "x" * 69 + " (restored)")],
)
def test_a_restored_name_has_one_mark_and_keeps_within_the_limit(name, distinct):
    assert restoring.distinct_name(name, [name.upper()]) == distinct


async def test_a_long_log_is_trimmed_to_fit_from_its_old_end(start_app, monkeypatch):
    monkeypatch.setattr(backup_file, "ROOM_BYTES", 9000)
    client = await start_app()
    gm = await Room.create(client)
    mara = await gm.hunter(max_hp=99)
    hits = [(await gm.send("damage", targets=[mara], amount=1))["action"] for _ in range(30)]
    _, file = await gm.call("GET", "/export")
    kept = [action["gm_line"]["id"] for action in file["log"]]
    assert len(json.dumps(file, separators=(",", ":"))) <= 9000
    assert 5 < len(kept) < 30
    assert kept == hits[-len(kept) :]
    assert await Room.of(client, (await restore(client, file))[1]).hp(mara) == 69


@pytest.mark.parametrize(
    ("file", "status", "cause"),
    [
        (b"name,hp\n", 400, "not a Hitpool backup"),
        (SAVED[:-500], 400, "cut short"),
        (SAVED.replace(b'"hidden"', b'"hiddem"'), 400, "changed since it was saved"),
        (b'{"hitpool_backup": 99}', 400, "newer Hitpool"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
async def test_a_damaged_file_is_refused_whole(client, file, status, cause):
    rooms = await call(client, "GET", "/api/v1/rooms", HOST_KEY)
    answer = await restore(client, file)
    assert (answer[0], cause in answer[1]["message"]) == (status, True)
    assert await call(client, "GET", "/api/v1/rooms", HOST_KEY) == rooms


def places(value):
    for key in (
        list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    ):
        yield value, key
        yield from places(value[key])


@pytest.fixture
async def exported(client):
    (gm, _), _ = await obscured(client)
    return json.dumps((await gm.call("GET", "/export"))[1])


@pytest.mark.parametrize("format", [1, FORMAT])
@given(st.data())
@settings(max_examples=300)
async def test_any_change_under_a_right_checksum_gives_a_room_that_works_or_a_refusal(exported, format, data):
    file = json.loads(exported if format == FORMAT else SAVED)
    file["log"] = file["log"][-3:]
    ids = [entity["id"] for entity in file["entities"]]
    holder, key = data.draw(st.sampled_from([*places(file["entities"]), *places(file["log"])]))
    holder[key] = data.draw(
        st.sampled_from([None, True, -1, 0, 10**30, "", "x", "#head", "access", [], {}, *ids])
    )
    file["sha256"] = reading.checksum_of(json.dumps(item).encode() for item in file["entities"] + file["log"])
    try:
        restored = reading.read(deque([json.dumps(file).encode()]))
    except Refusal as refusal:
        assert refusal.code == "invalid"
    else:
        opening = seats.reopen_room(restored.entities.values(), Member("gm", "GM", "gm"), SeededChance())
        assert len(Views(State(opening.puts)).gm.creatures) == 10


async def test_the_log_downloads_as_a_spreadsheet_in_which_names_stay_text(client):
    gm = await Room.create(client, 'Night\r\n"1"/é')
    amy = await gm.join("@Amy")
    hunters = [await gm.hunter(name) for name in ("=1+1", "+A", "-B")]
    hit = await amy.send("heal", targets=hunters, amount=2)
    await gm.send("undo", action=hit["action"])
    url, headers = f"/api/v1/rooms/{gm.room}/log.csv", {"Authorization": f"Bearer {gm.token}"}
    async with client.get(url, headers=headers) as response:
        rows = list(csv.DictReader(io.StringIO((await response.read()).decode("utf-8-sig"), newline="")))
        assert response.content_disposition.filename == "Night_1_é log.csv"
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "-", "@"))]
    assert (
        rows[-2].items()
        >= {"By": "'@Amy", "Targets": "'=1+1, +A, -B", "Amount": "2", "Undone": "yes"}.items()
    )


async def test_the_spreadsheet_keeps_names_as_they_were_and_counts_each_hit_once(client):
    gm = await Room.create(client)
    amy, mara = await gm.join("Amy"), await gm.hunter()
    nave, ghouls = await gm.fight()
    await gm.send("set_settings", player_damage="approve")
    for amount, answer in ((4, "approve_hit"), (20, "dismiss_hit")):
        await gm.send(
            answer, hit=(await amy.send("damage", targets=ghouls, amount=amount, source=mara))["hit"]
        )
    await gm.send("end_encounter", encounter=nave)
    await gm.send("delete_encounter", encounter=nave)
    await gm.send("edit_creature", creature=mara, name="Ash")
    for seat in (gm, amy):
        rows = csv.DictReader(io.StringIO((await seat.call("GET", "/log.csv"))[1].decode("utf-8-sig")))
        counted = [(row["Amount"], row["Targets"], row["Source"]) for row in rows if row["Amount"]]
        assert counted == [("4", "Ghoul", "Mara")]
