"""The route and the command, each through a real worker process."""

import asyncio
import json
import sys
import threading

import pytest
from click.testing import CliRunner

from hitpool_server.api import imports
from hitpool_server.cli import main
from hitpool_server.importers import worker
from hitpool_server.importers.job import Oversize
from tests.files.samples import ROWS, choices_for, text
from tests.support.rooms import Room

PARTY = "name,kind,hp\nSam,hunter,9\nSam,hunter,12\n"


async def hitpool(file, *words):
    return await asyncio.to_thread(
        CliRunner().invoke, main, ["import", "-", *words], input=file, catch_exceptions=False
    )


async def test_a_dry_run_needs_no_server_and_an_unreadable_file_fails():
    done = await hitpool(text() + "Rat,1,,,\n", "--dry-run", "--json")
    printed = json.loads(done.stdout)
    assert (printed["rows"], [list(each) for each in printed["skipped"]]) == (ROWS, [["where", "reason"]])
    assert (await hitpool(b"\x89PNG\x00\x01\x02\x03", "--dry-run", "--json")).exit_code == 1


async def test_the_command_names_a_guessed_encoding_and_takes_another():
    file = "Name,HP\nRenée,5".encode("cp1252")
    assert "Read as cp1252." in (await hitpool(file, "--dry-run")).stderr
    assert "1 × Renйe" in (await hitpool(file, "--dry-run", "--encoding", "windows-1251")).stdout


async def test_a_party_imported_twice_is_neither_doubled_nor_healed(gm):
    await hitpool(PARTY, gm.link)
    party = (await gm.view())["room"]["party"]
    await gm.send("damage", targets=party, amount=3)
    _, preview = await gm.call("POST", "/import/preview", PARTY.encode())
    assert [found["present"] for found in preview["rows"]] == [True, True]
    assert "Nobody new" in (await hitpool(PARTY, gm.link)).stdout
    assert sorted(hunter["hp"] for hunter in (await gm.view())["creatures"].values()) == [6, 9]


async def test_the_budget_replaces_the_files_hp_and_a_missing_maximum_stops_the_import(gm):
    assert "needs a maximum HP" in (await hitpool("name,kind,level\nSam,hunter,3", gm.link)).stderr
    await hitpool(text(), gm.link, "--budget", "--name", "Crypt")
    (encounter,) = (await gm.view())["encounters"].values()
    assert (encounter["name"], len(encounter["plan"]["cast"])) == ("Crypt", 4)


async def test_the_preview_is_the_gms_takes_a_mapping_and_refuses_an_oversize_file(gm):
    _, mapped = await gm.call("POST", "/import/preview?mapping=name:1,max_hp:0", b"a,b\n5,Rat")
    assert mapped["rows"][0]["row"].items() >= {"name": "Rat", "max_hp": 5}.items()
    assert (await gm.call("POST", "/import/preview?mapping=nonsense", b"a"))[0] == 400
    assert (await gm.spectator.call("POST", "/import/preview", b"a"))[0] == 403
    assert (await gm.call("POST", "/import/preview", b" " * (20 * 2**20 + 1)))[0] == 413


def test_a_worker_that_takes_too_long_is_ended(monkeypatch):
    monkeypatch.setattr(worker, "SECONDS", 0.01)
    with pytest.raises(Oversize, match="takes over"):
        worker.preview(b"name,hp", choices_for())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")
def test_a_worker_that_takes_too_much_memory_is_ended(monkeypatch):
    monkeypatch.setattr(worker, "MEMORY_BYTES", 150 * 2**20)
    with pytest.raises(Oversize, match="too much memory"):
        worker.preview(b"[" + b"[[]]," * 3_000_000 + b"0]", choices_for())


async def test_slow_files_hold_up_no_command_and_too_many_are_turned_away(in_process, monkeypatch):
    gm, finish = await Room.create(await in_process()), threading.Event()
    monkeypatch.setattr(worker, "preview", lambda *_: finish.wait(30) and b"{}")
    calls = [gm.call("POST", "/import/preview", b"x") for _ in range(imports.FILES_PER_ROOM + 1)]
    first, *others = asyncio.as_completed(calls)
    try:
        assert (await first)[0] == 429
        await gm.hunter()
    finally:
        finish.set()
    assert {(await other)[0] for other in others} == {200}


@pytest.mark.parametrize(
    ("game", "level", "stored"),
    [("dnd5e", "CR 30", "30"), ("pf2e", "-1", "-1"), ("drawsteel", "Boss", "Boss"), ("obscured", "30", None)],
)
async def test_an_enemys_level_is_read_as_the_rooms_game_has_it(server, game, level, stored):
    gm, file = await Room.create(server, game=game), f"name,level,hp\nTitan,{level},600"
    _, preview = await gm.call("POST", "/import/preview", file.encode())
    assert preview["rows"][0]["row"].get("level") == stored
    await hitpool(file, gm.link)
    assert [titan.get("level") for titan in (await gm.view())["creatures"].values()] == [stored]


async def test_a_game_without_growth_or_a_budget_asks_for_a_maximum_in_its_own_words(server):
    gm = await Room.create(server, game="drawsteel")
    file = (
        "name,kind,level,role,durability,stamina\nHale,heroes,2,,1,\nOgre,monster,2,solo,,\nImp,monster,,,,9"
    )
    shown = await hitpool(file, "--dry-run", "--game", "drawsteel")
    assert shown.stdout.splitlines()[1:] == [
        "row 2: 1 × Hale (hero, level 2)",
        "row 3: 1 × Ogre (monster, level 2)",
        "row 4: 1 × Imp (monster, maximum Stamina 9)",
    ]
    assert shown.stderr.count("The file gives no maximum Stamina.") == 2
    assert "Hale needs a maximum Stamina" in (await hitpool(file, gm.link)).stderr
    assert "Draw Steel has no budget" in (await hitpool(file, gm.link, "--budget")).stderr
    assert (await gm.view())["creatures"] == {}
