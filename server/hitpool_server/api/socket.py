"""One client's WebSocket: a hello, then commands, each answered before the next is read."""

import asyncio

from aiohttp import WSCloseCode, WSMsgType, web

from hitpool_rules.errors import Refusal
from hitpool_server import metrics
from hitpool_server.api.connection import Connection
from hitpool_server.api.context import HOST
from hitpool_server.api.routes import ROOM
from hitpool_server.chance import digest
from hitpool_server.host import Host, receipt_key
from hitpool_server.protocol import decode, wire
from hitpool_server.protocol.frames import FRAME_BYTES, Error, Hello, Ping, Pong
from hitpool_server.rooms.audience import STOP, TRY_AGAIN
from hitpool_server.rooms.live import LiveRoom, NoSuchRoom
from hitpool_server.stores import Unavailable

routes = web.RouteTableDef()

CONNECTIONS = web.AppKey("connections", set[Connection])
STRANGERS = web.AppKey("strangers", dict[Connection, None])
"""Connections that have yet to say hello, oldest first."""

HELLO_SECONDS = 10
MOST_STRANGERS = 10_000  # after a restart, everybody is one for a moment
HEARTBEAT_SECONDS = 6  # aiohttp then waits half as long for the pong, so a silent drop shows within 10
_PONG = wire.pack(Pong())


@routes.get(ROOM + "/ws")
async def converse(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, max_msg_size=FRAME_BYTES + 1, compress=False)
    await socket.prepare(request)
    if request.transport is None:
        return socket
    host, connection = request.app[HOST], Connection(socket, request.transport)
    request.app[CONNECTIONS].add(connection)
    room = None
    try:
        if hello := await _hello(socket, connection, request.app[STRANGERS]):
            room = await _admit(host, request.match_info["room"], hello, connection)
            await _serve(host, room, socket, connection)
    except Unavailable:
        connection.close(TRY_AGAIN)  # never an `error` frame: that would say that nothing changed
    except Refusal as refusal:
        if refusal.code in ("unauthorized", "not_found"):
            connection.close(STOP)
        else:
            connection.send(wire.pack(Error(refusal.code, refusal.message)))
            connection.close(TRY_AGAIN)
    finally:
        if room:
            room.audience.leave(connection)
        request.app[CONNECTIONS].discard(connection)
        await connection.closed()
    return socket


async def _hello(
    socket: web.WebSocketResponse, connection: Connection, strangers: dict[Connection, None]
) -> Hello | None:
    strangers[connection] = None
    if len(strangers) > MOST_STRANGERS:  # the oldest goes, or silent sockets could keep everybody else out
        del strangers[oldest := next(iter(strangers))]
        oldest.close(TRY_AGAIN)
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            message = await socket.receive()
    except TimeoutError:
        connection.close(WSCloseCode.POLICY_VIOLATION)  # not STOP: a slow network deserves another try
        return None
    finally:
        strangers.pop(connection, None)
    try:
        if message.type is WSMsgType.TEXT and isinstance(hello := decode.frame(message.data), Hello):
            return hello
    except Refusal:
        pass
    if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
        connection.close(STOP)
    return None


async def _admit(host: Host, room_id: str, hello: Hello, connection: Connection) -> LiveRoom:
    room, actor = await host.enter(room_id, hello.token)
    applied: list[str] | None = None if hello.pending is None else []
    if hello.pending:
        receipts = await room.refresh([receipt_key(actor.id, id) for id in hello.pending])
        applied = [id for id in hello.pending if receipt_key(actor.id, id) in receipts]
    lost = actor.role == "gm" and hello.last is not None and not await host.has_action(room, hello.last)
    if not room.head:
        raise Unavailable("The room is being loaded again")
    connection.key, connection.tab = digest(hello.token), hello.tab
    connection.actor = room.door.admit(connection.key)
    room.audience.enter(connection, room.views, applied, lost)
    return room


async def _serve(host: Host, room: LiveRoom, socket: web.WebSocketResponse, connection: Connection) -> None:
    async for message in socket:
        if message.type is WSMsgType.ERROR or not connection.open:
            return
        try:
            if message.type is not WSMsgType.TEXT:
                raise Refusal("invalid", "Send text frames, each with one JSON object.")
            frame = decode.frame(message.data)
            if isinstance(frame, Ping):
                connection.send(_PONG)
            elif isinstance(frame, Hello):
                raise Refusal(
                    "invalid", "This connection has said hello already. Open another for a new token."
                )
            else:
                connection.working = True
                connection.answer(
                    wire.pack(await host.command(room, connection.key, connection.actor, frame))
                )
        except Refusal as refusal:
            if isinstance(refusal, NoSuchRoom) or refusal.code == "unauthorized":
                raise
            metrics.REFUSALS.labels(refusal.code).inc()
            connection.answer(wire.pack(Error(refusal.code, refusal.message, decode.id_of(message.data))))
