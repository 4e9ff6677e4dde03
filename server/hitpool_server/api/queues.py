"""Queues for requests that cost a lot, so that few run at once and nobody can crowd out anybody else.

A request waits first behind those of the same role in its room, then for a place in its room, and then for
one on the server. So a burst has only its first request in the two outer lines, and delays others by one.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from msgspec import Struct

from hitpool_rules.errors import Refusal

WAIT_SECONDS = 15  # the clients give up after 20, and a refusal tells people more than silence

_Key = tuple[str, ...]
"""Empty for the whole server. Or a room, or a room and a role."""


class _Request(Struct, eq=False):
    question: str | None
    deadline: float
    answer: bytes | None = None


class _Line(Struct):
    places: asyncio.Semaphore
    requests: list[_Request] = []
    """Those that have a place, and those that wait for one."""


class Queue:
    def __init__(self, things: str, *, at_once: int, per_room: int = 1, per_role: int = 50) -> None:
        """`at_once` and `per_room` count those that run. `per_role` counts those that wait too."""
        self.at_once = at_once
        self.per_room = per_room
        self.per_role = per_role
        self._things = things
        self._lines: dict[_Key, _Line] = {}

    @asynccontextmanager
    async def place(self, room: str, role: str) -> AsyncIterator[None]:
        """Waits for the request's turn, or raises `rate_limited`."""
        request = self._admit(room, role, None)
        async with self._in_line((room, role), 1, request), self._on_server(room, request):
            yield

    async def shared(
        self, room: str, role: str, question: str, work: Callable[[], Awaitable[bytes]]
    ) -> bytes:
        """The answer of `work`, which also goes to all of that role who were waiting to ask the same.

        Whoever asks once the work has begun gets a new answer, as the room may have changed since.
        """
        request = self._admit(room, role, question)
        async with self._in_line((room, role), 1, request):
            if request.answer is not None:
                return request.answer
            async with self._on_server(room, request):
                alike = [each for each in self._lines[room, role].requests if each.question == question]
                answer = await work()
            for each in alike:
                each.answer = answer
            return answer

    def _admit(self, room: str, role: str, question: str | None) -> _Request:
        line = self._lines.get((room, role))
        if line and len(line.requests) >= self.per_role:
            raise Refusal(
                "rate_limited",
                f"The limit is {self.per_role} {self._things} at once. Let them finish, then try again.",
            )
        return _Request(question, asyncio.get_running_loop().time() + WAIT_SECONDS)

    @asynccontextmanager
    async def _on_server(self, room: str, request: _Request) -> AsyncIterator[None]:
        async with self._in_line((room,), self.per_room, request), self._in_line((), self.at_once, request):
            yield

    @asynccontextmanager
    async def _in_line(self, key: _Key, places: int, request: _Request) -> AsyncIterator[None]:
        line = self._lines.setdefault(key, _Line(asyncio.Semaphore(places)))
        line.requests.append(request)
        async with AsyncExitStack() as stack:
            stack.callback(self._leave, key, request)
            try:
                async with asyncio.timeout_at(request.deadline):
                    await stack.enter_async_context(line.places)
            except TimeoutError:
                raise Refusal(
                    "rate_limited", f"The server is busy with other {self._things}. Try again in a minute."
                ) from None
            yield

    def _leave(self, key: _Key, request: _Request) -> None:
        self._lines[key].requests.remove(request)
        if not self._lines[key].requests:
            del self._lines[key]
