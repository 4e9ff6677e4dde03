"""What is made from a whole log: its spreadsheet, and a fight's recap."""

import csv
import io
from datetime import UTC, datetime

from aiohttp import web

from hitpool_rules import recap
from hitpool_rules.state import State
from hitpool_server.api.context import HOST, answer, as_token_holder, download
from hitpool_server.api.routes import ROOM
from hitpool_server.rooms import history

routes = web.RouteTableDef()

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@routes.get(ROOM + "/log.csv")
async def log_csv(request: web.Request) -> web.Response:
    room, actor = await as_token_holder(request)
    state, by_gm = room.views.state, actor.role == "gm"
    names = {
        id: creature.name for id, creature in (room.views.gm if by_gm else room.views.table).creatures.items()
    }
    last = next(reversed(state.gm_log if by_gm else state.table_log), None)
    lines = await history.whole(request.app[HOST].store, room.id, "gm" if by_gm else "table", last)
    undone = recap.undone_in(lines)
    sheet = io.StringIO()
    # Every cell is quoted. Otherwise a spreadsheet that splits on semicolons could start a new cell, and
    # so a formula, in the middle of a user's text.
    writer = csv.writer(sheet, quoting=csv.QUOTE_ALL)
    writer.writerow(["Time (UTC)", "By", "Kind", "Text", "Amount", "Targets", "Source", "Undone", "Action"])
    for line in lines:
        targets = ", ".join(names[id] for id in line.targets or () if id in names)
        time = f"{datetime.fromtimestamp(line.at // 1000, UTC):%Y-%m-%d %H:%M:%S}"
        cells = (line.by_name, line.kind, line.text, line.amount, targets, names.get(line.source or ""))
        writer.writerow([time, *map(_as_text, cells), "yes" * (line.id in undone), _as_text(line.id)])
    # With the byte order mark, Excel reads it as UTF-8.
    return download(
        sheet.getvalue().encode("utf-8-sig"), "text/csv; charset=utf-8", f"{state.room.name} log.csv"
    )


def _as_text(cell: str | int | None) -> str | int | None:
    """A leading apostrophe keeps a spreadsheet from running a user's text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


@routes.get(ROOM + "/recap")
async def get_recap(request: web.Request) -> web.Response:
    room, actor = await as_token_holder(request)
    store, live = request.app[HOST].store, room.views.state
    state, gm_last, table_last = State(live.entities), live.gm_log[-1], next(reversed(live.table_log), None)
    log = await history.whole(store, room.id, "gm", gm_last)
    table_log = None if actor.role == "gm" else await history.whole(store, room.id, "table", table_last)
    return answer(recap.recap(state, log, table_log, request.query.get("encounter")))
