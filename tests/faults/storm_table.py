"""One room of the storm: its clients, its model, and the checks of its screens and logs against that."""

import json
from dataclasses import replace

from hitpool_client import connect
from hitpool_server.rooms.budget import room_budget
from tests.faults.storm_mix import Mix, Sender
from tests.faults.storm_model import FULL_HP, Model, Undoable
from tests.support.rooms import Room
from tests.support.servers import until

ROOM_MIB = 16  # the least that a server allows, so that history is trimmed soonest
SENDERS = 4
# An undo reads back to all that any later undo named. If undos overlapped for ever, each would reach
# the trimmed history and be refused.
SETTLE_AFTER_ACTIONS = 100
# Each process trims by itself, so together they may take a little more than was needed.
LEAST_FULL_WHEN_TRIMMED = 0.8


class Table:
    def __init__(self, room, senders, watcher, model, rng):
        self.room, self.watcher, self.model = room, watcher, model
        self.senders = senders
        """By client."""
        self.mix = Mix(rng)
        self.unchecked = []
        """Acknowledged since the logs were last read: (member, action, what its line must say)."""
        self.readers = {"gm": room, "table": room.spectator}
        self.checked = {}
        """By log, every line that it has ever held."""
        self._since_settling = 0

    @classmethod
    async def create(cls, server, balancer, enter, rng):
        """Two GMs, two players with two characters each, and a spectator."""
        room = await Room.create(server, game="dnd5e")
        second_gm, *players = [await room.join(name) for name in ("Gil", "Amy", "Ben")]
        await room.send("set_role", member=second_gm.member, role="gm")
        senders = {}
        for player in players:
            # Long names make long lines, which fill the logs sooner.
            owned = [await room.hunter(letter * 70, FULL_HP, owner=player.member) for letter in "xy"]
            senders[player] = Sender(player.member, False, owned)
        party = [creature for sender in senders.values() for creature in sender.creatures]
        senders |= {seat: Sender(seat.member, True, party) for seat in (room, second_gm)}
        clients = {await enter(connect(seat.on(balancer).link)): each for seat, each in senders.items()}
        watcher = await enter(connect(room.spectator.on(balancer).link))
        table = cls(room, clients, watcher, Model(party), rng)
        table.checked = {log: await _lines_after(seat, None) for log, seat in table.readers.items()}
        return table

    def start_round(self):
        if self._since_settling >= SETTLE_AFTER_ACTIONS:
            self.model.settle()
            self._since_settling = 0
        self._model_before_round = self.model.copy()

    def forget_round(self):
        """The store has lost it. Returns how many actions that was."""
        lost = len(self.unchecked)
        self.model, self.unchecked = self._model_before_round, []
        return lost

    def acknowledge(self, member, plan, action, prompts):
        """`prompts` are those that the sender sees."""
        if plan.new_hit:
            ids = {each["creature"]: id for id, each in prompts.items() if each["group"] == action}
            assert ids.keys() == plan.new_hit.saves.keys(), f"the ack came without the prompts of {plan}"
            self.model.add(replace(plan.new_hit, prompt_ids=ids), Undoable(action, member))
        else:
            self.model.hits[plan.changes] = plan.changed(Undoable(action, member))
        self.unchecked.append((member, action, plan.line))
        self._since_settling += 1

    def screens_unlike_the_model(self):
        """For each, what it shows and then what it should."""
        expected = {"live": True, "hp": self.model.hp(), "prompts": self.model.open_prompts()}
        shown = map(_shown_on, (*self.senders, self.watcher))
        return [(each, expected) for each in shown if each != expected]

    async def check_new_lines(self):
        """Each round's lines are checked before any can be trimmed, so trimming hides none of them."""
        for log, seat in self.readers.items():
            lines = await _lines_after(seat, self.checked[log][-1])
            assert len(lines) == len(self.unchecked), f"{len(lines)} lines for {len(self.unchecked)} acks"
            for sender in self.senders.values():
                stored = [(line["id"], _facts(line)) for line in lines if line["by"] == sender.member]
                sent = [(action, line) for member, action, line in self.unchecked if member == sender.member]
                assert stored == sent, f"the {log} log has {stored} for {sent}"
            self.checked[log] += lines
        self.unchecked = []

    async def check_whole_logs(self):
        """Each is as it was read, but for the oldest lines of a full one. Returns how many those are."""
        trimmed = 0
        for log, seat in self.readers.items():
            lines, checked = await _lines_after(seat, None), self.checked[log]
            assert lines == checked[-len(lines) :], f"the {log} log has changed since it was read"
            if len(lines) < len(checked):
                size = len(json.dumps(lines, separators=(",", ":")))
                assert size >= room_budget(ROOM_MIB)[log] * LEAST_FULL_WHEN_TRIMMED, (
                    "trimmed before it was full"
                )
            trimmed += len(checked) - len(lines)
        return trimmed


def _shown_on(screen):
    return {
        "live": screen.live,
        "hp": {id: creature["hp"] for id, creature in screen.view["creatures"].items()},
        "prompts": sorted((each["group"], each["creature"]) for each in screen.view["prompts"].values()),
    }


def _facts(line):
    match line["kind"]:
        case "batch":
            return {"kind": "batch", "parts": list(map(_facts, line["parts"]))}
        case "undo":
            return {"kind": "undo", "undoes": line["undoes"]}
    return {fact: line.get(fact) for fact in ("kind", "targets", "amount")}


async def _lines_after(seat, last):
    """Those of the seat's log, oldest first. With no `last`, all of them."""
    lines = []
    while last not in lines and (page := await _page_before(seat, lines[0] if lines else None)):
        lines = page + lines
    assert last is None or last in lines, f"the log has lost {last}"
    return lines[lines.index(last) + 1 :] if last else lines


async def _page_before(seat, line):
    async def answer():
        status, body = await seat.call("GET", f"/log?before={line['id']}" if line else "/log")
        assert status in (200, 503), body  # after a fault, the server may yet have to reconnect
        return body if status == 200 else None

    return (await until(answer))["log"]
