"""A log as CSV, made from its lines alone, so that it shows everything as it was at the time."""

import codecs
import csv
import io
from collections.abc import AsyncGenerator, Iterable
from datetime import UTC, datetime

from hitpool_rules.log import Line
from hitpool_rules.standing import undone_in
from hitpool_server.pieces import work_on_piece
from hitpool_server.rooms import codec, history
from hitpool_server.stores import LogName, Store

_COLUMNS = ("Time (UTC)", "By", "Kind", "Text", "Amount", "Targets", "Source", "Undone", "Action")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

_Cell = str | int | None


async def of_log(store: Store, room: str, log: LogName, newest: Line | None) -> AsyncGenerator[bytes]:
    """The file in pieces, up to the line `newest`.

    The log is read twice. Going back finds where its pages lie and what was undone, and going forward
    writes the rows.
    """
    yield codecs.BOM_UTF8 + _as_csv([_COLUMNS])  # with the byte order mark, Excel reads it as UTF-8
    if newest is None:
        return
    pages: list[tuple[str, int]] = []  # for each, the action after it and its length
    undos = [newest]
    following = newest.id
    async for page in history.pages_before(store, room, log, following):
        pages.append((following, len(page)))
        following = codec.id_of(page[0])
        undos += await work_on_piece(_undos_newest_first, page)
    undone = await work_on_piece(undone_in, reversed(undos))

    gaps = history.GapCheck()
    for following, length in reversed(pages):
        page = await store.page(room, log, following, length) or []
        gaps.count(len(page), length)
        yield await work_on_piece(_rows, map(codec.line, page), undone)
    if pages:
        gaps.finish()
    yield await work_on_piece(_rows, [newest], undone)


def _undos_newest_first(page: list[str]) -> list[Line]:
    """With only what says which actions stand."""
    return [
        Line(line.id, line.kind, 0, "", "", "", undoes=line.undoes, undone=line.undone, redone=line.redone)
        for line in map(codec.line, reversed(page))
        if line.undoes
    ]


def _rows(lines: Iterable[Line], undone: set[str]) -> bytes:
    # Each command of a batch gets a row, so that each amount has a cell.
    return _as_csv(_cells(part, undone) for whole in lines for part in whole.parts or [whole])


def _as_csv(rows: Iterable[Iterable[_Cell]]) -> bytes:
    sheet = io.StringIO()
    # Every cell is quoted. Otherwise a spreadsheet that splits on semicolons could start a new cell, and
    # so a formula, in the middle of a user's text.
    csv.writer(sheet, quoting=csv.QUOTE_ALL).writerows(map(_as_text, row) for row in rows)
    return sheet.getvalue().encode()


def _cells(line: Line, undone: set[str]) -> tuple[_Cell, ...]:
    names = line.names or {}
    return (
        f"{datetime.fromtimestamp(line.at // 1000, UTC):%Y-%m-%d %H:%M:%S}",
        line.by_name,
        line.kind,
        line.text,
        _amount_landed(line),
        ", ".join(names[id] for id in _targets(line) if id in names),
        names.get(line.source or ""),
        "yes" if line.id in undone else "",
        line.id,
    )


def _targets(line: Line) -> tuple[str, ...]:
    """A payment's own targets are the monsters sacrificed, but its amount was dealt to all that were hit."""
    return (line.waiting if line.kind == "resolve_hit" else None) or line.targets or ()


def _amount_landed(line: Line) -> int | None:
    """A hit that waits has its amount on the row that approves or pays it, so that the column adds up."""
    all_wait = line.waiting_for and len(line.waiting or ()) == len(line.targets or ())
    return None if all_wait else line.amount


def _as_text(cell: _Cell) -> _Cell:
    """A leading apostrophe keeps a spreadsheet from running a user's text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
