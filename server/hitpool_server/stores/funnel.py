"""Sends every room's commits to the store together.

One batch is out at a time, and all that arrives meanwhile goes in the next. A quiet server waits for
nothing, and a busy one pays for one round trip and one disk sync for many rooms.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from hitpool_server import metrics
from hitpool_server.stores import Commit, Setback

Batch = Sequence[tuple[str, Commit]]
Outcomes = Sequence[Setback | Exception | None]


class Funnel:
    def __init__(self, store: Callable[[Batch], Awaitable[Outcomes]]) -> None:
        self._store = store
        self._loop = asyncio.get_running_loop()
        self._commits: list[tuple[str, Commit]] = []
        self._answers: list[asyncio.Future[Setback | None]] = []
        self._task: asyncio.Task[None] | None = None

    def commit(self, room: str, commit: Commit) -> asyncio.Future[Setback | None]:
        self._commits.append((room, commit))
        self._answers.append(answer := self._loop.create_future())
        if self._task is None:
            self._task = self._loop.create_task(self._run())
        return answer

    async def _run(self) -> None:
        try:
            while self._commits:
                commits, answers, self._commits, self._answers = self._commits, self._answers, [], []
                outcomes = await self._send(commits)
                for answer, outcome in zip(answers, outcomes, strict=True):
                    if answer.done():  # its room has been cancelled
                        continue
                    if isinstance(outcome, Exception):
                        answer.set_exception(outcome)
                    else:
                        answer.set_result(outcome)
        finally:
            self._task = None

    async def _send(self, batch: Batch) -> Outcomes:
        started = time.monotonic()
        try:
            outcomes = await self._store(batch)
        except Exception as error:
            return [error] * len(batch)
        metrics.COMMIT_SECONDS.observe(time.monotonic() - started)
        metrics.ACTIONS.inc(
            sum(len(c.entries) for (_, c), setback in zip(batch, outcomes, strict=True) if not setback)
        )
        return outcomes
