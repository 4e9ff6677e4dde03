"""Recaps, downloads, restores and uploads are bounded in number, in memory and in the size of each step."""

import asyncio
import csv
import io
import json
import socket
import tracemalloc
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import pytest
from msgspec.structs import replace

from hitpool_rules import limits, recap
from hitpool_rules.log import Line, PartyMember
from hitpool_rules.statuses import Status
from hitpool_server import pieces, stores
from hitpool_server.api import imports, records, transfers
from hitpool_server.backup import file as backup_file
from hitpool_server.backup import reading
from hitpool_server.rooms import codec, history
from tests.support.rooms import Room
from tests.support.servers import HOST_KEY, call, until

WIDE = 10_000


@pytest.fixture
async def served(in_process):
    return await in_process()


@pytest.fixture
async def gm(served):
    return await Room.create(served)


async def store_behind_its_back(served, gm, entries):
    store = served.host.store
    (head,) = await store.heads([gm.room])
    assert await store.commit(gm.room, stores.Commit(head, (), entries)) is None
    served.host.rooms.get(gm.room).head = ""  # so that it is loaded again
    await gm.call("GET", "/reference")


async def lengthen_log(served, gm, lines, width=WIDE):
    texts = (codec.text(Line(f"a{n}", "announce", n, gm.member, "GM", "x" * width)) for n in range(lines))
    await store_behind_its_back(served, gm, [stores.Entry(f"a{n}", t, t) for n, t in enumerate(texts)])


@asynccontextmanager
async def download(seat, path):
    url, headers = f"{seat.url}/api/v1/rooms/{seat.room}{path}", {"Authorization": f"Bearer {seat.token}"}
    async with aiohttp.request("GET", url, headers=headers) as response:
        assert response.status == 200
        yield response


async def exported(gm):
    async with download(gm, "/export") as response:
        return await response.read()


async def restore(served, file):
    return await call(served.url, "POST", "/api/v1/rooms/restore", HOST_KEY, file)


async def room_names(served):
    return [room.name for room in await served.host.list_rooms()]


@asynccontextmanager
async def stalled(seat, method, path, length=0):
    """A request whose client neither sends its body nor reads the answer. It gives a wait for the status."""
    with socket.socket() as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.connect(("127.0.0.1", urlsplit(seat.url).port))
        head = f"{method} /api/v1/rooms/{seat.room}{path} HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n"
        client.sendall(f"{head}Authorization: Bearer {seat.token}\r\n\r\n".encode())
        client.setblocking(False)
        yield lambda: asyncio.get_running_loop().sock_recv(client, len("HTTP/1.1 200"))


def before_each(monkeypatch, store, method, act):
    """Runs `act` with the number of the call and its arguments."""
    real, calls = getattr(store, method), []

    async def spy(*arguments):
        calls.append(arguments)
        await act(len(calls), *arguments)
        return await real(*arguments)

    monkeypatch.setattr(store, method, spy)


# The recap and the downloads


async def test_a_burst_of_recaps_shares_the_work_and_its_excess_is_refused(served, gm, monkeypatch):
    await gm.fight()
    monkeypatch.setattr(records.RECAPS, "per_role", 10)
    reads, go_on = [], asyncio.Event()

    async def wait(_, room, log, *rest):
        reads.append(log)
        await go_on.wait()

    before_each(monkeypatch, served.host.store, "page", wait)
    first, *others = asyncio.as_completed([gm.spectator.call("GET", "/recap") for _ in range(11)])
    status, refusal = await first
    assert (status, refusal["code"], "10 recaps" in refusal["message"]) == (429, "rate_limited", True)
    go_on.set()
    assert [(await other)[0] for other in others] == [200] * 10
    reads_for_burst = len(reads)
    reads.clear()
    await gm.spectator.call("GET", "/recap")
    assert reads_for_burst <= 2 * len(reads)


