"""Writes to a group of sockets, without holding up the event loop however many there are."""

import asyncio
import time
from collections import deque
from typing import Protocol

SECONDS_AT_A_TIME = 0.002


class Buffered(Protocol):
    def flush(self) -> None: ...


class Outgoing:
    """The connections that have frames to send. They are flushed from the next turn of the event loop on."""

    __slots__ = ("_loop", "_waiting")

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: deque[Buffered] = deque()

    def add(self, connection: Buffered) -> None:
        if not self._waiting:
            self._loop.call_soon(self._flush_some)
        self._waiting.append(connection)

    def _flush_some(self) -> None:
        waiting, deadline = self._waiting, time.monotonic() + SECONDS_AT_A_TIME
        try:
            while waiting:
                waiting.popleft().flush()
                if time.monotonic() >= deadline:
                    break
        finally:
            if waiting:
                self._loop.call_soon(self._flush_some)
