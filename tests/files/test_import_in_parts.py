"""The command line keeps each request of an import within what one action may write."""

import json
from importlib import import_module

import pytest

from hitpool_rules import limits
from hitpool_server.rooms import space
from tests.files.test_bestiary_file import exported
from tests.files.test_import import hitpool
from tests.support.rooms import Room


@pytest.fixture(autouse=True)
def small_actions(monkeypatch):
    monkeypatch.setattr(space, "ACTION_BYTES", 50_000)
    monkeypatch.setattr(import_module("hitpool_server.cli.import_"), "_BYTES_PER_REQUEST", 30_000)


def wordy_beasts(count, name="Beast"):
    """Each is 9 KB in UTF-8, and a third of that in characters."""
    return "name,hp,traits\n" + "".join(f"{name} no.{n},9,Lore. {'竜' * 3000}\n" for n in range(count))


async def test_long_rows_go_in_parts_and_count_once_under_the_longest_ids(in_process):
    gm = await Room.create(await in_process(), game="dnd5e")

    async def entries_from(name):
        id = name.rjust(limits.ID_CHARACTERS, "x")
        done = await hitpool(wordy_beasts(7, name), gm.link, "--bestiary", "--json", "--id", id)
        return json.loads(done.stdout)["result"]["entries"]

    first, again, other = [await entries_from(name) for name in ("A", "A", "B")]
    assert (len(first), again, len(other)) == (7, first, 7)
    assert len((await exported(gm))["sheets"]) == 14


@pytest.mark.extended
async def test_creatures_that_are_too_much_for_one_action_are_refused_with_advice(in_process):
    gm = await Room.create(await in_process(), game="dnd5e")
    done = await hitpool(wordy_beasts(7), gm.link)
    assert done.exit_code == 1
    assert "Nothing was imported." in done.stderr and "split the file" in done.stderr
    assert ((await gm.view())["creatures"], (await exported(gm))["sheets"]) == ({}, [])
