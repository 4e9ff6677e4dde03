"""A ready room to try: a party, a running Obscured fight, and a prepared Collective HP one."""

from typing import Any

import msgspec

from hitpool_rules.commands import AnyCommand, Result
from hitpool_server.chance import digest
from hitpool_server.host import Host, NewRoom


async def build(host: Host) -> NewRoom:
    made = await host.create_room("The Drowned Chapel (demo)")
    room, gm = await host.authenticate(made.id, made.gm.token)

    async def send(type: str, **fields: Any) -> Result:
        command = msgspec.convert({"type": type, "id": host.chance.new_id(), **fields}, AnyCommand)
        return (await host.command(room, digest(made.gm.token), gm, command, throttled=False)).result

    await send("add_hunter", name="Mara Voss", level=3, durability=1, pace_bonus=3)
    await send("add_hunter", name="Brother Ansel", level=3, durability=2, rolls=[6, 5, 7, 2])
    await send("add_hunter", name="Wren", level=3, pace_bonus=5)

    nave = (await send("create_encounter", name="The flooded nave")).encounter
    await send(
        "add_horrors", encounter=nave, name="Bell Wraith", level=3, role="elite", notes="Flees from fire."
    )
    await send("add_horrors", encounter=nave, name="Ghoul", count=3, level=1, role="group")
    await send("add_horrors", encounter=nave, name="Thing in the font", max_hp=14, hidden=True)
    await send("roll_budget", encounter=nave, rolls=[2, 4])
    await send("allocate", encounter=nave)

    pool = {"hp": 10, "boss": 8, "spell": 3}
    keep = (await send("create_encounter", name="Goblin keep", mode="collective", pool=pool)).encounter
    await send("add_monsters", encounter=keep, name="Minion", count=4, worth=1, card="Move 6, defence 1")
    await send("add_monsters", encounter=keep, name="Knight", count=2, worth=3, card="Move 4, defence 3")
    await send("add_monsters", encounter=keep, name="Warlord", worth=6, boss=True, card="Move 5, defence 4")

    await send("start_encounter", encounter=nave)
    return made