@pytest.mark.extended
async def test_memory_does_not_follow_the_length_of_the_log(served, gm, monkeypatch):
    await gm.fight()
    await lengthen_log(served, gm, 1000)
    monkeypatch.setattr(history, "_PAGE_LINES", 25)
    for path, least in (("/log.csv", 1000 * WIDE), ("/export", 2000 * WIDE), ("/recap", 1)):
        size = 0
        tracemalloc.start()
        try:
            async with download(gm, path) as response:
                async for chunk in response.content.iter_any():
                    size += len(chunk)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        assert size > least
        assert peak < 600 * WIDE, path


def test_a_recap_of_a_large_party_keeps_only_the_moments_that_it_charts():
    party = {f"h{n}": PartyMember("Mara", 5000, 5000) for n in range(100)}
    log = [Line("start", "start_encounter", 0, "", "", "", encounter="nave", party=party)]
    log += [Line(f"a{n}", "damage", n, "", "", "", applied={"h0": -1}) for n in range(1, 3001)]
    tracemalloc.start()
    try:
        made = recap.recap(log, None, None)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert made.hunters[0].hp == [5000 - at for at in made.times] == [*range(5000, 2000, -11), 2000]
    assert peak < 8 * len(party) * len(log)  # less than a pointer for each Hunter at each line


async def test_a_spreadsheet_of_many_pages_is_in_order_and_knows_of_later_undos(served, gm, monkeypatch):
    monkeypatch.setattr(history, "_PAGE_LINES", 2)
    mara = await gm.hunter()
    actions = [(await gm.send("damage", targets=[mara], amount=1))["action"] for _ in range(3)]
    for undone in (0, 1, 4):  # the last brings the second hit back
        actions.append((await gm.send("undo", action=actions[undone]))["action"])
    rows = list(csv.DictReader(io.StringIO((await gm.call("GET", "/log.csv"))[1].decode("utf-8-sig"))))
    assert [row["Action"] for row in rows[2:]] == actions
    assert [row["Action"] for row in rows if row["Undone"]] == [actions[0], actions[4]]


@pytest.mark.parametrize(("path", "method", "call"), [("/log.csv", "page", 10), ("/export", "entries", 18)])
async def test_a_download_that_fails_midway_is_cut_off(served, gm, monkeypatch, path, method, call):
    await lengthen_log(served, gm, 100)
    monkeypatch.setattr(history, "_PAGE_LINES", 20)
    monkeypatch.setattr(history, "_ENTRIES_AT_ONCE", 20)

    async def delete_midway(number, *_):
        if number == call:
            await served.host.store.delete(gm.room)

    before_each(monkeypatch, served.host.store, method, delete_midway)
    async with download(gm, path) as response:
        with pytest.raises(aiohttp.ClientPayloadError):
            await response.read()


async def test_a_reader_that_stops_keeps_nobody_else_waiting_and_loses_its_place(served, gm, monkeypatch):
    await lengthen_log(served, gm, 800)
    monkeypatch.setattr(records.SPREADSHEETS, "per_role", 1)
    async with stalled(gm.spectator, "GET", "/log.csv") as status:
        assert await status() == b"HTTP/1.1 200"
        assert (await gm.spectator.call("GET", "/log.csv"))[0] == 429
        assert (await gm.call("HEAD", "/log.csv"))[0] == 200
    await until(lambda: not records.SPREADSHEETS._lines)
    monkeypatch.setattr(transfers, "STALL_SECONDS", 0.05)
    async with stalled(gm.spectator, "GET", "/log.csv") as status:
        assert await status() == b"HTTP/1.1 200"
        await until(lambda: not records.SPREADSHEETS._lines)


# Backups


async def test_whatever_the_limit_a_backup_that_is_written_is_restored(served, gm, monkeypatch):
    mara = await gm.hunter(notes="𠀀" * 500)
    for _ in range(8):
        await gm.send("edit_creature", creature=mara, name="鬼" * 80)
        await gm.send("edit_creature", creature=mara, name="Mara")
    whole = await exported(gm)
    monkeypatch.setattr(backup_file, "BESTIARY_BYTES", 0)
    lengths = []
    for limit in (len(whole) * 2, len(whole), len(whole) - 6000, len(whole) - 12_000):
        monkeypatch.setattr(backup_file, "ROOM_BYTES", limit)
        file = await exported(gm)
        lengths.append(len(file))
        assert (await restore(served, file.ljust(limit)))[0] == 201
        assert (await restore(served, file.ljust(limit + 1)))[0] == 413
    assert len(whole) == lengths[0] > lengths[1] > lengths[2] > lengths[3]
    monkeypatch.setattr(backup_file, "ROOM_BYTES", 3000)
    assert "too large for a backup" in (await gm.call("GET", "/export"))[1]["message"]


