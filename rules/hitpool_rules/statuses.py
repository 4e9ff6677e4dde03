"""Obscured's statuses, and how long they last. Any other name is a plain label.

A duration of N covers the first N turns of its bearer that begin after it was applied. A status that has run
out stays on its bearer, unseen, so that going back a turn can revive it.
"""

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
    """How many of its bearer's turns it was given for."""
    action: str | None = None
    """The action that applied it."""
    turns_begun: int = 0
    """How many of its bearer's turns have begun since."""
    in_turn: bool = False
    """Whether the last of those turns is still going on."""
    answered_round: int = 0
    """The last round in which its damage was dealt or skipped."""

    @property
    def rounds_left(self) -> int | None:
        """A turn that is going on counts as left."""
        return None if self.rounds is None else max(0, self.rounds - self.turns_begun + self.in_turn)


def spelling(name: str) -> str:
    """The game's spelling of a status typed in any letter case."""
    return _SPELLING.get(name.casefold(), name)


def active(statuses: Iterable[Status]) -> list[Status]:
    return [status for status in statuses if status.rounds_left != 0]


def find(statuses: Iterable[Status], name: str) -> Status | None:
    """The active status of this name, in any letter case."""
    return next((status for status in active(statuses) if status.name.casefold() == name.casefold()), None)


def due(statuses: Iterable[Status], round: int) -> list[Status]:
    """Those whose damage has yet to be dealt or skipped on their bearer's turn in this round."""
    return [
        status
        for status in active(statuses)
        if status.name in DAMAGE_DIE and status.in_turn and status.answered_round < round
    ]
