"""What deciding produces. A `Change` is plain data, so storing, showing and undoing work on any command."""

from typing import Protocol

from msgspec import Struct, field

from hitpool_rules.commands import Result
from hitpool_rules.log import Line
from hitpool_rules.state import Entity, Value


class Chance(Protocol):
    """All that is not pure. The server passes the real thing; tests pass seeds."""

    def now(self) -> int:
        """Unix time in milliseconds."""

    def new_id(self) -> str:
        """A random id that shows neither order nor count."""

    def new_secret(self) -> str:
        """At least 128 random bits."""

    def roll(self, sides: int, /) -> int: ...


class Shift(Struct, frozen=True, array_like=True):
    """What damage or healing really did to one creature."""

    hp: int
    temp_hp: int
    last_set: str


class Reversal(Value, frozen=True):
    """What undo needs. It never holds a member or a secret."""

    shifts: dict[str, Shift] = field(default_factory=dict)
    swaps: dict[str, tuple[Entity | None, Entity | None]] = field(default_factory=dict)
    """Every other entity that changed, before and after."""


class Action(Struct, frozen=True):
    """An entry of a room's history."""

    gm_line: Line | None
    """None for bookkeeping that nobody needs to read."""
    table_line: Line | None
    reversal: Reversal | None
    """None where it cannot be undone, or no longer can."""


class Change(Struct, frozen=True):
    id: str
    puts: dict[str, Entity | None]
    action: Action
    result: Result
