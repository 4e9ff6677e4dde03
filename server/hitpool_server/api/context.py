"""What every handler needs: the host, the bearer's secret, a bounded body, and a JSON answer."""

from typing import TypeVar

from aiohttp import web

from hitpool_rules.errors import Refusal
from hitpool_rules.state import Actor
from hitpool_server.host import Host
from hitpool_server.protocol import decode, wire
from hitpool_server.protocol.frames import FRAME_BYTES
from hitpool_server.rooms.live import LiveRoom
from hitpool_server.settings import Settings

T = TypeVar("T")

HOST = web.AppKey("host", Host)
SETTINGS = web.AppKey("settings", Settings)


class TooLarge(Refusal):
    def __init__(self, limit: int) -> None:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        super().__init__("limit", f"That is larger than the limit of {size}. Send less at a time.")


def bearer(request: web.Request) -> str:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        raise Refusal("unauthorized", "Send your token or key in the header `Authorization: Bearer …`.")
    return secret.strip()


def as_host(request: web.Request) -> Host:
    host = request.app[HOST]
    host.require_key(bearer(request))
    return host


async def as_guest(request: web.Request) -> tuple[LiveRoom, Actor]:
    return await request.app[HOST].enter(request.match_info["room"], bearer(request))


async def as_gm(request: web.Request) -> tuple[LiveRoom, Actor]:
    room, actor = await as_guest(request)
    if actor.role != "gm":
        raise Refusal("forbidden", "Only the GM can do that.")
    return room, actor


async def read(request: web.Request, limit: int = FRAME_BYTES) -> bytes:
    if (request.content_length or 0) > limit:
        raise TooLarge(limit)
    data = bytearray()
    async for chunk in request.content.iter_any():
        data += chunk
        if len(data) > limit:
            raise TooLarge(limit)
    return bytes(data)


async def body(request: web.Request, shape: type[T]) -> T:
    return decode.body(await read(request), shape)


def answer(value: object, status: int = 200) -> web.Response:
    return web.Response(body=wire.encode(value), status=status, content_type="application/json")
