"""What a turn costs as the fight grows: a GM sends `next_turn`, and seven players watch."""

import asyncio
import json
from contextlib import AsyncExitStack

import msgspec

from hitpool_rules.commands import NextTurn
from hitpool_rules.decide import decide, seats
from hitpool_server.rooms import codec
from tests.benchmarks.contenders import cpu_seconds, fresh
from tests.support.rooms import Room
from tests.support.table import Table

STORED, SENT = "Stored, bytes", "Sent to each, bytes"
PLAYERS = 7
# Together they are three rounds of the largest fight. Old moves are dropped from the end of the warm-up on.
WARM_UP, MEASURED = 1000, 2000


class Turns(msgspec.Struct):
    round: int
    current: str


class Encounter(msgspec.Struct):
    turns: Turns


class Changes(msgspec.Struct):
    encounters: dict[str, Encounter]


class Frame(msgspec.Struct):
    """As little of a frame as the GM needs, so that reading it leaves the processor to the server."""

    type: str
    changes: Changes | None = None


def enemies(creatures):
    """The fields of each `add_horrors`."""
    left = creatures - PLAYERS
    return [{"name": "Ghoul", "count": min(200, left - done), "max_hp": 30} for done in range(0, left, 200)]


async def start_fight(room, creatures):
    for _ in range(PLAYERS):
        await room.hunter()
    encounter = (await room.send("create_encounter", name="Fight"))["encounter"]
    for fields in enemies(creatures):
        await room.send("add_horrors", encounter=encounter, **fields)
    await room.send("start_encounter", encounter=encounter)
    await room.send("roll_pace")


def bytes_stored(creatures):
    """The mean of the entities, log lines and undo effects that a turn hands to the store.

    A store's own size also shows what it has dropped meanwhile, so the same fight is played with none.
    """
    t, sizes = Table(), []
    for _ in range(PLAYERS):
        t.hunter(max_hp=30)
    encounter = t.start()
    for fields in enemies(creatures):
        t.horrors(encounter, **fields)
    t.send("roll_pace")
    for _ in range(WARM_UP + MEASURED):
        turns = t.views.gm.encounters[encounter].turns
        command = NextTurn(id="1", round=turns.round, creature=turns.current)
        change = decide(t.state, seats.actor_of(t.state.members["gm"]), command, t.chance)
        t.views.put(change.puts)
        entry = codec.to_entry(change)
        sizes.append(sum(map(len, [entry.gm_line, entry.table_line, entry.reversal, *entry.puts.values()])))
    return sum(sizes[WARM_UP:]) / MEASURED


class Clients:
    def __init__(self, gm, players):
        self.gm, self.players = gm, players
        self.turn = {"round": 0}
        self.commands = self.bytes_read = 0

    async def play(self, count):
        for _ in range(count):
            self.commands += 1
            await self.gm.raw.send(json.dumps({"type": "next_turn", "id": str(self.commands), **self.turn}))
            (encounter,) = (await self.read(self.gm, "update")).changes.encounters.values()
            self.turn = {"round": encounter.turns.round, "creature": encounter.turns.current}
            await asyncio.gather(self.read(self.gm, "ack"), *(self.read(s, "update") for s in self.players))

    async def read(self, socket, type):
        while True:
            data = await socket.raw.recv(decode=False)
            self.bytes_read += len(data)
            frame = msgspec.json.decode(data, type=Frame)
            assert frame.type != "error", data
            if frame.type == type:
                return frame


def among(creatures):
    async def trial(name):
        async with fresh(name) as (server, _), AsyncExitStack() as sockets:
            room = await Room.create(server)
            members = [room, *[await room.join(f"Player {number}") for number in range(PLAYERS)]]
            await start_fight(room, creatures)
            gm, *players = [await sockets.enter_async_context(member.socket()) for member in members]
            clients = Clients(gm, players)
            await clients.play(WARM_UP)
            before, clients.bytes_read = cpu_seconds(server), 0
            await clients.play(MEASURED)
            spent = cpu_seconds(server) - before
        return {
            "Server CPU, µs": spent * 1e6 / MEASURED,
            STORED: bytes_stored(creatures),
            SENT: clients.bytes_read / MEASURED / len(members),
        }

    return trial
