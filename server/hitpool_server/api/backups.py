"""The routes that export a room as a backup file, and restore one."""

from aiohttp import web

from hitpool_server.api import transfers
from hitpool_server.api.context import HOST, as_gm, as_host
from hitpool_server.api.queues import Queue
from hitpool_server.api.routes import ROOM, ROOMS, room_made
from hitpool_server.backup import file, reading, restoring, writing
from hitpool_server.long_work import off_loop

routes = web.RouteTableDef()

EXPORTS = Queue("backups", at_once=8, per_role=8)
RESTORES = Queue("restores", at_once=1, per_role=8)


@routes.get(ROOM + "/export")
async def export(request: web.Request) -> web.StreamResponse:
    room, gm = await as_gm(request)
    name = f"{room.views.state.room.name}.hitpool.json"
    async with EXPORTS.place(room.id, gm.role):
        pieces = writing.write(room, request.app[HOST].store)
        return await transfers.send(request, pieces, "application/json", name)


@routes.post(ROOMS + "/restore")
async def restore(request: web.Request) -> web.Response:
    host = as_host(request)
    async with RESTORES.place("", "host"):
        pieces = await transfers.receive(request, file.most_bytes(), "No Hitpool backup is that large.")
        backup = await off_loop(reading.read, pieces)
        return room_made(request, await restoring.restore(host, backup))
