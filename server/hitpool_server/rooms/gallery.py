"""A room's spectators. A write costs far more than its bytes, so a crowd gets fewer, fuller ones."""

import asyncio
from collections.abc import Iterator
from typing import Generic, Protocol, TypeVar

CROWD = 20
BATCH_SECONDS = 0.09


class Listener(Protocol):
    def send(self, frames: bytes) -> None: ...


L = TypeVar("L", bound=Listener)


class Gallery(Generic[L]):
    def __init__(self) -> None:
        self._spectators: set[L] = set()
        self._held: list[bytes] = []

    def __iter__(self) -> Iterator[L]:
        return iter(self._spectators)

    def __len__(self) -> int:
        return len(self._spectators)

    def add(self, spectator: L) -> None:
        self.flush()  # its snapshot already shows what is being held
        self._spectators.add(spectator)

    def discard(self, spectator: L) -> None:
        self._spectators.discard(spectator)

    def send(self, frames: bytes) -> None:
        self._held.append(frames)
        if len(self._spectators) <= CROWD:
            self.flush()
        elif len(self._held) == 1:
            asyncio.get_running_loop().call_later(BATCH_SECONDS, self.flush)

    def flush(self) -> None:
        if frames := b"".join(self._held):
            self._held.clear()
            for spectator in self._spectators:
                spectator.send(frames)
