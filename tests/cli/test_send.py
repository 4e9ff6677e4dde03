"""`hitpool send`, against a real server."""

import json
import re
import subprocess
import sys

import pytest

from hitpool_client import Connection
from tests.support.proxy import Proxy


def hp(table, *creatures):
    return [table.gm.view["creatures"][creature]["hp"] for creature in creatures]


async def test_creatures_go_by_name_or_id_in_pairs_or_json(table, hitpool):
    first, second = table.ghouls
    sent = await hitpool("send", "damage", "targets=ghoul 1, GHOUL 2", "amount=7", "source=Vesper")
    assert (sent.exit_code, sent.output) == (0, table.lines("damage")[0]["text"] + "\n")
    assert table.lines("damage")[0]["source"] == table.vesper

    await hitpool(
        "send", table.links["gm"], "heal", f"targets={first}", "targets=Vesper", "amount=2", link=None
    )
    whole = {"type": "damage", "targets": ["Ghoul 2"], "scale": {"Ghoul 2": 2}}
    ack = json.loads((await hitpool("send", "--json", json.dumps(whole), "amount=2d1+1")).output)
    assert ack["result"] == {"amount": 3, "rolls": [1, 1]}
    assert hp(table, first, second) == [25, 17]


async def test_a_value_is_text_where_the_command_wants_text(table, hitpool):
    await hitpool("send", "edit_creature", "creature=Ghoul 1", "name=007", "notes=true", "hidden=true")
    await hitpool("send", "damage", "targets=007", "amount=1")
    ghoul = table.gm.view["creatures"][table.ghouls[0]]
    assert (ghoul["name"], ghoul["notes"], ghoul["hidden"], ghoul["hp"]) == ("007", "true", True, 29)


async def test_a_name_means_the_creature_in_this_fight_and_is_never_guessed(table, hitpool):
    await hitpool("send", "copy_encounter", "encounter=the flooded crypt", "name=Next week")
    assert len(table.gm.view["creatures"]) == 5
    await hitpool("send", "damage", "targets=Ghoul 1", "amount=1")

    twin = await table.hunter("vesper")
    several = await hitpool("send", "damage", "targets=Ghoul 1,Vesper", "amount=1")
    assert "2 creatures are called 'Vesper'" in several.stderr
    assert twin in several.stderr
    nobody = await hitpool("send", "damage", "targets=Ghoul", "amount=1")
    assert nobody.stderr == "No creature is called 'Ghoul'. Did you mean Ghoul 1 or Ghoul 2?\n"
    assert several.exit_code == nobody.exit_code == 1
    assert hp(table, table.vesper, *table.ghouls) == [20, 29, 30]


async def test_next_turn_leaves_the_present_turn(table, hitpool):
    await table.do("roll_pace")
    for _ in range(2):
        await hitpool("send", "next_turn")
    (fight,) = table.gm.view["encounters"].values()
    assert fight["turns"]["current"] == fight["turns"]["order"][1]


async def test_a_turn_is_given_by_name_and_delayed_and_dice_are_rolled(table, hitpool):
    await table.do("roll_pace")
    assert (await hitpool("send", "give_turn", "to=Vesper")).stdout == "Round 1: Vesper's turn\n"
    assert (await hitpool("send", "delay_turn")).stdout.startswith("Vesper delays.")
    assert (await hitpool("send", "roll_dice", "dice=56/2")).stdout == "Rolled 28 (56/2)\n"


async def test_a_lost_answer_is_called_unknown_and_its_id_makes_the_retry_safe(
    server, table, hitpool, monkeypatch
):
    words = ("send", "damage", "targets=Vesper", "amount=5")
    async with Proxy(server.url) as wifi:
        send = Connection.send

        def send_as_replies_stop(*arguments, **fields):
            wifi.drop_replies()
            return send(*arguments, **fields)

        with monkeypatch.context() as patch:
            patch.setattr(Connection, "send", send_as_replies_stop)
            lost = await hitpool(*words, "--timeout=2", link=wifi.through(table.links["gm"]))
        wifi.refuse()
        unsent = await hitpool(*words, "--timeout=0.1", link=wifi.through(table.links["gm"]))
    assert (lost.exit_code, unsent.exit_code) == (4, 3)
    assert "outcome is unknown" in lost.stderr
    assert "nothing was sent" in unsent.stderr
    await table.reaches(table.vesper, 15)

    again = await hitpool(*words, "--id", re.search(r"--id (\w+)", lost.stderr)[1])
    assert (again.exit_code, hp(table, table.vesper)) == (0, [15])


@pytest.mark.parametrize(
    ("words", "status", "says"),
    [
        ([], 2, "Name a command"),
        (["damage", "Vesper"], 2, "field=value"),
        (["damage", "amount=1", "amount=2"], 2, "given twice"),
        (['{"type": '], 2, "not JSON"),
        (["{}"], 2, "needs a type"),
        (["rest", "id=a", "--id=b"], 2, "another"),
        (["rest", "--timeout=nan"], 2, "--timeout"),
        (["127.0.0.1/gm/room#token=secret", "rest"], 2, "not a web address"),
        (["smite"], 1, "spelling"),
        (["damage", "targets=Vesper", "amount=lots"], 1, "dice"),
        (["damage", "targets=\x1b[2J", "amount=1"], 1, r"'\x1b[2J'"),
    ],
)
async def test_a_mistake_is_named(hitpool, words, status, says):
    result = await hitpool("send", *words)
    assert (result.exit_code, result.stdout) == (status, "")
    assert says in result.stderr


async def test_a_missing_or_wrong_link_is_named(table, hitpool):
    missing = await hitpool("send", "rest", link=None)
    wrong = await hitpool("send", "rest", link=table.links["gm"] + "x")
    assert (missing.exit_code, wrong.exit_code) == (2, 1)
    assert "HITPOOL_LINK" in missing.stderr
    assert "no longer works" in wrong.stderr


def test_the_command_starts_without_loading_the_server_or_the_client():
    program = "import sys, hitpool_server.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"aiohttp", "redis", "hitpool_client", "hitpool_rules"} & set(loaded)
