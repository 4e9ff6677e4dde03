"""Sends every room's requests to the store together.

One batch is in flight at a time, and all that arrives meanwhile goes in the next. So a quiet server sends
each request at once, and on a busy one many rooms share one round trip and one disk sync.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from hitpool_server import metrics

Request = TypeVar("Request")
Answer = TypeVar("Answer")

_MOST_AT_ONCE = 250  # keeps a batch well within the store's time limit


class Batcher(Generic[Request, Answer]):
    def __init__(self, send: Callable[[Sequence[Request]], Awaitable[Sequence[Answer | Exception]]]) -> None:
        self._send = send
        self._loop = asyncio.get_running_loop()
        self._waiting: list[tuple[Request, asyncio.Future[Answer]]] = []
        self._task: asyncio.Task[None] | None = None

    def submit(self, request: Request) -> asyncio.Future[Answer]:
        answer: asyncio.Future[Answer] = self._loop.create_future()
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
                    # Fail the waiting requests too. Otherwise each later batch would sit through a
                    # timeout of its own, against a store that is not answering.
                    batch, self._waiting = batch + self._waiting, []
                    outcomes = [error] * len(batch)
                metrics.STORE_SECONDS.observe(self._loop.time() - started)
                for (_, answer), outcome in zip(batch, outcomes, strict=True):
                    if answer.done():  # the task that was waiting for it has been cancelled
                        continue
                    if isinstance(outcome, Exception):
                        answer.set_exception(outcome)
                    else:
                        answer.set_result(outcome)
        finally:
            self._task = None
