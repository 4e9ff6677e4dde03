"""Keeps a room's history within its budget. The oldest goes first.

A commit only appends. Every so often the room asks the store what it holds, and deletes in one go.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress

from hitpool_server import stores
from hitpool_server.long_work import off_loop
from hitpool_server.rooms.budget import RoomBudget
from hitpool_server.rooms.codec import sender_of
from hitpool_server.stores import Entry, Full, Part, Store, Unavailable, Usage

_SLACK = 0.04  # how far past its limit a part may get before it is trimmed
_CHECK_AFTER = 0.01  # of any limit
_KEYS_AT_ONCE = 250


class Trimmer:
    def __init__(self, room: str, store: Store, budget: RoomBudget) -> None:
        self._room = room
        self._store = store
        self._budget = budget
        self._task: asyncio.Task[None] | None = None
        # What earlier processes wrote is not known, so the first action brings a check.
        self._actions_until_check = self._characters_until_check = 0.0

    def count(self, entry: Entry) -> None:
        self._actions_until_check -= 1
        written = len(entry.gm_line) + len(entry.table_line) + len(entry.reversal) + len(entry.receipt)
        self._characters_until_check -= written
        if self._task is None and self._is_due():
            self._start_counting_again()
            self._task = asyncio.create_task(self._trim_until_done())

    @property
    def is_behind(self) -> bool:
        """Play goes on beside trimming, unless it writes faster than this can delete."""
        return self._task is not None and self._is_due()

    async def catch_up(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _is_due(self) -> bool:
        return self._actions_until_check < 0 or self._characters_until_check < 0

    def _start_counting_again(self) -> None:
        self._actions_until_check = stores.LOG_LINES * _CHECK_AFTER
        self._characters_until_check = self._budget["gm"] * _CHECK_AFTER

    async def _trim_until_done(self) -> None:
        try:
            with suppress(Unavailable, Full):  # the next check will try again
                await self._trim_all()
                while self._is_due():
                    self._start_counting_again()
                    await self._trim_all()
        finally:
            self._task = None

    async def _trim_all(self) -> None:
        for part, usage in (await self._store.usage(self._room)).items():
            limit = Usage(stores.LOG_LINES, self._budget[part])
            if usage.records > limit.records * (1 + _SLACK) or usage.bytes > limit.bytes * (1 + _SLACK):
                await self._trim(part, usage, limit)

    async def _trim(self, part: Part, usage: Usage, limit: Usage) -> None:
        sizes: dict[str, int] = {}
        async for page in self._pages(part):
            sizes |= page
            has_enough = _fits(usage.records - len(sizes), usage.bytes - sum(sizes.values()), limit)
            if has_enough and part != "receipts":
                break
        if part == "receipts" and sizes:
            sizes = await off_loop(_receipts_that_may_go, sizes, limit)
        keys = _oldest_to_drop(sizes, usage, limit)
        for start in range(0, len(keys), _KEYS_AT_ONCE):
            await self._store.forget(self._room, part, keys[start : start + _KEYS_AT_ONCE])

    async def _pages(self, part: Part) -> AsyncIterator[dict[str, int]]:
        cursor = 0
        while True:
            page, cursor = await self._store.sizes(self._room, part, cursor)
            yield page
            if not cursor:
                return


def _fits(records: int, bytes: int, limit: Usage) -> bool:
    return records <= limit.records and bytes <= limit.bytes


def _oldest_to_drop(sizes: dict[str, int], usage: Usage, limit: Usage) -> Sequence[str]:
    """The newest record stays whatever its size, since a room needs a line and its last action an undo."""
    keys: list[str] = []
    bytes_left = usage.bytes
    for key, size in sizes.items():
        records_left = usage.records - len(keys)
        if records_left <= 1 or _fits(records_left, bytes_left, limit):
            break
        keys.append(key)
        bytes_left -= size
    return keys


def _receipts_that_may_go(sizes: dict[str, int], limit: Usage) -> dict[str, int]:
    """Half of the limit is shared equally among the senders, for their newest receipts, which are left out.

    So however much others send, a member who was cut off can still resend without a command counting twice.
    """
    by_sender = defaultdict[str, list[str]](list)
    for key in sizes:
        by_sender[sender_of(key)].append(key)
    share = Usage(limit.records // (2 * len(by_sender)), limit.bytes // (2 * len(by_sender)))
    may_go = dict(sizes)
    for keys in by_sender.values():
        kept_bytes = 0
        for kept, key in enumerate(reversed(keys), 1):
            kept_bytes += sizes[key]
            if not _fits(kept, kept_bytes, share):
                break
            del may_go[key]
    return may_go
