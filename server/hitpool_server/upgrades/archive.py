"""A whole room before and after an upgrade, wherever it was kept."""

from collections.abc import Mapping, Sequence

from msgspec import Raw, Struct

from hitpool_rules.effects import Effects
from hitpool_rules.log import Line
from hitpool_rules.state import Entity

Json = str | Raw


class OldRoom(Struct, frozen=True):
    entities: Sequence[Json]
    gm_log: Sequence[Json]
    table_log: Sequence[Json]
    reversals: Mapping[str, Json]
    """What undo needs, by action."""


class UpgradedRoom(Struct, frozen=True):
    """It has the same lines in the same order, and every entity that it had."""

    entities: list[Entity]
    gm_log: list[Line]
    table_log: list[Line]
    effects: dict[str, Effects]
    """By action, oldest first."""
