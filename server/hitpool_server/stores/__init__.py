"""Where rooms are kept. A store holds JSON text and knows nothing of the rules.

The entities are the truth and the log is history: loading never replays it. A room's head is the random id
of its last action. It is not a counter: a store that lost its newest writes would count through the same
numbers again, and a process could then take a different state for the one that it has in memory.
"""

from collections.abc import Awaitable, Mapping, Sequence
from typing import Literal, Protocol, get_args

from msgspec import Struct

FORMAT = 2
"""The format that rooms are stored in. A process upgrades a lower one, and refuses a higher."""

LOG_LINES = 20_000
"""How many of the newest records each part of a room's history keeps, if they are of an ordinary size."""

PAGE_BYTES = 256 * 1024
"""About the most that one page of a log holds. The store serves every room, one request at a time."""
SIZES_PAGE = 1_000
"""How many records' sizes are read at a time."""
BESTIARY_PAGE = 50
"""About how many of a bestiary's entries are read at a time. The largest then make 2.4 MB."""

LogName = Literal["gm", "table"]
"""A room has two logs: the GM's, and one without secrets for everybody else."""
Part = Literal["gm", "table", "reversals", "receipts"]
"""Each part of a room's history is trimmed apart. Otherwise secret actions would shorten the table's log."""
PARTS: tuple[Part, ...] = get_args(Part)


class Unavailable(Exception):
    """The store didn't answer. A write may or may not have happened."""


class Full(Exception):
    """The store has no space. The write did not happen."""


class CannotOpen(Exception):
    """The store can't be used at all. The message is one plain line."""


class InUse(CannotOpen):
    """Another process has the store, which only one can have."""


class Entry(Struct, frozen=True, array_like=True):
    """One action. A part that it doesn't have is empty."""

    action: str
    gm_line: str
    table_line: str = ""
    reversal: str = ""
    """What undo needs of it."""
    receipt_key: str = ""
    receipt: str = ""
    puts: dict[str, str] = {}
    """The entities that it changes by id, empty where one is gone. These are not kept as history."""
    bestiary: dict[str, str] = {}
    """The same, for the entries of the room's bestiary."""


class Commit(Struct, frozen=True, array_like=True):
    """One atomic step. With no entries it writes nothing, and only checks."""

    parent: str
    """The head that it was decided against; empty for a new room."""
    receipt_keys: Sequence[str] = ()
    """It is stored only if none of these has a receipt."""
    entries: Sequence[Entry] = ()

    @property
    def head(self) -> str:
        return self.entries[-1].action if self.entries else self.parent


class Rejection(Struct, frozen=True):
    """Why a commit was not stored: it has receipts, the head has moved, or it is another process's turn."""

    head: str
    """Empty if there is no such room."""
    receipts: dict[str, str] = {}
    """By key, those of the commit's receipts that are already stored."""


Batch = Sequence[tuple[str, Commit]]
"""Commits, each with its room."""
Outcomes = Sequence[Rejection | Exception | None]


class Saved(Struct, frozen=True):
    format: int
    head: str
    entities: list[str]
    gm_log: list[str]
    table_log: list[str]


class Usage(Struct, frozen=True):
    """What one part of a room's history holds."""

    records: int
    bytes: int
    """Of their keys and bodies, in UTF-8."""


class Rewrite(Struct, frozen=True):
    """A whole room in the present format, to replace the same room in an earlier one."""

    parent: str
    """The head that it was made from."""
    head: str
    """A new one, so that no process can commit on top of the room as it was."""
    entities: dict[str, str]
    gm_lines: dict[str, str]
    table_lines: dict[str, str]
    """Like `gm_lines`, it has each line of its log, by action."""
    reversals: dict[str, str]
    """By action, oldest first. Any others are deleted."""


class Listener(Protocol):
    """Gets other processes' messages about the rooms being watched. Any message may be lost on the way."""

    def on_commit(self, room: str, commit: Commit) -> None: ...

    def on_presence(self, room: str, process: str, online: list[str]) -> None: ...

    def on_possible_gap(self, room: str) -> None:
        """Messages about this room may have been lost, so its head should be checked against the store's."""


class Store(Protocol):
    """Any coroutine here may raise `Unavailable`, and any that writes may raise `Full`."""

    async def open(self, listener: Listener) -> list[str]:
        """Connect, or raise `CannotOpen`. Returns warnings about settings that do harm."""

    async def close(self) -> None: ...

    async def ping(self) -> None: ...

    async def host_key(self, proposed: str) -> str:
        """The stored host key. If there is none yet, `proposed` is stored and returned."""

    async def rooms(self, entity: str) -> dict[str, str]:
        """By room id, each room's entity with this id. The oldest room is first."""

    def commit(self, room: str, commit: Commit) -> Awaitable[Rejection | None]:
        """Gives None once the commit is durably stored, or else why it was not."""

    async def rewrite(self, room: str, rewrite: Rewrite) -> bool:
        """One atomic step, which keeps the receipts. False, with nothing changed, if the head has moved."""

    async def delete(self, room: str) -> bool: ...

    async def load(self, room: str, lines: int) -> Saved | None:
        """The room at one moment, with the last `lines` of each log."""

    async def heads(self, rooms: Sequence[str]) -> list[str]: ...

    async def entries(self, room: str, actions: Sequence[str]) -> list[Entry]:
        """Those of these actions that the GM's log still has, with only their lines and reversals."""

    async def entry_sizes(self, room: str, actions: Sequence[str]) -> list[int]:
        """For each of these actions, the bytes of its lines and its reversal. One that is gone has 0."""

    async def page(self, room: str, log: LogName, before: str | None, lines: int) -> list[str] | None:
        """The lines just before that action, oldest first. None if that log has no such action.

        Long lines make a shorter page, so only an empty one means that there are no more.
        """

    async def oldest_line(self, room: str) -> str | None:
        """Of the GM's log."""

    async def usage(self, room: str) -> dict[Part, Usage]: ...

    async def sizes(self, room: str, part: Part, cursor: int) -> tuple[dict[str, int], int]:
        """Some records' bytes by key, oldest first, and the next page's cursor. The first and last are 0."""

    async def forget(self, room: str, part: Part, keys: Sequence[str]) -> None:
        """Delete those of these records that are still there. This is no commit, and moves no head."""

    async def bestiary_page(self, room: str, cursor: str) -> tuple[dict[str, str], str]:
        """Some entries by id, and the cursor for the next page. Both the first and the last are empty."""

    async def devices(self, room: str) -> dict[str, str]:
        """The note kept for each of the room's tokens that has one."""

    async def note_devices(self, notes: Mapping[str, Mapping[str, str]]) -> None:
        """By room, then by token. An empty note deletes one. This is no commit, and moves no head."""

    def watch(self, room: str) -> None: ...

    def unwatch(self, room: str) -> None: ...

    def is_alone_in(self, room: str) -> bool:
        """True if no other process is watching the room, and we would be told if one began to."""

    def share_presence(self, room: str, online: list[str]) -> None: ...
