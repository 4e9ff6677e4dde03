"""Writing many rooms' commits to SQLite, in the same few statements however many there are."""

from collections.abc import Mapping, Sequence

from hitpool_server import stores
from hitpool_server.stores import Batch, Commit, Rejection
from hitpool_server.stores.sqlite_database import Database
from hitpool_server.stores.sqlite_layout import USAGE_COLUMNS

Puts = Mapping[tuple[str, str], str]
"""Bodies by room and id, empty where one is gone."""

_WRITE_ROOMS = "INSERT INTO rooms {} ON CONFLICT (id) DO UPDATE SET " + ", ".join(
    ["head = excluded.head", *(f"{column} = {column} + excluded.{column}" for column in USAGE_COLUMNS)]
)
_WRITE_ACTIONS = "INSERT INTO actions (room, action, receipt_key, receipt, gm_line, table_line, reversal) {}"


def heads(database: Database, rooms: Sequence[str]) -> dict[str, str]:
    """Those of the rooms that exist."""
    return dict(database.look_up("id, head", "rooms", "id = column1", [(room,) for room in rooms]))


def store_all(database: Database, batch: Batch) -> list[Rejection | None]:
    room_heads = heads(database, [room for room, _ in batch])
    receipts = _known_receipts(database, batch)
    accepted = []
    outcomes: list[Rejection | None] = []
    for room, commit in batch:
        head = room_heads.get(room, "")
        if head != commit.parent:
            outcomes.append(Rejection(head))
        elif known := {key: receipts[room, key] for key in commit.receipt_keys if (room, key) in receipts}:
            outcomes.append(Rejection(head, known))
        else:
            outcomes.append(None)
            if commit.entries:
                room_heads[room] = commit.head
                accepted.append((room, commit))
    _write(database, accepted)
    return outcomes


def _known_receipts(database: Database, batch: Batch) -> dict[tuple[str, str], str]:
    asked = [(room, key) for room, commit in batch for key in commit.receipt_keys]
    columns = "room, receipt_key, CAST(receipt AS TEXT)"
    found = database.look_up(columns, "actions", "room = column1 AND receipt_key = column2", asked)
    return {(room, key): receipt for room, key, receipt in found}


def _write(database: Database, commits: Sequence[tuple[str, Commit]]) -> None:
    rooms, actions = [], []
    entities: dict[tuple[str, str], str] = {}
    bestiary: dict[tuple[str, str], str] = {}
    for room, commit in commits:
        for entry in commit.entries:
            gm_line, table_line = entry.gm_line.encode() or None, entry.table_line.encode() or None
            reversal, receipt = entry.reversal.encode() or None, entry.receipt.encode() or None
            if gm_line or table_line or receipt:
                actions.append(
                    (room, entry.action, entry.receipt_key or None, receipt, gm_line, table_line, reversal)
                )
            added = (
                *_usage(entry.action, gm_line),
                *_usage(entry.action, table_line),
                *_usage(entry.action, reversal),
                *_usage(entry.receipt_key, receipt),
            )
            rooms.append((room, stores.FORMAT, commit.head, *added))
            for id, body in entry.puts.items():
                entities[room, id] = body
            for id, body in entry.bestiary.items():
                bestiary[room, id] = body
    database.write(_WRITE_ROOMS, rooms)
    database.write(_WRITE_ACTIONS, actions)
    write_puts(database, "entities", entities)
    write_puts(database, "bestiary", bestiary)


def _usage(key: str, body: bytes | None) -> tuple[int, int]:
    return (1, len(key.encode()) + len(body)) if body else (0, 0)


def write_puts(database: Database, table: str, puts: Puts) -> None:
    database.write(
        f"INSERT INTO {table} {{}} ON CONFLICT (room, id) DO UPDATE SET body = excluded.body",
        [(room, id, body) for (room, id), body in puts.items() if body],
    )
    database.write(
        f"DELETE FROM {table} WHERE (room, id) IN (SELECT * FROM ({{}}))",
        [room_and_id for room_and_id, body in puts.items() if not body],
    )
