"""Format 1's history is as good as today's after the upgrade.

`played-in-format-1.json` is a backup that release 061b559 wrote, and like the `format-N` folders it never
changes. It holds a Collective HP fight whose encounter and Hunter (Ash) were deleted afterwards, and then a
fight that is on a hidden Wraith's turn in round 2, after one step back.
"""

import asyncio
import csv
import io
from pathlib import Path

import pytest

from hitpool_server.stores import FORMAT, Commit, Entry
from tests.compatibility.stored import FOLDERS, Redis, expected
from tests.support.rooms import Room, Seat
from tests.support.servers import HOST_KEY, call

PLAYED = (Path(__file__).parent / "played-in-format-1.json").read_bytes()


class Played(Room):
    async def log(self):
        return (await self.call("GET", "/log"))[1]["log"]

    async def undo(self, text):
        (action,) = [line["id"] for line in await self.log() if line["text"].startswith(text)]
        return await self.send("undo", action=action)

    async def creature(self, name):
        return next(each for each in (await self.view())["creatures"].values() if each["name"] == name)

    async def step(self, type):
        """Returns the turn that it leads to."""
        (fight,) = (await self.view())["encounters"].values()
        await self.send(type, round=fight["turns"]["round"], creature=fight["turns"]["current"])
        return (await self.log())[-1]["text"]


@pytest.fixture
async def played(client):
    return Played.of(client, (await call(client, "POST", "/api/v1/rooms/restore", HOST_KEY, PLAYED))[1])


async def test_old_hits_are_undone_as_if_they_had_never_happened(played):
    await played.undo("5 damage to Wren")
    await played.undo("8 damage to Mara")
    await played.undo("Redid: 11 damage to Ghoul")
    assert (await played.log())[-1]["text"] == "Undid: 11 damage to Ghoul"
    # Mara is 6 below the maximum that her later level, reroll and Durability gave her.
    assert [(await played.creature(name))["hp"] for name in ("Wren", "Mara", "Ghoul")] == [2, 26, 30]
    await played.undo("Mara rerolls")
    assert (await played.creature("Mara"))["hp"] == 22


async def test_the_turns_go_on_and_back_from_where_they_were(played):
    assert await played.step("next_turn") == "Round 2: Ghoul's turn"
    assert (await played.creature("Ghoul"))["statuses"] == [{"name": "Burning", "rounds": 2}]
    assert (await played.step("next_turn")).endswith("Wren's turn. Skipped Burning damage to Ghoul")
    assert (await played.creature("Ghoul"))["statuses"] == [{"name": "Burning", "rounds": 1}]
    back = [await played.step("previous_turn") for _ in range(7)]
    assert back[-2:] == ["Back to Wraith's turn in round 1", "Back to Mara's turn in round 1"]
    assert (await played.creature("Ghoul"))["statuses"] == [{"name": "Burning", "rounds": 3}]


async def test_an_old_fight_has_its_recap_and_names_though_its_hunter_and_encounter_are_gone(played):
    keep, _ = (await played.call("GET", "/recap"))[1]["fights"]
    for seat in (played, played.spectator):
        _, recap = await seat.call("GET", f"/recap?encounter={keep['encounter']}")
        ash = {"name": "Ash", "dealt": 3, "taken": 4, "hp": [12, 8]}
        assert (recap["fight"]["name"], recap["hunters"][2].items() >= ash.items()) == ("Keep", True)
        sheet = (await seat.call("GET", "/log.csv"))[1].decode("utf-8-sig")
        rows = [row for row in csv.DictReader(io.StringIO(sheet)) if row["Source"] == "Ash"]
        assert [(row["Amount"], row["Targets"]) for row in rows if row["Amount"]] == [
            ("3", "Minion 1, Minion 2")
        ]
    assert "Wraith" not in sheet


async def test_a_copy_of_an_old_fight_hides_whoever_began_it_hidden(played):
    copy = await played.send("copy_encounter", encounter=(await played.view())["room"]["encounter"])
    view = await played.view()
    assert [view["creatures"][id]["hidden"] for id in view["encounters"][copy["encounter"]]["creatures"]] == [
        True
    ] * 2


async def test_every_action_of_a_stored_room_can_be_undone_back_to_the_empty_room(store, in_process):
    await store.lay(FOLDERS[0])
    server, saved = await in_process(redis=store.url), expected(FOLDERS[0])
    gm = Seat(server.url, saved["room"], saved["gm"])
    undoable = [line["id"] for line in (await gm.snapshot())["log"] if line.get("undoable")]
    for action in reversed(undoable):
        await gm.send("undo", action=action)
    view = await gm.view()
    assert (len(undoable), view["creatures"], view["encounters"], view["hits"]) == (21, {}, {}, {})


async def test_opening_a_room_stores_all_of_it_anew_and_shuts_out_an_older_process(store, in_process):
    await store.lay(FOLDERS[0])
    server, saved = await in_process(redis=store.url), expected(FOLDERS[0])
    rooms, room = server.host.store, saved["room"]
    before = await rooms.load(room, 50)
    await Seat(server.url, room, saved["gm"]).snapshot()
    after = await rooms.load(room, 50)
    history = await rooms.entries(room, [line["id"] for line in saved["snapshots"][saved["gm"]]["log"]])
    assert (before.format, after.format) == (1, FORMAT)
    for old_field in ('"last_set"', '"swaps"', '"dealt"'):
        assert not [text for text in (*after.entities, *(e.reversal for e in history)) if old_field in text]
    # A process that still has the old room in memory would commit on top of the old head.
    assert await rooms.commit(room, Commit(before.head, (), [Entry("late", "{}")]))


async def test_two_processes_that_open_an_old_room_together_upgrade_it_once(own_redis, start_server):
    await Redis(own_redis).lay(FOLDERS[0])
    saved = expected(FOLDERS[0])
    servers = await asyncio.gather(start_server(redis=own_redis.url), start_server(redis=own_redis.url))
    seats = [Seat(server.url, saved["room"], saved["gm"]) for server in servers]
    await asyncio.gather(*(seat.send("damage", targets=saved["hit"]["targets"], amount=1) for seat in seats))
    assert await seats[0].hp(saved["hit"]["targets"][0]) == 9
    assert sum(server.output.count("was upgraded") for server in servers) == 1


async def test_a_full_redis_leaves_an_old_room_as_it_is_until_there_is_space(own_redis, in_process):
    await Redis(own_redis).lay(FOLDERS[0])
    server, saved = await in_process(redis=own_redis.url), expected(FOLDERS[0])
    gm = Seat(server.url, saved["room"], saved["gm"])
    await own_redis.do("CONFIG", "SET", "maxmemory", "1")
    assert "can't be upgraded" in (await gm.attempt("rest"))["message"]
    await own_redis.do("CONFIG", "SET", "maxmemory", "0")
    assert await gm.hp(saved["hit"]["targets"][0]) == 11
