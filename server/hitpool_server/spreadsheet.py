"""A log as CSV, made from its lines alone, so that it shows everything as it was at the time."""

import csv
import io
from collections.abc import Sequence
from datetime import UTC, datetime

from hitpool_rules.log import Line
from hitpool_rules.standing import undone_in

_COLUMNS = ("Time (UTC)", "By", "Kind", "Text", "Amount", "Targets", "Source", "Undone", "Action")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def of_log(lines: Sequence[Line]) -> bytes:
    undone = undone_in(lines)
    sheet = io.StringIO()
    # Every cell is quoted. Otherwise a spreadsheet that splits on semicolons could start a new cell, and
    # so a formula, in the middle of a user's text.
    writer = csv.writer(sheet, quoting=csv.QUOTE_ALL)
    writer.writerow(_COLUMNS)
    # Each command of a batch gets a row, so that each amount has a cell.
    rows = [part for whole in lines for part in whole.parts or [whole]]
    for line in rows:
        names = line.names or {}
        cells = (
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
        writer.writerow(map(_as_text, cells))
    # With the byte order mark, Excel reads it as UTF-8.
    return sheet.getvalue().encode("utf-8-sig")


def _targets(line: Line) -> tuple[str, ...]:
    """A payment's own targets are the monsters sacrificed, but its amount was dealt to all that were hit."""
    return (line.waiting if line.kind == "resolve_hit" else None) or line.targets or ()


def _amount_landed(line: Line) -> int | None:
    """A hit that waits has its amount on the row that approves or pays it, so that the column adds up."""
    all_wait = line.waiting_for and len(line.waiting or ()) == len(line.targets or ())
    return None if all_wait else line.amount


def _as_text(cell: str | int | None) -> str | int | None:
    """A leading apostrophe keeps a spreadsheet from running a user's text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
