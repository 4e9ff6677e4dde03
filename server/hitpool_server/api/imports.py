"""Bringing in a file: a preview of what it holds, then the rows that the GM picked."""

from aiohttp import web

from hitpool_rules.commands import Import
from hitpool_server.api.context import HOST, answer, as_gm, bearer, read
from hitpool_server.api.routes import ROOM
from hitpool_server.chance import digest
from hitpool_server.protocol import decode
from hitpool_server.protocol.frames import UPLOAD_BYTES

routes = web.RouteTableDef()


@routes.post(ROOM + "/import")
async def import_rows(request: web.Request) -> web.Response:
    room, gm = await as_gm(request)
    command = decode.body(await read(request, UPLOAD_BYTES), Import)
    return answer(await request.app[HOST].command(room, digest(bearer(request)), gm, command))
