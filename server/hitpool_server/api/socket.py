"""One client's WebSocket: a hello, then commands, each answered before the next is read."""

import asyncio
import time

from aiohttp import WSCloseCode, WSMsgType, web

from hitpool_rules.errors import Refusal
from hitpool_rules.permissions import require_seat
from hitpool_rules.state import SPECTATOR
from hitpool_server import metrics
from hitpool_server.api.connection import Connection
from hitpool_server.api.context import HOST, device_kind
from hitpool_server.api.routes import ROOM
from hitpool_server.chance import digest
from hitpool_server.host import Host
from hitpool_server.protocol import decode, wire
from hitpool_server.protocol.frames import FRAME_BYTES, Error, Hello, Ping, Pong
from hitpool_server.rooms.codec import receipt_key
from hitpool_server.rooms.connections import STOP, TRY_AGAIN
from hitpool_server.rooms.live import LiveRoom, NoSuchRoom
from hitpool_server.stores import Unavailable

routes = web.RouteTableDef()

CONNECTIONS = web.AppKey("connections", set[Connection])
AWAITING_HELLO = web.AppKey("awaiting_hello", dict[Connection, None])
"""Connections that have yet to say hello, oldest first."""

HELLO_SECONDS = 10
MOST_AWAITING_HELLO = 10_000  # high, because after a restart every client reconnects at once
HEARTBEAT_SECONDS = 6  # aiohttp waits half as long again for the pong, so a silent drop shows within 10 s
_SECONDS_BETWEEN_PINGS = 1
_PONG = wire.pack(Pong())


@routes.get(ROOM + "/ws")
async def websocket(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, max_msg_size=FRAME_BYTES + 1, compress=False)
    await socket.prepare(request)
    if request.transport is None:
        return socket
    host, connection = request.app[HOST], Connection(socket, request.transport)
    connection.device_kind = device_kind(request)
    request.app[CONNECTIONS].add(connection)
    room = None
    try:
        if hello := await _hello(socket, connection, request.app[AWAITING_HELLO]):
            room = await _join_room(host, request.match_info["room"], hello, connection)
            await _serve(host, room, socket, connection)
    except Unavailable:
        # The command may have been stored. An `error` frame would tell the client that it was not, so
        # close instead. The client resends it, and its receipt keeps it from counting twice.
        connection.close(TRY_AGAIN)
    except Refusal as refusal:
        if refusal.code in ("unauthorized", "not_found"):
            connection.close(STOP)
        else:
            connection.send(wire.pack(Error(refusal.code, refusal.message)))
            connection.close(TRY_AGAIN)
    finally:
        if room:
            room.connections.remove(connection)
        request.app[CONNECTIONS].discard(connection)
        await connection.closed()
    return socket


async def _hello(
    socket: web.WebSocketResponse, connection: Connection, awaiting_hello: dict[Connection, None]
) -> Hello | None:
    awaiting_hello[connection] = None
    if len(awaiting_hello) > MOST_AWAITING_HELLO:
        # Close the oldest, not the newest. Otherwise sockets that stay silent could keep everybody else out.
        del awaiting_hello[oldest := next(iter(awaiting_hello))]
        oldest.close(TRY_AGAIN)
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            message = await socket.receive()
    except TimeoutError:
        connection.close(WSCloseCode.POLICY_VIOLATION)  # not STOP, so a client on a slow network retries
        return None
    finally:
        awaiting_hello.pop(connection, None)
    try:
        if message.type is WSMsgType.TEXT and isinstance(hello := decode.frame(message.data), Hello):
            return hello
    except Refusal:
        pass
    if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
        connection.close(STOP)
    return None


async def _join_room(host: Host, room_id: str, hello: Hello, connection: Connection) -> LiveRoom:
    room, actor = await host.authenticate(room_id, hello.token)
    applied: list[str] | None = None if hello.pending is None else []
    if hello.pending:
        receipts = await room.refresh([receipt_key(actor.id, id) for id in hello.pending])
        applied = [id for id in hello.pending if receipt_key(actor.id, id) in receipts]
    lost = (
        actor.role == "gm" and hello.last is not None and await host.has_lost(room, hello.last, hello.last_at)
    )
    snapshots = await room.snapshots(for_gm=actor.role == "gm" and not hello.watch)
    if not room.head:
        raise Unavailable("The room is being loaded again")
    connection.key, connection.tab = digest(hello.token), hello.tab
    connection.watching = hello.watch
    connection.actor = room.tokens.authenticate(connection.key)
    if hello.watch:
        connection.actor, connection.tab, lost = SPECTATOR, None, False
    connection.token_id = room.tokens.ids.get(connection.key)
    room.connections.add(connection, snapshots, applied, lost)
    return room


async def _serve(host: Host, room: LiveRoom, socket: web.WebSocketResponse, connection: Connection) -> None:
    last_ping = 0.0
    async for message in socket:
        if message.type is WSMsgType.ERROR or not connection.open:
            return
        try:
            if message.type is not WSMsgType.TEXT:
                raise Refusal("invalid", "Send text frames, each with one JSON object.")
            frame = decode.frame(message.data, room.views.state.game.words)
            if isinstance(frame, Ping):
                connection.send(_PONG)
                if time.monotonic() - last_ping < _SECONDS_BETWEEN_PINGS:
                    await room.give_way()
                last_ping = time.monotonic()
            elif isinstance(frame, Hello):
                raise Refusal(
                    "invalid", "This connection has said hello already. Open another for a new token."
                )
            else:
                if connection.watching:
                    require_seat(connection.actor)
                connection.working = True
                connection.answer(
                    wire.pack(await host.command(room, connection.key, connection.actor, frame))
                )
        except Refusal as refusal:
            if isinstance(refusal, NoSuchRoom) or refusal.code == "unauthorized":
                raise
            metrics.REFUSALS.labels(refusal.code).inc()
            was_queued = connection.working
            error = Error(refusal.code, refusal.message, decode.id_of(message.data), refusal.field)
            connection.answer(wire.pack(error))
            if not was_queued:
                await room.give_way()
