"""The connection to the SQLite file, with ways to read and write many rows in one step of a statement.

Python's sqlite3 gives up the interpreter's lock at every row. On a busy server, getting it back costs far
more than the row does.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from hitpool_server.stores import CannotOpen, sqlite_layout

Rows = Sequence[Sequence[object]]

_LOCK_WAIT_SECONDS = 1  # a process that was just killed may not have released its lock yet
_ROWS_AT_ONCE = 1_000  # SQLite limits how many values a statement takes


class Database:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # only its owner may read it, since it holds the host key
        self.connection = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS)
        try:
            self._prepare(path)
        except BaseException:
            self.connection.close()
            raise

    def _prepare(self, path: Path) -> None:
        # This lock is held until the process ends, so a second server on the same folder fails to start.
        self.run("PRAGMA locking_mode = EXCLUSIVE")
        version = self.value("PRAGMA user_version")
        if version > sqlite_layout.VERSION:
            raise CannotOpen(f"{path} was written by a newer Hitpool. Upgrade this one to open it.")
        self.connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; BEGIN EXCLUSIVE; COMMIT;"
        )
        sqlite_layout.bring_up_to_date(self.connection, version)
        # SQLite copies each page that a statement of many rows changes, in case the statement fails. By
        # default the copies go to a temporary file, which would double a busy server's writes.
        self.run("PRAGMA temp_store = MEMORY")
        # A transaction then needs no disk until it commits, which `Journal.read_tables` relies on.
        self.run("PRAGMA cache_spill = OFF")

    def run(self, statement: str, *values: object) -> int:
        """Returns how many rows it changed."""
        return self.connection.execute(statement, values).rowcount

    def value(self, query: str, *values: object) -> Any:
        row = self.connection.execute(query, values).fetchone()
        return row and row[0]

    def rows(self, columns: str, source: str, *values: object) -> list[list[Any]]:
        """`SELECT columns FROM source`, sorted by the first column. None of them may be a BLOB."""
        found = self.value(f"SELECT json_group_array(json_array({columns})) FROM {source}", *values)
        return sorted(msgspec.json.decode(found))

    def look_up(self, columns: str, table: str, condition: str, keys: Rows) -> list[list[Any]]:
        """As `rows`, for those that match any key. The condition calls a key's parts `column1` and so on."""
        found = []
        for placeholders, values in _in_groups(keys):
            found += self.rows(columns, f"({placeholders}) CROSS JOIN {table} ON {condition}", *values)
        return found

    def write(self, statement: str, rows: Rows) -> None:
        """Run a statement in which `{}` stands for a `VALUES` clause with these rows."""
        for placeholders, values in _in_groups(rows):
            self.run(statement.format(placeholders), *values)


def _in_groups(rows: Rows) -> Iterator[tuple[str, Iterable[object]]]:
    """`VALUES` clauses, each with the values for its placeholders."""
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        group = rows[start : start + _ROWS_AT_ONCE]
        row = f"({', '.join('?' * len(group[0]))})"
        yield f"VALUES {', '.join([row] * len(group))}", chain.from_iterable(group)
