"""Reading, trimming and rewriting a room's history in SQLite."""

from collections.abc import Sequence

from hitpool_server import stores
from hitpool_server.stores import PARTS, Entry, LogName, Part, Rewrite, Usage
from hitpool_server.stores.sqlite_database import Database
from hitpool_server.stores.sqlite_layout import COLUMNS, RECOUNT, USAGE_COLUMNS, size_of_record

_END = 2**63 - 1  # a place after every row


def newest_lines(database: Database, room: str, log: LogName, count: int, before: int = _END) -> list[str]:
    _, line = COLUMNS[log]
    found = database.rows("place, CAST(line AS TEXT)", _newest(log, f"{line} AS line"), room, before, count)
    return [text for _, text in found]


def _newest(log: LogName, column: str) -> str:
    """It takes a room, the place to stop before, and a number of lines."""
    condition = f"room = ? AND place < ? AND length({COLUMNS[log][1]})"
    return f"(SELECT place, {column} FROM actions WHERE {condition} ORDER BY place DESC LIMIT ?)"


def page(database: Database, room: str, log: LogName, before: str | None, lines: int) -> list[str] | None:
    _, line = COLUMNS[log]
    stop = _END
    if before is not None:
        query = f"SELECT place FROM actions WHERE room = ? AND action = ? AND length({line})"
        if (stop := database.value(query, room, before)) is None:
            return None
    sizes = database.rows("place, size", _newest(log, f"length({line}) AS size"), room, stop, lines)
    count, bytes_left = 0, stores.PAGE_BYTES
    while sizes and bytes_left > 0:
        bytes_left -= sizes.pop()[1]
        count += 1
    return newest_lines(database, room, log, count, stop)


def oldest_line(database: Database, room: str) -> str | None:
    query = (
        "SELECT CAST(gm_line AS TEXT) FROM actions WHERE room = ? AND length(gm_line) ORDER BY place LIMIT 1"
    )
    line: str | None = database.value(query, room)
    return line


def entries(database: Database, room: str, actions: Sequence[str]) -> list[Entry]:
    found = database.look_up(
        "action, CAST(gm_line AS TEXT), CAST(table_line AS TEXT), CAST(reversal AS TEXT)",
        "actions",
        "room = column1 AND action = column2 AND length(gm_line)",
        [(room, action) for action in actions],
    )
    by_id = {action: Entry(action, gm, table or "", reversal or "") for action, gm, table, reversal in found}
    return [by_id[action] for action in actions if action in by_id]


def entry_sizes(database: Database, room: str, actions: Sequence[str]) -> list[int]:
    size = " + ".join(f"coalesce(length({body}), 0)" for body in ("gm_line", "table_line", "reversal"))
    keys = [(room, action) for action in actions]
    found = dict(database.look_up(f"action, {size}", "actions", "room = column1 AND action = column2", keys))
    return [found.get(action, 0) for action in actions]


def usage(database: Database, room: str) -> dict[Part, Usage]:
    found = database.rows(", ".join(USAGE_COLUMNS), "rooms WHERE id = ?", room)
    counts = found[0] if found else [0] * len(USAGE_COLUMNS)
    return dict(zip(PARTS, map(Usage, counts[::2], counts[1::2]), strict=True))


def sizes(database: Database, room: str, part: Part, cursor: int) -> tuple[dict[str, int], int]:
    key, body = COLUMNS[part]
    found = database.rows(
        "place, key, size",
        f"(SELECT place, {key} AS key, {size_of_record(part)} AS size FROM actions "
        f"WHERE room = ? AND place > ? AND length({body}) ORDER BY place LIMIT ?)",
        room,
        cursor,
        stores.SIZES_PAGE,
    )
    return {key: size for _, key, size in found}, found[-1][0] if len(found) == stores.SIZES_PAGE else 0


def forget(database: Database, room: str, part: Part, keys: Sequence[str]) -> None:
    key, body = COLUMNS[part]
    found = database.look_up(
        f"place, {size_of_record(part)}",
        "actions",
        f"room = column1 AND {key} = column2 AND length({body})",
        [(room, each) for each in keys],
    )
    database.run(
        f"UPDATE rooms SET {part}_records = {part}_records - ?, {part}_bytes = {part}_bytes - ? WHERE id = ?",
        len(found),
        sum(size for _, size in found),
        room,
    )
    places = [(place,) for place, _ in found]
    others = ", ".join(f"length({other})" for _, other in COLUMNS.values() if other != body)
    database.write(f"DELETE FROM actions WHERE place IN ({{}}) AND coalesce({others}) IS NULL", places)
    cleared = "receipt = NULL, receipt_key = NULL" if part == "receipts" else f"{body} = NULL"
    database.write(f"UPDATE actions SET {cleared} WHERE place IN ({{}})", places)


def rewrite(database: Database, room: str, new: Rewrite) -> None:
    database.run("UPDATE actions SET reversal = NULL WHERE room = ? AND length(reversal)", room)
    parts = {"gm_line": new.gm_lines, "table_line": new.table_lines, "reversal": new.reversals}
    for column, bodies in parts.items():
        database.write(
            f"INSERT INTO actions (room, action, {column}) {{}} "
            f"ON CONFLICT (room, action) DO UPDATE SET {column} = excluded.{column}",
            [(room, action, body.encode()) for action, body in bodies.items()],
        )
    database.run(f"{RECOUNT} WHERE id = ?", room)
