"""A status on a creature, and how long it lasts. What it does is for the game to say.

A duration of N covers the first N turns of its bearer that begin after it was applied. A status that has run
out stays on its bearer, unseen, so that going back a turn can revive it.
"""

from collections.abc import Iterable

from msgspec import Struct

from hitpool_rules import limits
from hitpool_rules.game.base import Moment
from hitpool_rules.game.definition import Game


class Until(Struct, frozen=True, omit_defaults=True):
    """The start or the end of a creature's next turn. It counts that creature's turns as a status does."""

    creature: str
    at: Moment
    secret: bool = False
    """The creature was hidden when the status was applied."""
    turns_begun: int = 0
    in_turn: bool = False

    @property
    def has_come(self) -> bool:
        return self.turns_begun - (self.in_turn and self.at == "turn_end") > 0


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
    value: int | None = None
    """As it was given."""
    fallen: int = 0
    """How far its bearer's turns have lowered the value since."""
    hidden: bool = False
    damage: str | None = None
    """In place of what the game says."""
    until: Until | None = None
    save_ends: bool = False

    @property
    def rounds_left(self) -> int | None:
        """A turn that is going on counts as left."""
        return None if self.rounds is None else max(0, self.rounds - self.turns_begun + self.in_turn)

    @property
    def value_left(self) -> int | None:
        return None if self.value is None else max(0, self.value - self.fallen)

    @property
    def is_active(self) -> bool:
        return self.rounds_left != 0 and self.value_left != 0 and not (self.until and self.until.has_come)

    @property
    def label(self) -> str:
        """Such as "Frightened 2"."""
        return self.name if self.value is None else f"{self.name} {self.value_left}"


def active(statuses: Iterable[Status]) -> list[Status]:
    return [status for status in statuses if status.is_active]


def known_to_table(statuses: Iterable[Status]) -> list[Status]:
    """Only these count in formulas, since a number that moved would give a hidden one away."""
    return [status for status in statuses if status.is_active and not status.hidden]


def find(statuses: Iterable[Status], name: str) -> Status | None:
    """The active status of this name, in any letter case."""
    wanted = name.casefold()
    for status in statuses:
        if status.name.casefold() == wanted and status.is_active:
            return status
    return None


def without(statuses: Iterable[Status], name: str, keep_hidden: bool = False) -> tuple[Status, ...]:
    return tuple(
        status
        for status in statuses
        if status.name.casefold() != name.casefold() or (keep_hidden and status.hidden)
    )


def with_status(statuses: Iterable[Status], new: Status, keep_hidden: bool = False) -> tuple[Status, ...]:
    """Hidden ones have a limit of their own, or a refusal would tell a player that there are some."""
    others = without(statuses, new.name, keep_hidden)
    if sum(status.hidden == new.hidden for status in others) >= limits.STATUSES_PER_CREATURE:
        others = tuple(each for each in others if each.is_active or each.hidden != new.hidden)
    count = sum(status.hidden == new.hidden for status in others) + 1
    limits.require_room(count, limits.STATUSES_PER_CREATURE, "statuses a creature", "Remove one first.")
    return (*others, new)


def damage_of(status: Status, game: Game) -> str | None:
    rule = game.status_rule(status.name)
    return status.damage or (rule.damage if rule else None)


def blocking_healing(statuses: Iterable[Status], game: Game) -> list[Status]:
    return active(each for each in statuses if (rule := game.status_rule(each.name)) and rule.blocks_healing)


def due(statuses: Iterable[Status], round: int, game: Game) -> list[Status]:
    """Those whose damage has yet to be dealt or skipped as their bearer's turn in this round begins."""
    if game.turns.status_damage != "turn_start":
        return []
    return [
        status
        for status in active(statuses)
        if status.in_turn and status.answered_round < round and damage_of(status, game)
    ]
