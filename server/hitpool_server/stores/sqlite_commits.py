"""Checking many rooms' commits, and writing them to SQLite's tables in the same few statements."""

from collections.abc import Mapping, Sequence
from itertools import chain

from msgspec.structs import astuple

from hitpool_server import stores
from hitpool_server.stores import Batch, Entry, Part, Rejection, Usage
from hitpool_server.stores.sqlite_database import Database
from hitpool_server.stores.sqlite_layout import USAGE_COLUMNS

EntriesByRoom = dict[str, list[Entry]]
"""Each room's are oldest first."""
Receipts = dict[tuple[str, str], str]
"""By room and key."""
Puts = Mapping[tuple[str, str], str]
"""Bodies by room and id, empty where one is gone."""

_WRITE_ROOMS = "INSERT INTO rooms {} ON CONFLICT (id) DO UPDATE SET " + ", ".join(
    ["head = excluded.head", *(f"{column} = {column} + excluded.{column}" for column in USAGE_COLUMNS)]
)
# No id should come twice. But these actions were acknowledged when they reached the journal, and if one
# could be refused here, the journal could never be emptied, and every room would stop.
_WRITE_ACTIONS = (
    "INSERT OR REPLACE INTO actions (room, action, receipt_key, receipt, gm_line, table_line, reversal) {}"
)


def heads(database: Database, rooms: Sequence[str]) -> dict[str, str]:
    """Those of the rooms that exist."""
    return dict(database.look_up("id, head", "rooms", "id = column1", [(room,) for room in rooms]))


def receipts(database: Database, rooms_and_keys: Sequence[tuple[str, str]]) -> Receipts:
    columns = "room, receipt_key, CAST(receipt AS TEXT)"
    found = database.look_up(columns, "actions", "room = column1 AND receipt_key = column2", rooms_and_keys)
    return {(room, key): receipt for room, key, receipt in found}


def check(
    batch: Batch, heads: Mapping[str, str], receipts: Receipts
) -> tuple[list[Rejection | None], EntriesByRoom]:
    """The outcome of each commit, and the entries of those that are accepted."""
    accepted: EntriesByRoom = {}
    outcomes: list[Rejection | None] = []
    for room, commit in batch:
        head = accepted[room][-1].action if room in accepted else heads.get(room, "")
        if head != commit.parent:
            outcomes.append(Rejection(head))
        elif known := {key: receipts[room, key] for key in commit.receipt_keys if (room, key) in receipts}:
            outcomes.append(Rejection(head, known))
        else:
            outcomes.append(None)
            if commit.entries:
                accepted.setdefault(room, []).extend(commit.entries)
    return outcomes, accepted


def write(database: Database, entries_by_room: EntriesByRoom) -> None:
    rooms, actions = [], []
    entities: dict[tuple[str, str], str] = {}
    bestiary: dict[tuple[str, str], str] = {}
    for room, entries in entries_by_room.items():
        added = chain.from_iterable(map(astuple, usage_of(entries).values()))
        rooms.append((room, stores.FORMAT, entries[-1].action, *added))
        for entry in entries:
            if entry.gm_line or entry.table_line or entry.receipt:
                texts = (entry.receipt, entry.gm_line, entry.table_line, entry.reversal)
                bodies = [text.encode() or None for text in texts]
                actions.append((room, entry.action, entry.receipt_key or None, *bodies))
            for id, body in entry.puts.items():
                entities[room, id] = body
            for id, body in entry.bestiary.items():
                bestiary[room, id] = body
    database.write(_WRITE_ROOMS, rooms)
    database.write(_WRITE_ACTIONS, actions)
    write_puts(database, "entities", entities)
    write_puts(database, "bestiary", bestiary)


def usage_of(entries: Sequence[Entry]) -> dict[Part, Usage]:
    def total(records: list[str]) -> Usage:
        return Usage(len(records), len("".join(records).encode()))

    return {
        "gm": total([entry.action + entry.gm_line for entry in entries if entry.gm_line]),
        "table": total([entry.action + entry.table_line for entry in entries if entry.table_line]),
        "reversals": total([entry.action + entry.reversal for entry in entries if entry.reversal]),
        "receipts": total([entry.receipt_key + entry.receipt for entry in entries if entry.receipt]),
    }


def write_puts(database: Database, table: str, puts: Puts) -> None:
    database.write(
        f"INSERT INTO {table} {{}} ON CONFLICT (room, id) DO UPDATE SET body = excluded.body",
        [(room, id, body) for (room, id), body in puts.items() if body],
    )
    database.write(
        f"DELETE FROM {table} WHERE (room, id) IN (SELECT * FROM ({{}}))",
        [room_and_id for room_and_id, body in puts.items() if not body],
    )
