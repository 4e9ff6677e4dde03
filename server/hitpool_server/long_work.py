"""Work that is too long for the event loop, which every room shares.

It runs on a thread. Python makes a thread give way every so often (see `cli/process.py`), but not during one
call into a C library, so give such a call no more than a few megabytes.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

# A room has one thread at a time for its play, and the queues of costly requests hold eight between them.
_THREADS = 16

_threads = ThreadPoolExecutor(_THREADS, "long work")


async def off_loop(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_threads, work, *arguments)
