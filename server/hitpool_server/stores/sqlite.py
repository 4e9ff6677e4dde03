"""Rooms in one SQLite file: nothing to install, and one process only.

Every commit is synced to disk before it returns. All work happens on one thread, off the event loop.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar, TypeVarTuple

import msgspec

from hitpool_server import stores
from hitpool_server.stores import (
    Batch,
    CannotOpen,
    Commit,
    Entry,
    Full,
    InUse,
    Listener,
    LogName,
    Outcomes,
    Part,
    Rejection,
    Rewrite,
    Saved,
    Unavailable,
    Usage,
)
from hitpool_server.stores import sqlite_commits as commits
from hitpool_server.stores import sqlite_history as history
from hitpool_server.stores.batcher import Batcher
from hitpool_server.stores.sqlite_database import Database
from hitpool_server.stores.sqlite_journal import Journal

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

FILE_NAME = "hitpool.sqlite3"
_ROWS_DELETED_AT_ONCE = 250


class SqliteStore:
    _database: Database
    _journal: Journal

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")
        self._commits = Batcher[tuple[str, Commit], Rejection | None](self._commit_all)

    async def open(self, listener: Listener) -> list[str]:
        try:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._open_file)
        except (sqlite3.Error, OSError, msgspec.DecodeError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                advice = "Stop it, or give this one its own --data-dir"
                raise InUse(f"Another Hitpool is using {self._path.parent}. {advice}.") from None
            raise CannotOpen(
                f"Can't use {self._path} ({error}). Check it, or choose another --data-dir."
            ) from None
        for [room] in await self._read(Database.rows, "room", "half_deleted"):
            await self._finish_deleting(room)
        return []

    def _open_file(self) -> None:
        self._database = Database(self._path)
        self._journal = Journal(self._database)

    async def close(self) -> None:
        if hasattr(self, "_database"):
            await asyncio.get_running_loop().run_in_executor(self._thread, self._database.connection.close)
        self._thread.shutdown()

    async def _on_thread(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
                raise Full("The server's disk is full, or can't be written") from error
            raise Unavailable(str(error)) from error

    async def _read(self, work: Callable[[Database, *Arguments], T], *arguments: *Arguments) -> T:
        return await self._on_thread(self._journal.read_tables, lambda database: work(database, *arguments))

    async def _change(self, work: Callable[[Database, *Arguments], T], *arguments: *Arguments) -> T:
        """Do `work` as one transaction."""
        return await self._on_thread(self._journal.change_tables, lambda database: work(database, *arguments))

    async def ping(self) -> None:
        await self._read(Database.value, "SELECT count(*) FROM settings")

    async def host_key(self, proposed: str) -> str:
        await self._change(Database.run, "INSERT OR IGNORE INTO settings VALUES ('host_key', ?)", proposed)
        return str(await self._read(Database.value, "SELECT value FROM settings WHERE name = 'host_key'"))

    async def rooms(self, entity: str) -> dict[str, str]:
        source = "rooms CROSS JOIN entities ON room = rooms.id AND entities.id = ?"
        found = await self._read(Database.rows, "rooms.rowid, room, body", source, entity)
        return {room: body for _, room, body in found}

    async def heads(self, rooms: Sequence[str]) -> list[str]:
        found = await self._on_thread(self._journal.heads, rooms)
        return [found.get(room, "") for room in rooms]

    def commit(self, room: str, commit: Commit) -> Awaitable[Rejection | None]:
        return self._commits.submit((room, commit))

    async def _commit_all(self, batch: Batch) -> Outcomes:
        try:
            return await self._on_thread(self._journal.commit, batch)
        except Full as full:
            if len(batch) == 1:
                return [full]
        # The disk is too full for the whole batch, so try each commit alone. A small one may still fit,
        # and one that only checks the head writes nothing.
        return [(await self._commit_all([each]))[0] for each in batch]

    async def rewrite(self, room: str, rewrite: Rewrite) -> bool:
        def work(database: Database) -> bool:
            statement = "UPDATE rooms SET format = ?, head = ? WHERE id = ? AND head = ?"
            if not database.run(statement, stores.FORMAT, rewrite.head, room, rewrite.parent):
                return False
            commits.write_puts(
                database, "entities", {(room, id): body for id, body in rewrite.entities.items()}
            )
            history.rewrite(database, room, rewrite)
            return True

        return await self._change(work)

    async def delete(self, room: str) -> bool:
        """The room is gone at once. Its rows go a few at a time, with other rooms' commits in between."""

        def work(database: Database) -> bool:
            database.run("INSERT OR IGNORE INTO half_deleted VALUES (?)", room)
            return database.run("DELETE FROM rooms WHERE id = ?", room) > 0

        existed = await self._change(work)
        await self._finish_deleting(room)
        return existed

    async def _finish_deleting(self, room: str) -> None:
        for table, key in {
            "actions": "place",
            "entities": "id",
            "bestiary": "id",
            "devices": "token",
        }.items():
            some = f"SELECT {key} FROM {table} WHERE room = ?1 LIMIT {_ROWS_DELETED_AT_ONCE}"
            while await self._change(
                Database.run, f"DELETE FROM {table} WHERE room = ?1 AND {key} IN ({some})", room
            ):
                pass
        await self._change(Database.run, "DELETE FROM half_deleted WHERE room = ?", room)

    async def load(self, room: str, lines: int) -> Saved | None:
        def work(database: Database) -> Saved | None:
            if not (found := database.rows("format, head", "rooms WHERE id = ?", room)):
                return None
            [(format, head)] = found
            # JSON as it is stored has no line breaks.
            entities = database.value(
                "SELECT group_concat(body, char(10)) FROM entities WHERE room = ?", room
            )
            gm_log = history.newest_lines(database, room, "gm", lines)
            table_log = history.newest_lines(database, room, "table", lines)
            return Saved(format, head, entities.split("\n") if entities else [], gm_log, table_log)

        return await self._read(work)

    async def entries(self, room: str, actions: Sequence[str]) -> list[Entry]:
        return await self._read(history.entries, room, actions)

    async def entry_sizes(self, room: str, actions: Sequence[str]) -> list[int]:
        return await self._read(history.entry_sizes, room, actions)

    async def page(self, room: str, log: LogName, before: str | None, lines: int) -> list[str] | None:
        return await self._read(history.page, room, log, before, lines)

    async def oldest_line(self, room: str) -> str | None:
        return await self._read(history.oldest_line, room)

    async def usage(self, room: str) -> dict[Part, Usage]:
        return await self._on_thread(self._journal.usage, room)

    async def sizes(self, room: str, part: Part, cursor: int) -> tuple[dict[str, int], int]:
        return await self._read(history.sizes, room, part, cursor)

    async def forget(self, room: str, part: Part, keys: Sequence[str]) -> None:
        await self._change(history.forget, room, part, keys)

    async def bestiary_page(self, room: str, cursor: str) -> tuple[dict[str, str], str]:
        source = "(SELECT id, body FROM bestiary WHERE room = ? AND id > ? ORDER BY id LIMIT ?)"
        found = await self._read(Database.rows, "id, body", source, room, cursor, stores.BESTIARY_PAGE)
        return dict(found), found[-1][0] if len(found) == stores.BESTIARY_PAGE else ""

    async def devices(self, room: str) -> dict[str, str]:
        return dict(await self._read(Database.rows, "token, note", "devices WHERE room = ?", room))

    async def note_devices(self, notes: Mapping[str, Mapping[str, str]]) -> None:
        rows = [(room, token, note) for room, by_token in notes.items() for token, note in by_token.items()]

        def work(database: Database) -> None:
            database.write("INSERT OR REPLACE INTO devices {}", [row for row in rows if row[2]])
            database.write(
                "DELETE FROM devices WHERE (room, token) IN (SELECT * FROM ({}))",
                [(room, token) for room, token, note in rows if not note],
            )

        await self._change(work)

    # Only one process can use the file, so there are no messages between processes.

    def watch(self, room: str) -> None:
        pass

    def unwatch(self, room: str) -> None:
        pass

    def is_alone_in(self, room: str) -> bool:
        return True

    def share_presence(self, room: str, online: list[str]) -> None:
        pass
