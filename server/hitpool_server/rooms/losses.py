"""Telling an action that the store has lost, as after Redis went back to older data, from a trimmed one."""

from hitpool_server.rooms import codec
from hitpool_server.stores import Store


async def is_lost(store: Store, room: str, action: str, at: int | None) -> bool:
    """`at` is when it happened. Without that, only a log that has never been trimmed can tell."""
    if await store.entries(room, [action]):
        return False
    text = await store.oldest_line(room)
    if text is None:
        return True
    oldest = codec.line(text)
    return oldest.kind == "create_room" or (at is not None and at > oldest.at)