async def test_a_restore_goes_in_small_commits_and_opens_only_after_the_last(served, gm, monkeypatch):
    await gm.fight(count=30, notes="𠀀" * 500)
    rows = [{"name": f"Imp {n}", "kind": "horror", "count": 1, "max_hp": 5} for n in range(100)]
    await gm.call("POST", "/import", {"id": "fill", "into": "bestiary", "rows": rows})
    await lengthen_log(served, gm, 20, width=2000)
    file = json.loads(await exported(gm))
    monkeypatch.setattr(pieces, "PIECE_BYTES", 20_000)
    sizes, meanwhile = [], []

    async def look(number, room, commit):
        if len(commit.entries) > 1 or any(entry.puts or entry.bestiary for entry in commit.entries):
            sizes.append(len(codec.text(commit).encode()))
            status, refusal = await call(
                served.url, "PATCH", f"/api/v1/rooms/{room}", HOST_KEY, {"name": "x"}
            )
            meanwhile.append((status, refusal["message"], (await room_names(served))[-1]))

    with monkeypatch.context() as patch:
        before_each(patch, served.host.store, "commit", look)
        _, made = await restore(served, file)
    assert len(sizes) > 10
    assert max(sizes) < 1.2 * pieces.PIECE_BYTES
    ((status, message, name),) = set(meanwhile[1:])
    assert (status, "not finished" in message, name) == (
        409,
        True,
        "Unfinished restore of The Drowned Chapel",
    )
    again = json.loads(await exported(Room.of(served, made)))
    next(entity for entity in file["entities"] if entity["id"] == "room")["name"] += " (restored)"
    assert (again["entities"], again["log"][:-1]) == (file["entities"], file["log"])
    assert sorted(again["bestiary"], key=str) == sorted(file["bestiary"], key=str)


@pytest.mark.parametrize("can_delete", [True, False])
async def test_a_failed_restore_leaves_nothing_or_a_room_to_delete(
    in_process, store_url, monkeypatch, can_delete
):
    served = await in_process(redis=store_url)
    file, before = await exported(await Room.create(served)), await room_names(served)

    async def fill_up(number, *_):
        if number == 4:
            raise stores.Full("The disk is full")

    async def fail(*_):
        raise stores.Unavailable

    with monkeypatch.context() as patch:
        before_each(patch, served.host.store, "commit", fill_up)
        if not can_delete:
            before_each(patch, served.host.store, "delete", fail)
        assert "disk is full" in (await restore(served, file))[1]["message"]
    if not can_delete:
        left = (await served.host.list_rooms())[-1]
        assert left.name.startswith("Unfinished restore")
        assert (await call(served.url, "DELETE", f"/api/v1/rooms/{left.room}", HOST_KEY))[0] == 204
    assert await room_names(served) == before


@pytest.mark.extended
async def test_the_largest_room_from_before_rooms_had_a_size_is_backed_up_and_restored(served, gm):
    _, (ghoul,) = await gm.fight()
    state = served.host.rooms.get(gm.room).views.state
    statuses = tuple(Status(f"{n:02}" + "𠀀" * 78) for n in range(2 * limits.STATUSES_PER_CREATURE))
    wide = replace(state.creatures[ghoul], notes="𠀀" * limits.NOTES_CHARACTERS, statuses=statuses)
    ids = (ghoul, *(f"c{n}" for n in range(1, limits.CREATURES)))
    entities = [
        replace(state.encounters[wide.encounter], creatures=ids),
        *(replace(wide, id=id) for id in ids),
    ]
    puts = {entity.id: codec.text(entity) for entity in entities}
    await store_behind_its_back(served, gm, [stores.Entry("fill", "", puts=puts)])
    file = await exported(gm)
    assert len(file) > 40 << 20
    await served.host.store.delete(gm.room)  # or else the restored room would get another name
    status, made = await restore(served, file)
    assert status == 201
    assert json.loads(await exported(Room.of(served, made)))["entities"] == json.loads(file)["entities"]


