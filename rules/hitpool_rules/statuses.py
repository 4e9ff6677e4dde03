"""Obscured's statuses. Any other name is a plain label."""

from collections.abc import Iterable

from msgspec import Struct

ANTIHEALING = "Antihealing"
DAMAGE_DIE = {"Bleeding": 4, "Burning": 6, "Frozen": 6, "Petrified": 6, "Poisoned": 6}
"""The sides of the die that a status deals each turn."""
_LABELS = (
    *("Blinded", "Confused", "Deafened", "Disarmed", "Enraged", "Grappled", "Incapacitated", "Incorporeal"),
    *("Invisible", "Mute", "Prone", "Slowed", "Stunned", "Terrified", "Unconscious"),
)
KNOWN = tuple(sorted((ANTIHEALING, *DAMAGE_DIE, *_LABELS)))
_SPELLING = {name.casefold(): name for name in KNOWN}


class Status(Struct, frozen=True, omit_defaults=True):
    name: str
    rounds: int | None = None
    """How many more of its bearer's turns it lasts. At 0 it is over, but going back a turn revives it."""
    counted: int = 0
    """The round in which it last counted down."""


def spelling(name: str) -> str:
    """The game's spelling of a status typed in any letter case."""
    return _SPELLING.get(name.casefold(), name)


def active(statuses: Iterable[Status]) -> list[Status]:
    return [status for status in statuses if status.rounds != 0]


def count_down(statuses: Iterable[Status], round: int) -> tuple[Status, ...]:
    """Their bearer's turn in this round is over."""
    return tuple(
        Status(status.name, status.rounds - 1, round) if status.rounds and status.counted != round else status
        for status in statuses
        if status.rounds != 0 or status.counted == round
    )


def count_back(statuses: Iterable[Status], round: int) -> tuple[Status, ...]:
    """Their bearer's turn in this round is not over after all."""
    return tuple(
        Status(status.name, status.rounds + 1, round - 1)
        if status.rounds is not None and status.counted == round
        else status
        for status in statuses
    )
