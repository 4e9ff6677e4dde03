"""The routes that read a room's bestiary. Commands and imports change it."""

from collections.abc import AsyncGenerator
from typing import Annotated

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from hitpool_rules import limits
from hitpool_rules.bestiary.search import Query, search
from hitpool_rules.errors import Refusal
from hitpool_rules.field_errors import refusal_for
from hitpool_rules.game.definition import Mode
from hitpool_rules.views.bestiary import entry_list, entry_view
from hitpool_server import bestiaries
from hitpool_server.api import transfers
from hitpool_server.api.context import answer, as_gm
from hitpool_server.api.queues import Queue
from hitpool_server.api.routes import ROOM
from hitpool_server.long_work import off_loop
from hitpool_server.pieces import made_off_loop
from hitpool_server.rooms.live import LiveRoom

routes = web.RouteTableDef()

SEARCHES = Queue("searches of the bestiary", at_once=2)
EXPORTS = Queue("exports of the bestiary", at_once=8, per_role=8)


class _Parameters(Struct, frozen=True):
    q: Annotated[str, Meta(max_length=limits.NAME_CHARACTERS)] = ""
    level: str | None = None
    mode: Mode | None = None
    source: str | None = None
    offset: Annotated[int, Meta(ge=0)] = 0
    limit: Annotated[int, Meta(ge=1, le=limits.ENTRIES_PER_COMMAND)] = 50

    @property
    def query(self) -> Query:
        return Query(self.q, self.level, self.mode, self.source)


def _parameters(request: web.Request) -> _Parameters:
    given = {name: value for name, value in request.query.items() if value}
    try:
        return msgspec.convert(given, _Parameters, strict=False)
    except msgspec.ValidationError as error:
        raise refusal_for(error, None) from None


@routes.get(ROOM + "/bestiary")
async def list_entries(request: web.Request) -> web.Response:
    room, gm = await as_gm(request)
    asked = _parameters(request)
    page = slice(asked.offset, asked.offset + asked.limit)
    async with SEARCHES.place(room.id, gm.role):
        saved, shipped = await room.bestiary.copy(), await bestiaries.load(room.views.state.game)
        return answer(await off_loop(entry_list, saved, shipped.entries, asked.query, page, shipped.notice))


@routes.get(ROOM + "/bestiary/{entry}")
async def get_entry(request: web.Request) -> web.Response:
    room, gm = await as_gm(request)
    async with SEARCHES.place(room.id, gm.role):
        game = room.views.state.game
        saved, shipped = await room.bestiary.copy(), await bestiaries.load(game)
        found = await off_loop(entry_view, request.match_info["entry"], saved, shipped.entries, game)
    if found is None:
        raise Refusal("not_found", "The bestiary has no such entry. It may have been deleted.")
    return answer(found)


@routes.get(ROOM + "/bestiary.json")
async def export_entries(request: web.Request) -> web.StreamResponse:
    room, gm = await as_gm(request)
    query, name = _parameters(request).query, f"{room.views.state.room.name}.bestiary.json"
    async with EXPORTS.place(room.id, gm.role):
        return await transfers.send(request, _file(room, query), "application/json", name)


async def _file(room: LiveRoom, query: Query) -> AsyncGenerator[bytes]:
    """All of the room's own entries that match. Any room of the game has those that come with it."""
    async with SEARCHES.place(room.id, "gm"):
        game = room.views.state.game
        saved, shipped = await room.bestiary.copy(), await bestiaries.load(game)
        found = await off_loop(search, saved, shipped.entries, query)
    bodies = [saved.bodies[id] for id in found if id in saved.bodies]
    has_shipped = any(id in saved.bodies for id in shipped.entries.bodies.keys() & found)
    async for piece in made_off_loop(bestiaries.as_file(bodies, game, shipped.notice if has_shipped else "")):
        yield piece
