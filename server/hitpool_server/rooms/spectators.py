"""A room's spectators.

A socket write costs about the same however little it holds. So when there are many spectators, their frames
are held for a moment and sent together.
"""

import asyncio
from collections.abc import Iterator
from typing import Generic, Protocol, TypeVar

MOST_WITHOUT_BATCHING = 20
BATCH_SECONDS = 0.09


class Receiver(Protocol):
    def send(self, frames: bytes) -> None: ...


R = TypeVar("R", bound=Receiver)


class Spectators(Generic[R]):
    def __init__(self) -> None:
        self._spectators: set[R] = set()
        self._held: list[bytes] = []

    def __iter__(self) -> Iterator[R]:
        return iter(self._spectators)

    def __len__(self) -> int:
        return len(self._spectators)

    def add(self, spectator: R) -> None:
        self.flush()  # the newcomer must not get the held updates, which its snapshot already includes
        self._spectators.add(spectator)

    def discard(self, spectator: R) -> None:
        self._spectators.discard(spectator)

    def send(self, frames: bytes) -> None:
        if not self._spectators:
            return
        self._held.append(frames)
        if len(self._spectators) <= MOST_WITHOUT_BATCHING:
            self.flush()
        elif len(self._held) == 1:
            asyncio.get_running_loop().call_later(BATCH_SECONDS, self.flush)

    def flush(self) -> None:
        if frames := b"".join(self._held):
            self._held.clear()
            for spectator in self._spectators:
                spectator.send(frames)
