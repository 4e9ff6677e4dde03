import pytest

from tests.support.rooms import Room

ROWS = [
    {"name": "Sam", "kind": "hunter", "count": 1, "max_hp": 20, "hp": 4, "temp_hp": 2, "level": "30"},
    {"name": "Sam", "kind": "hunter", "count": 1, "level": 3, "durability": 1},
    {"name": "Ghoul", "kind": "horror", "count": 2, "level": "1/2", "role": "group"},
    {"name": "Minion", "kind": "monster", "count": 1, "worth": 1},
]


@pytest.fixture
async def gm(client):
    return await Room.create(client)


async def test_an_import_is_one_action_and_one_undo_and_leaves_the_fight_alone(gm):
    nave, _ = await gm.fight()
    before = await gm.view()
    async with gm.spectator.socket() as display:
        status, ack = await gm.call("POST", "/import", {"id": "1", "name": "Crypt", "rows": ROWS})
        assert await gm.call("POST", "/import", {"id": "1", "name": "Crypt", "rows": ROWS}) == (status, ack)
        (update,) = await display.drain()
    view = await gm.view()
    assert [
        (c["name"], c.get("hp"), c.get("max_hp"))
        for c in map(view["creatures"].get, ack["result"]["creatures"])
    ] == [
        *[("Sam", 4, 20), ("Sam", 23, 23)],
        *[(name, None, None) for name in ("Ghoul 1", "Ghoul 2", "Minion")],
    ]
    assert view["encounters"][nave] == before["encounters"][nave]
    assert view["encounters"][ack["result"]["encounter"]]["status"] == "prepared"
    assert (update["log"][0]["text"], "Crypt" in str(update)) == ("Imported 2 creatures", False)
    await gm.send("undo", action=ack["action"])
    assert await gm.view() == before


@pytest.mark.parametrize("kind", ["hunter", "horror", "monster"])
async def test_a_row_that_lacks_its_number_is_named_and_nothing_arrives(gm, kind):
    rows = [*ROWS, {"name": "Vague", "kind": kind, "count": 1}]
    status, error = await gm.call("POST", "/import", {"id": "1", "rows": rows})
    assert (status, error["message"].startswith("Vague: "), (await gm.view())["creatures"]) == (400, True, {})
