"""The rooms that this process has in memory. They load on demand, and leave when idle."""

import asyncio
import logging
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from hitpool_server.rooms import codec
from hitpool_server.rooms.budget import RoomBudget
from hitpool_server.rooms.live import LiveRoom, NoSuchRoom
from hitpool_server.rooms.player_shares import PlayerShares
from hitpool_server.stores import Commit, Full, Store, Unavailable

_log = logging.getLogger("hitpool.rooms")

TICK_SECONDS = 3
TICKS_BETWEEN_CHECKS_ALONE = 3
"""A room that no other process has is checked less often, because hosted Redis plans count commands."""
IDLE_SECONDS = 60
_ROOM_ID = re.compile(r"[0-9a-z]{1,64}")


class Registry:
    def __init__(self, store: Store, budget: RoomBudget, shares: PlayerShares | None = None) -> None:
        self._budget = budget
        self._shares = shares
        self._store = store
        self._rooms: dict[str, LiveRoom] = {}

    def __iter__(self) -> Iterator[LiveRoom]:
        return iter(list(self._rooms.values()))

    def __len__(self) -> int:
        return len(self._rooms)

    def get(self, id: str) -> LiveRoom:
        """The room may not be loaded yet, nor exist. Its first request finds out."""
        if (room := self._rooms.get(id)) is None:
            if not _ROOM_ID.fullmatch(id):
                raise NoSuchRoom
            room = self._rooms[id] = LiveRoom(id, self._store, self._budget, self._shares)
            self._store.watch(id)
        return room

    async def maintain(self) -> None:
        """Runs until cancelled: drops idle rooms, repeats presence, and finds commits that pub/sub lost."""
        reachable = True
        for tick in count():
            await asyncio.sleep(TICK_SECONDS)
            await self.save_device_notes()
            self._drop_idle()
            if self._shares:
                self._shares.start_new_hour_if_due()
            check_all = tick % TICKS_BETWEEN_CHECKS_ALONE == 0 or not reachable
            rooms = []
            for room in self:
                if room.connections:
                    alone = self._store.is_alone_in(room.id)
                    room.connections.update_presence(share=not alone)
                    if check_all or not alone:
                        rooms.append(room)
            try:
                heads = await self._store.heads([room.id for room in rooms])
            except Unavailable as error:
                if reachable:
                    _log.error("The store is not answering (%s). Clients wait, and resend.", error)
                reachable = False
                continue
            if rooms and not reachable:
                _log.info("The store is answering again")
                reachable = True
            for room, head in zip(rooms, heads, strict=True):
                if head != room.head:
                    room.check_head_soon()

    async def save_device_notes(self) -> None:
        notes = {}
        for room in self:
            room.connections.note_devices_again()
            devices = room.connections.devices
            if devices.unsaved and room.head:
                notes[room.id] = {id: codec.text(note) for id, note in devices.unsaved.items()}
            devices.unsaved = {}
        if notes:
            with suppress(Unavailable, Full):  # they are only dates, and the next connection notes its own
                await self._store.note_devices(notes)

    def stop(self) -> None:
        for room in self:
            room.trimmer.stop()

    def _drop_idle(self) -> None:
        now = time.monotonic()
        for room in self:
            if not (room.connections or room.busy) and now - room.used > (
                IDLE_SECONDS if room.head else TICK_SECONDS
            ):
                del self._rooms[room.id]
                self._store.unwatch(room.id)

    # The store's `Listener`: news from other processes

    def on_commit(self, room: str, commit: Commit) -> None:
        if live := self._rooms.get(room):
            live.receive_commit(commit)

    def on_presence(self, room: str, process: str, online: list[str]) -> None:
        if live := self._rooms.get(room):
            live.connections.receive_presence(process, online)

    def on_possible_gap(self, room: str) -> None:
        if (live := self._rooms.get(room)) and (live.head or live.busy):
            live.check_head_soon()
            live.connections.update_presence()
