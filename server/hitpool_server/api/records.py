"""What is made from a whole log: its spreadsheet, and a fight's recap."""

from collections.abc import AsyncIterator

from aiohttp import web

from hitpool_rules import recap
from hitpool_rules.log import Line
from hitpool_rules.views import Views
from hitpool_server import spreadsheet
from hitpool_server.api import transfers
from hitpool_server.api.context import HOST, as_token_holder
from hitpool_server.api.queues import Queue
from hitpool_server.api.routes import ROOM
from hitpool_server.long_work import off_loop
from hitpool_server.pieces import work_on_piece
from hitpool_server.protocol import wire
from hitpool_server.rooms import codec, history
from hitpool_server.rooms.live import LiveRoom
from hitpool_server.stores import LogName, Store

routes = web.RouteTableDef()

RECAPS = Queue("recaps", at_once=2)
# A download lasts as long as its reader likes, so each of a room's four roles has a place of its own.
SPREADSHEETS = Queue("downloads of the log", at_once=16, per_room=4)
RECAP_LOG_CHARACTERS = 64 << 20
"""How far back a recap reads. Only a log from before rooms had a size can be longer."""


@routes.get(ROOM + "/log.csv")
async def log_csv(request: web.Request) -> web.StreamResponse:
    room, actor = await as_token_holder(request)
    log: LogName = "gm" if actor.role == "gm" else "table"
    name = f"{room.views.state.room.name} log.csv"
    async with SPREADSHEETS.place(room.id, actor.role):
        newest = await room.read(_newest_lines)
        pieces = spreadsheet.of_log(request.app[HOST].store, room.id, log, newest[log])
        return await transfers.send(request, pieces, "text/csv; charset=utf-8", name)


@routes.get(ROOM + "/recap")
async def get_recap(request: web.Request) -> web.Response:
    room, actor = await as_token_holder(request)
    store, encounter = request.app[HOST].store, request.query.get("encounter")
    body = await RECAPS.shared(
        room.id, actor.role, repr(encounter), lambda: _recap(store, room, actor.role == "gm", encounter)
    )
    return web.Response(body=body, content_type="application/json")


def _newest_lines(views: Views) -> dict[LogName, Line | None]:
    gm_log, table_log = views.state.gm_log, views.state.table_log
    return {"gm": gm_log[-1] if gm_log else None, "table": table_log[-1] if table_log else None}


async def _recap(store: Store, room: LiveRoom, for_gm: bool, encounter: str | None) -> bytes:
    # Both logs are read back from the same moment, though play goes on meanwhile.
    newest = await room.read(_newest_lines)
    abridger = recap.Abridger()
    log = await _read(history.pages_up_to(store, room.id, "gm", newest["gm"]), abridger)
    table_log = None
    if not for_gm:
        pages = history.pages_up_to(store, room.id, "table", newest["table"])
        table_log = await _read(pages, abridger)

    def work() -> bytes:
        try:
            return wire.encode(recap.recap(log, table_log, encounter))
        finally:
            # Freeing a long log in one go would hold up the event loop.
            for lines in (log, table_log):
                while lines:
                    lines.pop()

    return await off_loop(work)


async def _read(pages: AsyncIterator[list[str]], abridger: recap.Abridger) -> list[Line]:
    """The lines, oldest first."""

    def newest_first(page: list[str]) -> list[Line]:
        return [abridger.line(codec.line(text)) for text in reversed(page)]

    lines: list[Line] = []
    characters = 0
    async for page in pages:
        lines += await work_on_piece(newest_first, page)
        characters += sum(map(len, page))
        if characters > RECAP_LOG_CHARACTERS:
            break
    return lines[::-1]
