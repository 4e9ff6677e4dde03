"""Upgrading a room where it is stored."""

import asyncio
import logging

from hitpool_rules.errors import Refusal
from hitpool_server import stores
from hitpool_server.chance import RealChance
from hitpool_server.rooms import codec, history
from hitpool_server.stores import Full, LogName, Rewrite, Saved, Store
from hitpool_server.upgrades import upgrade
from hitpool_server.upgrades.archive import OldRoom

_log = logging.getLogger("hitpool.rooms")

_PAGE_LINES = 500


async def upgrade_stored(store: Store, room: str, saved: Saved) -> None:
    """Does nothing if the room has changed since it was loaded. Either way, load it again afterwards."""
    gm_log = await _whole_log(store, room, "gm")
    table_log = await _whole_log(store, room, "table")
    reversals: dict[str, str] = {}
    async for actions in history.in_batches(store, room, list(map(codec.id_of, gm_log))):
        entries = await store.entries(room, actions)
        reversals |= {entry.action: entry.reversal for entry in entries if entry.reversal}
    if await store.heads([room]) != [saved.head]:
        return  # what was read may be of two formats, if another process has upgraded it meanwhile
    rewrite = await asyncio.to_thread(_rewrite, saved, OldRoom(saved.entities, gm_log, table_log, reversals))
    try:
        if await store.rewrite(room, rewrite):
            _log.info("Room %s was upgraded from format %d to %d", room, saved.format, stores.FORMAT)
    except Full as full:
        advice = "Ask the host to make space, then try again."
        raise Refusal("limit", f"{full}, so this room can't be upgraded to open it. {advice}") from None


async def _whole_log(store: Store, room: str, log: LogName) -> list[str]:
    lines: list[str] = []
    while page := await store.page(room, log, codec.id_of(lines[0]) if lines else None, _PAGE_LINES):
        lines[:0] = page
    return lines


def _rewrite(saved: Saved, old: OldRoom) -> Rewrite:
    new = upgrade(saved.format, old)
    return Rewrite(
        parent=saved.head,
        head=RealChance().new_id(),
        entities={entity.id: codec.text(entity) for entity in new.entities},
        gm_lines={line.id: codec.text(line) for line in new.gm_log},
        table_lines={line.id: codec.text(line) for line in new.table_log},
        reversals={action: codec.text(effects) for action, effects in new.effects.items()},
    )
