"""The newest actions, which are safe on disk but not yet in the tables that rooms are read from.

An action changes five pages of those tables, most of them in its room's part of an index. So a batch of
commits is only appended to the table `journal`, as one row. The journal is emptied into the other tables when
it is large, or before they are used. By then a room has several actions, which change the same few pages.
"""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec

from hitpool_server.stores import PARTS, Batch, Part, Rejection, Usage
from hitpool_server.stores import sqlite_commits as commits
from hitpool_server.stores import sqlite_history as history
from hitpool_server.stores.sqlite_commits import EntriesByRoom, Receipts
from hitpool_server.stores.sqlite_database import Database

T = TypeVar("T")

MOST_BYTES = 512 * 1024
"""About 400 hits. Every room waits while the journal is emptied, so it must not be large."""


class Journal:
    """It keeps a copy of its table in memory. That changes only after a transaction has been committed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._entries: EntriesByRoom = {}
        self._receipts: Receipts = {}
        self._bytes = 0
        for [row] in database.connection.execute("SELECT entries FROM journal ORDER BY place"):
            self._remember(msgspec.json.decode(row, type=EntriesByRoom), len(row))

    def commit(self, batch: Batch) -> list[Rejection | None]:
        heads = self.heads([room for room, _ in batch])
        asked = [(room, key) for room, commit in batch for key in commit.receipt_keys]
        receipts = commits.receipts(self._database, asked)
        receipts |= {key: self._receipts[key] for key in asked if key in self._receipts}
        outcomes, accepted = commits.check(batch, heads, receipts)
        if accepted:
            # The journal doesn't say which format a room has, so a new room goes straight to the tables.
            self._store(accepted, has_new_room=not accepted.keys() <= heads.keys())
        return outcomes

    def heads(self, rooms: Sequence[str]) -> dict[str, str]:
        """Those of the rooms that exist."""
        moved = {room: self._entries[room][-1].action for room in rooms if room in self._entries}
        return moved | commits.heads(self._database, [room for room in rooms if room not in moved])

    def usage(self, room: str) -> dict[Part, Usage]:
        """Busy rooms ask for this so often that the journal would never grow if it were emptied for it."""
        stored = history.usage(self._database, room)
        added = commits.usage_of(self._entries.get(room, []))
        return {
            part: Usage(stored[part].records + added[part].records, stored[part].bytes + added[part].bytes)
            for part in PARTS
        }

    def change_tables(self, change: Callable[[Database], T]) -> T:
        """Empty the journal and do `change`, as one transaction."""
        with self._database.connection:
            self._empty_into_tables()
            result = change(self._database)
        self._forget_all()
        return result

    def read_tables(self, read: Callable[[Database], T]) -> T:
        """If the disk is too full to empty the journal, that stays as it was, and `read` still works."""
        connection = self._database.connection
        try:
            self._empty_into_tables()
            found = read(self._database)
            with suppress(sqlite3.OperationalError):
                connection.commit()
                self._forget_all()
            return found
        finally:
            connection.rollback()

    def _store(self, entries: EntriesByRoom, has_new_room: bool) -> None:
        row = msgspec.json.encode(entries)
        if has_new_room or self._bytes + len(row) > MOST_BYTES:
            self.change_tables(lambda database: commits.write(database, entries))
        else:
            with self._database.connection:
                self._database.run("INSERT INTO journal (entries) VALUES (?)", row)
            self._remember(entries, len(row))

    def _empty_into_tables(self) -> None:
        if self._entries:
            commits.write(self._database, self._entries)
            self._database.run("DELETE FROM journal")

    def _remember(self, entries: EntriesByRoom, bytes: int) -> None:
        self._bytes += bytes
        for room, added in entries.items():
            self._entries.setdefault(room, []).extend(added)
            for entry in added:
                if entry.receipt:
                    self._receipts[room, entry.receipt_key] = entry.receipt

    def _forget_all(self) -> None:
        self._entries, self._receipts, self._bytes = {}, {}, 0
