"""Format 1's stored shapes, as far as they differ from today's."""

from msgspec import Struct, field

from hitpool_rules import state
from hitpool_rules.statuses import Status


class OldStatus(Status, frozen=True):
    """Its `rounds` are the turns that it has left."""

    counted: int = 0
    """The round in which it last counted down."""


class Hunter(state.Hunter, frozen=True, kw_only=True):
    statuses: tuple[OldStatus, ...] = ()


class Horror(state.Horror, frozen=True, kw_only=True):
    statuses: tuple[OldStatus, ...] = ()


class Monster(state.Monster, frozen=True, kw_only=True):
    statuses: tuple[OldStatus, ...] = ()


class Encounter(state.Encounter, frozen=True):
    turn: state.Turn | None = None
    last_seen: state.Turn | None = None
    """The turn that the table sees during a hidden creature's."""
    dealt: tuple[str, ...] = ()
    """Status damage that was dealt or skipped, each as "ROUND CREATURE STATUS"."""


OldEntity = (
    state.Room | state.Access | state.Member | Hunter | Horror | Monster | Encounter
    | state.Hit | state.Link | state.Writer
)  # fmt: skip


class Shift(Struct, frozen=True, array_like=True):
    """What damage or healing really did to one creature."""

    hp: int
    temp_hp: int


class Reversal(Struct, frozen=True):
    """What undo needed. It was deleted when the action was undone."""

    shifts: dict[str, Shift] = field(default_factory=dict)
    swaps: dict[str, tuple[OldEntity | None, OldEntity | None]] = field(default_factory=dict)
    """Every other entity that changed, before and after."""
