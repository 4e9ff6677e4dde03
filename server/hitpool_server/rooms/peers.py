"""The commits that other processes have stored for a room, until they are applied here."""

import asyncio
from collections import deque
from contextlib import suppress

from hitpool_server.stores import Commit

_MOST_WAITING = 256  # when more than this wait to be applied, loading the room again is cheaper


class PeerCommits:
    def __init__(self) -> None:
        self.waiting: deque[Commit] = deque(maxlen=_MOST_WAITING)
        self._arrived = asyncio.Event()

    def add(self, commit: Commit) -> None:
        self.waiting.append(commit)
        self._arrived.set()

    async def wait_for_one(self, seconds: float) -> bool:
        """Returns whether one is waiting."""
        self._arrived.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._arrived.wait(), 0 if self.waiting else seconds)
        return bool(self.waiting)
