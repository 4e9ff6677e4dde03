"""Sends every room's requests to the store together.

One batch is out at a time, and all that arrives meanwhile goes in the next. A quiet server waits for
nothing, and a busy one pays for one round trip and one disk sync for many rooms.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from hitpool_server import metrics

Q = TypeVar("Q")
A = TypeVar("A")

_MOST_AT_ONCE = 250  # keeps a batch well within the store's time limit


class Funnel(Generic[Q, A]):
    def __init__(self, send: Callable[[Sequence[Q]], Awaitable[Sequence[A | Exception]]]) -> None:
        self._send = send
        self._loop = asyncio.get_running_loop()
        self._waiting: list[tuple[Q, asyncio.Future[A]]] = []
        self._task: asyncio.Task[None] | None = None

    def ask(self, request: Q) -> asyncio.Future[A]:
        answer: asyncio.Future[A] = self._loop.create_future()
        self._waiting.append((request, answer))
        if self._task is None:
            self._task = self._loop.create_task(self._run())
        return answer

    async def _run(self) -> None:
        try:
            while batch := self._waiting[:_MOST_AT_ONCE]:
                del self._waiting[:_MOST_AT_ONCE]
                started = self._loop.time()
                try:
                    outcomes = await self._send([request for request, _ in batch])
                except Exception as error:
                    # Those behind would each wait for the same silent store.
                    batch, self._waiting = batch + self._waiting, []
                    outcomes = [error] * len(batch)
                metrics.STORE_SECONDS.observe(self._loop.time() - started)
                for (_, answer), outcome in zip(batch, outcomes, strict=True):
                    if answer.done():  # its room has been cancelled
                        continue
                    if isinstance(outcome, Exception):
                        answer.set_exception(outcome)
                    else:
                        answer.set_result(outcome)
        finally:
            self._task = None
