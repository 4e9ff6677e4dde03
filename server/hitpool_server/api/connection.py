"""The sending half of a WebSocket.

Senders never wait: frames pile up for one turn of the event loop and leave in one write. A client that
falls too far behind is cut off, and gets a snapshot when it comes back.
"""

import asyncio
from collections.abc import Sequence

from aiohttp import WSCloseCode, web

from hitpool_rules.state import SPECTATOR
from hitpool_server import metrics
from hitpool_server.protocol import wire
from hitpool_server.rooms.outgoing import Outgoing

BACKLOG_BYTES = 1024 * 1024
"""How far a client may fall behind. Its last snapshot is allowed on top, as a large room's may be larger."""
_CLOSE_SECONDS = 2


class Connection:
    __slots__ = (
        "_backlog_limit",
        "_closing",
        "_outbox",
        "_server_stopping",
        "_socket",
        "_transport",
        "actor",
        "device_kind",
        "key",
        "outgoing",
        "tab",
        "token_id",
        "watching",
        "working",
    )

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self.key = ""
        self.actor = SPECTATOR
        self.tab: str | None = None
        self.token_id: str | None = None
        self.device_kind = ""
        self.watching = False
        self.outgoing = Outgoing()
        """Its room's, once it has joined one."""
        self.working = False
        """Whether one of this client's commands is being decided or stored."""
        self._server_stopping = False
        self._socket = socket
        self._transport = transport
        self._outbox: list[bytes] = []
        self._backlog_limit = BACKLOG_BYTES
        self._closing: asyncio.Task[None] | None = None

    @property
    def open(self) -> bool:
        return self._closing is None and not self._transport.is_closing()

    def send(self, frames: bytes) -> None:
        if not self._outbox:
            self.outgoing.add(self)
        self._outbox.append(frames)

    def send_snapshot(self, pieces: Sequence[bytes]) -> None:
        size = sum(map(len, pieces))
        self._backlog_limit = BACKLOG_BYTES + size
        self.send(wire.header(size))
        self._outbox += pieces

    def flush(self) -> None:
        pieces, transport = self._outbox, self._transport
        self._outbox = []
        if transport.is_closing() or self._socket.closed:
            return
        if transport.get_write_buffer_size() > self._backlog_limit:
            metrics.SLOW_CLIENTS.inc()
            transport.abort()
        else:
            transport.writelines(pieces)

    def drain(self) -> None:
        """The server is stopping. Close, but first answer any command that is in progress."""
        self._server_stopping = True
        if not self.working:
            self.close(WSCloseCode.SERVICE_RESTART)

    def answer(self, frame: bytes) -> None:
        self.send(frame)
        self.working = False
        if self._server_stopping:
            self.drain()

    def close(self, code: int) -> None:
        """Close once this turn's frames have left, so that revoking one's own token is still acknowledged."""
        if self._closing is None:
            self._closing = asyncio.create_task(self._close(code))

    async def _close(self, code: int) -> None:
        self.flush()
        try:
            await asyncio.wait_for(self._socket.close(code=code), _CLOSE_SECONDS)
        except TimeoutError:
            self._transport.abort()

    async def closed(self) -> None:
        if self._closing:
            await self._closing
        # A normal close waits until all is written, which is never if the client has stopped reading.
        if self._transport.get_write_buffer_size():
            self._transport.abort()