@pytest.mark.extended
async def test_a_format_1_backup_of_over_20_mib_is_restored(served):
    file = json.loads((Path(__file__).parents[1] / "compatibility/format-1/backup.json").read_bytes())
    room, hunter = (
        next(each for each in file["entities"] if each["kind"] == kind) for kind in ("room", "hunter")
    )
    ids = [f"c{n}" for n in range(1900)]
    statuses = [{"name": f"{n:02}" + "鬼" * 78} for n in range(20)]
    room["party"] += ids
    file["entities"] += [hunter | {"id": id, "notes": "𠀀" * 2000, "statuses": statuses} for id in ids]
    file["sha256"] = reading.checksum_of(json.dumps(item).encode() for item in file["entities"] + file["log"])
    text = json.dumps(file, ensure_ascii=False).encode()
    assert len(text) > 20 << 20
    _, made = await restore(served, text)
    assert (await Room.of(served, made).view())["creatures"][ids[-1]]["notes"] == "𠀀" * 2000


# Uploads


async def test_uploads_are_counted_before_they_are_read_and_a_stalled_one_loses_its_place(gm, monkeypatch):
    monkeypatch.setattr(imports.PREVIEWS, "per_role", 1)
    async with stalled(gm, "POST", "/import/preview", length=100):
        await until(lambda: imports.PREVIEWS._lines)
        assert (await gm.call("POST", "/import/preview", b"x"))[0] == 429
    await until(lambda: not imports.PREVIEWS._lines)
    monkeypatch.setattr(transfers, "STALL_SECONDS", 0.05)
    async with stalled(gm, "POST", "/import/preview", length=100) as status:
        assert await status() == b"HTTP/1.1 400"


ROW = {"name": " Imp ", "kind": "horror", "count": 1, "max_hp": 5}


@pytest.mark.parametrize(
    "fields",
    [
        {"rows": [ROW, ROW | {"name": "Ré"}], "into": "bestiary"},
        {"rows": [ROW, ROW | {"max_hp": -1}]},
        {"rows": [ROW, ROW | {"name": ""}]},
        {"rows": [ROW], "colour": [1]},
        {"rows": []},
        {"rows": 1},
        {"rows": [ROW] * (limits.CREATURES + 1)},
    ],
)
async def test_a_large_import_is_answered_as_a_small_one_is(served, fields):
    answers = []
    for size in (0, pieces.PIECE_BYTES + 1):
        gm = await Room.create(served)
        status, answer = await gm.call(
            "POST", "/import", json.dumps({"id": "a"} | fields).encode().rjust(size)
        )
        answers.append((status, answer.get("field"), (await gm.call("GET", "/bestiary.json"))[1]))
    assert answers[0] == answers[1]


async def test_a_bestiary_of_many_pieces_is_exported_whole_and_a_copy_ignores_later_commits(
    served, gm, monkeypatch
):
    monkeypatch.setattr(pieces, "PIECE_BYTES", 100)
    names = [f"Imp {n:02}" for n in range(20)]
    rows = [ROW | {"name": name} for name in names]
    await gm.call("POST", "/import", {"id": "a", "into": "bestiary", "rows": rows})
    copy = await served.host.rooms.get(gm.room).bestiary.copy()
    await gm.send("delete_entries", entries=list(copy.bodies)[:1])
    assert [sheet["name"] for sheet in (await gm.call("GET", "/bestiary.json"))[1]["sheets"]] == names[1:]
    assert len(copy.bodies) == len(copy.headings) == len(names)


async def test_a_game_file_with_a_key_of_thousands_of_parts_is_refused_unread(gm):
    status, refusal = await gm.call("POST", "/game/check", b"# A game\n" + b"a." * 2000 + b"a = 1")
    assert (status, refusal["message"].startswith("Line 2 has over 200")) == (409, True)
