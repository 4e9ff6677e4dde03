"""The tables of the SQLite file, and how a file of an earlier layout gets them."""

import sqlite3

from hitpool_server.stores import PARTS, Part

VERSION = 2

COLUMNS: dict[Part, tuple[str, str]] = {
    "gm": ("action", "gm_line"),
    "table": ("action", "table_line"),
    "reversals": ("action", "reversal"),
    "receipts": ("receipt_key", "receipt"),
}
"""For each part of the history, the columns of `actions` that hold its key and its body."""
USAGE_COLUMNS = [f"{part}_{measure}" for part in PARTS for measure in ("records", "bytes")]
"""Those of `rooms` that count the history, so that nothing need read all of it to know its size."""

_FIRST_TABLES = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE rooms (id TEXT PRIMARY KEY, format INTEGER NOT NULL, head TEXT NOT NULL);
CREATE TABLE entities (room TEXT, id TEXT, body TEXT NOT NULL, PRIMARY KEY (room, id)) WITHOUT ROWID;
"""

# All that is kept of an action is one row, and all rooms' rows are in the order of their writing, so those
# that share a transaction share its pages too. A body is a BLOB of JSON, since SQLite knows a BLOB's length
# without reading it. A part that has been trimmed is NULL. The newest actions are in `journal` instead.
_SECOND_TABLES = """
CREATE TABLE actions (
    place INTEGER PRIMARY KEY, room TEXT NOT NULL, action TEXT, receipt_key TEXT,
    receipt BLOB, gm_line BLOB, table_line BLOB, reversal BLOB
);
CREATE INDEX actions_in_order ON actions (room, place);
CREATE UNIQUE INDEX actions_by_id ON actions (room, action);
CREATE UNIQUE INDEX actions_by_receipt ON actions (room, receipt_key);
CREATE TABLE IF NOT EXISTS devices (room TEXT, token TEXT, note TEXT NOT NULL, PRIMARY KEY (room, token))
WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS bestiary (room TEXT, id TEXT, body TEXT NOT NULL, PRIMARY KEY (room, id));
CREATE TABLE journal (place INTEGER PRIMARY KEY, entries BLOB NOT NULL);
CREATE TABLE half_deleted (room TEXT PRIMARY KEY);
""" + "".join(f"ALTER TABLE rooms ADD {column} INTEGER NOT NULL DEFAULT 0;" for column in USAGE_COLUMNS)

# Layout 1 had a row of `history` for each part. Its receipts don't say which lines are theirs, so they get
# rows of their own. The table's log may reach further back than the GM's, so those lines come first.
_MOVE_HISTORY = """
INSERT INTO actions (room, receipt_key, receipt)
SELECT room, key, CAST(body AS BLOB) FROM history WHERE shelf = 'receipts' ORDER BY room, place;

INSERT INTO actions (room, action, table_line)
SELECT room, key, CAST(body AS BLOB) FROM history AS line
WHERE shelf = 'table'
AND NOT EXISTS (SELECT 1 FROM history WHERE (room, shelf, key) = (line.room, 'gm', line.key))
ORDER BY room, place;

INSERT INTO actions (room, action, gm_line, table_line, reversal)
SELECT room, key, CAST(body AS BLOB),
    (SELECT CAST(body AS BLOB) FROM history WHERE (room, shelf, key) = (line.room, 'table', line.key)),
    (SELECT CAST(body AS BLOB) FROM history WHERE (room, shelf, key) = (line.room, 'reversals', line.key))
FROM history AS line WHERE shelf = 'gm' ORDER BY room, place;

DROP TABLE history;
"""


def size_of_record(part: Part) -> str:
    """As an SQL expression, which is NULL for a row that lacks this part."""
    key, body = COLUMNS[part]
    return f"length(CAST({key} AS BLOB)) + length({body})"


def _measures(part: Part) -> str:
    return f"count({COLUMNS[part][1]}), coalesce(sum({size_of_record(part)}), 0)"


RECOUNT = f"""
UPDATE rooms SET ({", ".join(USAGE_COLUMNS)}) =
(SELECT {", ".join(map(_measures, PARTS))} FROM actions WHERE room = rooms.id)
"""


def bring_up_to_date(connection: sqlite3.Connection, version: int) -> None:
    """In one transaction, so that a failure leaves the file as it was. A new file's version is 0."""
    if version < VERSION:
        steps = _SECOND_TABLES + _MOVE_HISTORY + RECOUNT if version else _FIRST_TABLES + _SECOND_TABLES
        connection.executescript(f"BEGIN; {steps}; PRAGMA user_version = {VERSION}; COMMIT;")
