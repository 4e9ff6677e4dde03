"""Steps that put statuses on a creature, take them off, and count their turns."""

from typing import ClassVar

from msgspec.structs import replace

from hitpool_rules import limits, statuses
from hitpool_rules.state import Creature
from hitpool_rules.statuses import Status
from hitpool_rules.steps.base import Step


class AddStatus(Step, frozen=True):
    status: Status

    def apply(self, creature: Creature) -> Creature:
        others = _without(creature, self.status.name)
        if len(others) >= limits.STATUSES_PER_CREATURE:
            others = statuses.active(others)  # those that have run out make way
        limits.require_room(
            len(others) + 1, limits.STATUSES_PER_CREATURE, "statuses a creature", "Remove one first."
        )
        return replace(creature, statuses=(*others, self.status))


class RemoveStatus(Step, frozen=True):
    name: str

    def apply(self, creature: Creature) -> Creature:
        return replace(creature, statuses=tuple(_without(creature, self.name)))


def _without(creature: Creature, name: str) -> list[Status]:
    return [status for status in creature.statuses if status.name.casefold() != name.casefold()]


class _OnEachStatus(Step, frozen=True):
    needs_entity: ClassVar[bool] = False

    def apply(self, creature: Creature) -> Creature:
        return replace(creature, statuses=tuple(filter(None, map(self.change, creature.statuses))))

    def change(self, status: Status) -> Status | None:
        raise NotImplementedError


class CountTurn(_OnEachStatus, frozen=True):
    """The bearer's turn begins or ends. With `back`, it has not begun, or not ended, after all."""

    begins: bool
    back: bool = False

    def change(self, status: Status) -> Status:
        if self.begins and self.back:
            return replace(status, turns_begun=max(0, status.turns_begun - 1), in_turn=False)
        if self.begins:
            return replace(status, turns_begun=status.turns_begun + 1, in_turn=True)
        if self.back:
            # A status that was applied during that turn, or later, had not counted it.
            return replace(status, in_turn=status.turns_begun > 0)
        return replace(status, in_turn=False)


class AnswerDamage(_OnEachStatus, frozen=True):
    """A status's damage for this round has been dealt or skipped."""

    name: str
    round: int

    def change(self, status: Status) -> Status:
        return replace(status, answered_round=self.round) if status.name == self.name else status


class LeaveFight(_OnEachStatus, frozen=True):
    """Statuses keep the turns that they have left, to be counted afresh in the next fight."""

    def change(self, status: Status) -> Status | None:
        left = replace(status, in_turn=False).rounds_left
        return None if left == 0 else Status(status.name, left, status.action)
