"""An asyncio client for Hitpool, whose commands count once however often the connection drops.

async with connect(link) as room:
    await room.send("damage", targets=[ghoul], amount="2d6+3")
    await room.wait_for(lambda view: view["creatures"][ghoul]["band"] == "down")
"""

from hitpool_client._connection import Connection, connect
from hitpool_client._errors import HitpoolError
from hitpool_client._http import create_room, join, restore_room

__all__ = ["Connection", "HitpoolError", "connect", "create_room", "join", "restore_room"]
