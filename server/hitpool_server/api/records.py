"""What is made from a whole log: its spreadsheet, and a fight's recap."""

from aiohttp import web

from hitpool_rules import recap
from hitpool_server import spreadsheet
from hitpool_server.api.context import HOST, answer, as_token_holder, download
from hitpool_server.api.routes import ROOM
from hitpool_server.rooms import history

routes = web.RouteTableDef()


@routes.get(ROOM + "/log.csv")
async def log_csv(request: web.Request) -> web.Response:
    room, actor = await as_token_holder(request)
    store, state = request.app[HOST].store, room.views.state
    if actor.role == "gm":
        lines = await history.whole(store, room.id, "gm", list(state.gm_log))
    else:
        lines = await history.whole(store, room.id, "table", list(state.table_log))
    return download(spreadsheet.of_log(lines), "text/csv; charset=utf-8", f"{state.room.name} log.csv")


@routes.get(ROOM + "/recap")
async def get_recap(request: web.Request) -> web.Response:
    room, actor = await as_token_holder(request)
    store, state = request.app[HOST].store, room.views.state
    # Both logs are read back from the same moment, though play goes on meanwhile.
    gm_recent, table_recent = list(state.gm_log), list(state.table_log)
    log = await history.whole(store, room.id, "gm", gm_recent)
    table_log = None if actor.role == "gm" else await history.whole(store, room.id, "table", table_recent)
    return answer(recap.recap(log, table_log, request.query.get("encounter")))
