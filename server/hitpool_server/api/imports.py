"""Bringing in a file: a preview of what it holds, then the rows that the GM picked."""

import asyncio
import logging
from collections import deque
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

import msgspec
from aiohttp import web

from hitpool_rules.errors import Refusal
from hitpool_rules.state import State
from hitpool_rules.views.reference import reference
from hitpool_server.api import import_body, transfers
from hitpool_server.api.context import HOST, TooLarge, answer, as_gm, bearer
from hitpool_server.api.queues import Queue
from hitpool_server.api.routes import ROOM
from hitpool_server.chance import digest
from hitpool_server.importers import worker
from hitpool_server.importers.job import Choices, Oversize, Unreadable
from hitpool_server.long_work import off_loop
from hitpool_server.protocol.frames import UPLOAD_BYTES

_log = logging.getLogger("hitpool.import")

routes = web.RouteTableDef()

FILES_AT_ONCE = 2
FILES_PER_ROOM = 3
# An upload is not read until it has a place, so those that wait take no memory.
PREVIEWS = Queue("files to import", at_once=4, per_role=FILES_PER_ROOM)
IMPORTS = Queue("imports", at_once=2, per_role=8)
_ADVICE = "Import a part at a time."

# These threads only wait for worker processes. They have a pool of their own so that slow files cannot use
# up the event loop's default pool, which other requests need.
_readers = ThreadPoolExecutor(FILES_AT_ONCE, "import")


@routes.post(ROOM + "/import/preview")
async def preview(request: web.Request) -> web.Response:
    room, gm = await as_gm(request)
    choices = await room.read(lambda views: _choices(request.query, views.state))
    async with PREVIEWS.place(room.id, gm.role):
        pieces = await transfers.receive(request, UPLOAD_BYTES, _ADVICE)
        found = await asyncio.get_running_loop().run_in_executor(_readers, _preview, pieces, choices)
    return web.Response(body=found, content_type="application/json")


def _preview(pieces: deque[bytes], choices: Choices) -> bytes:
    data = b"".join(pieces)
    pieces.clear()
    try:
        return worker.preview(data, choices)
    except Oversize as error:
        raise TooLarge(str(error)) from None
    except Unreadable as error:
        if error.__cause__:
            _log.warning("%s", error.__cause__)
        raise Refusal("invalid", str(error)) from None


def _choices(query: Mapping[str, str], state: State) -> Choices:
    pairs = (pair.split(":") for pair in query.get("mapping", "").split(",") if pair)
    try:
        asked = {
            "mapping": {field: int(column) if column else None for field, column in pairs},
            "sheet": int(query["sheet"]) if query.get("sheet") else None,
            "kind": query.get("kind") or None,
            "encoding": query.get("encoding") or None,
            "party": [state.creatures[hunter].name for hunter in state.room.party],
            "game": reference(state.game),
        }
        return msgspec.convert(asked, Choices)
    except ValueError:
        raise Refusal(
            "invalid", "Write the query as in ?sheet=0&kind=hunter&mapping=name:0,max_hp:3,hp:"
        ) from None


@routes.post(ROOM + "/import")
async def import_rows(request: web.Request) -> web.Response:
    room, gm = await as_gm(request)
    async with IMPORTS.place(room.id, gm.role):
        command = await off_loop(import_body.decoded, await transfers.receive(request, UPLOAD_BYTES, _ADVICE))
        return answer(await request.app[HOST].command(room, digest(bearer(request)), gm, command))
