"""Long records are read, made and stored a piece at a time, so that a longer one takes no more memory."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

PIECE_BYTES = 256 << 10

# Python runs one thread at a time, so more would finish no sooner, and the event loop would wait for each.
_thread = ThreadPoolExecutor(1, "pieces")


async def work_on_piece(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Off the event loop, in turn with the pieces of all other records. So it must take only milliseconds."""
    return await asyncio.get_running_loop().run_in_executor(_thread, work, *arguments)


def grouped(items: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    """Each group is at most a piece, unless it is a single item."""
    group: list[T] = []
    total = 0
    for item in items:
        size = size_of(item)
        if group and total + size > PIECE_BYTES:
            yield group
            group, total = [], 0
        group.append(item)
        total += size
    if group:
        yield group


async def made_off_loop(pieces: Iterator[T]) -> AsyncIterator[T]:
    """Runs a generator of pieces, making each only when it is asked for."""
    while (piece := await work_on_piece(lambda: next(pieces, None))) is not None:
        yield piece
