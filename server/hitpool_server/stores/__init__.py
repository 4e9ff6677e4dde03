"""Where rooms are kept. A store holds JSON text and knows nothing of the rules.

The entities are the truth and the log is history: loading never replays it. A room's head is the random id
of its last action, never a counter, because a counter repeats with other content when a store loses its tail.
"""

from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Struct

FORMAT = 1
"""Of a stored room. A process refuses a newer one."""

LOG_LINES = 20_000
"""Kept for each audience, and counted apart: the table's log must not shrink because of secret actions."""
RECEIPTS = 10_000
REVERSALS = 5_000

Audience = Literal["gm", "table"]


class Unavailable(Exception):
    """The store didn't answer. A write may or may not have happened."""


class Full(Exception):
    """The store has no space. The write did not happen."""


class CannotOpen(Exception):
    """The store can't be used at all. The message is one plain line."""


class Entry(Struct, frozen=True, array_like=True):
    """One action. A part that it doesn't have is empty."""

    action: str
    gm_line: str
    table_line: str = ""
    reversal: str = ""
    receipt_key: str = ""
    receipt: str = ""
    undoes: str = ""
    """An earlier action whose reversal is used up."""
    puts: dict[str, str] = {}
    """The entities that it changes by id, empty where one is gone. These are not kept as history."""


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


class Setback(Struct, frozen=True):
    """Why a commit was not stored: it has receipts, the head has moved, or it is another process's turn."""

    head: str
    """Empty if there is no such room."""
    receipts: dict[str, str] = {}


Batch = Sequence[tuple[str, Commit]]
"""Commits, each with its room."""
Outcomes = Sequence[Setback | Exception | None]


class Saved(Struct, frozen=True):
    format: int
    head: str
    entities: list[str]
    gm_log: list[str]
    table_log: list[str]


class Listener(Protocol):
    """Hears of other processes, for the rooms being watched. This is a hint: any of it may be lost."""

    def on_commit(self, room: str, commit: Commit) -> None: ...

    def on_presence(self, room: str, process: str, online: list[str]) -> None: ...

    def on_doubt(self, room: str) -> None:
        """Something may have been missed."""


class Store(Protocol):
    """Any coroutine here may raise `Unavailable`, and any that writes may raise `Full`."""

    async def open(self, listener: Listener) -> list[str]:
        """Connect, or raise `CannotOpen`. Returns warnings about settings that weaken durability."""

    async def close(self) -> None: ...

    async def ping(self) -> None: ...

    async def host_key(self, proposed: str) -> str:
        """The one that is kept, which is `proposed` the first time."""

    async def rooms(self, entity: str) -> dict[str, str]:
        """That entity of every room, the oldest room first."""

    async def commit(self, room: str, commit: Commit) -> Setback | None:
        """None means stored for good."""

    async def delete(self, room: str) -> bool: ...

    async def load(self, room: str, lines: int) -> Saved | None:
        """The room at one moment, with the last `lines` of each log."""

    async def heads(self, rooms: Sequence[str]) -> list[str]: ...

    async def entries(self, room: str, actions: Sequence[str]) -> list[Entry]:
        """Those of these actions that the GM's log still has, with only their lines and reversals."""

    async def page(self, room: str, audience: Audience, before: str | None, lines: int) -> list[str] | None:
        """The lines just before that action, oldest first. None if that log has no such action."""

    def watch(self, room: str) -> None: ...

    def unwatch(self, room: str) -> None: ...

    def share_presence(self, room: str, online: list[str]) -> None: ...
