"""A Hunter's maximum HP.

The raw dice are kept and the maximum is derived, so a change of Durability counts back to level 1
and the order of changes never matters.
"""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from hitpool_rules.dice import require_face
from hitpool_rules.errors import Refusal

HIT_DIE = 8
AVERAGE = 5  # stands in for one die; level 1 has two
REROLL_UP_TO = 3
TOP_LEVEL = 18
TOP_LEVEL_KNOWN = 100  # a Hunter entered with a known maximum may come from any game


class Die(Struct, frozen=True):
    level: int
    value: int
    can_reroll: bool


class Growth(Struct, frozen=True, omit_defaults=True):
    """All that a Hunter's maximum is made of. Start from `average`, `rolled` or `known`."""

    level: int
    durability: int
    dice: tuple[Die, ...] = ()
    fixed: int = 0
    """HP that came from averages or was typed in."""
    top_level: int = TOP_LEVEL

    def __post_init__(self) -> None:
        if not 1 <= self.level <= self.top_level:
            raise Refusal(
                "rule",
                f"A Hunter's level runs from 1 to {self.top_level}. To go past it, type in their maximum HP.",
            )

    @classmethod
    def average(cls, level: int = 1, durability: int = 0) -> Self:
        return cls(level, durability, fixed=AVERAGE * (level + 1))

    @classmethod
    def rolled(cls, rolls: Sequence[int], durability: int = 0) -> Self:
        """From two dice for level 1 and one for each later level."""
        dice = tuple(_fresh_die(max(1, index), value) for index, value in enumerate(rolls))
        return cls(len(rolls) - 1, durability, dice)

    @classmethod
    def known(cls, max_hp: int, level: int = 1, durability: int = 0) -> Self:
        return cls(level, durability, fixed=max_hp - durability * level, top_level=TOP_LEVEL_KNOWN)

    @property
    def max_hp(self) -> int:
        return max(1, self.fixed + self._earned)

    @property
    def _earned(self) -> int:
        return sum([die.value for die in self.dice], self.durability * self.level)

    def level_up(self, roll: int | None = None) -> Self:
        """Gain a level with this die, or with the average. Earlier rerolls lapse."""
        level = self.level + 1
        dice = tuple(replace(die, can_reroll=False) for die in self.dice)
        if roll is None:
            return replace(self, level=level, dice=dice, fixed=self.fixed + AVERAGE)
        return replace(self, level=level, dice=(*dice, _fresh_die(level, roll)))

    def reroll(self, die: int, roll: int) -> Self:
        """Replace the die at this index. The new roll stands even if it is lower."""
        if not 0 <= die < len(self.dice):
            raise Refusal("invalid", "This Hunter has no such die. Pick one of the dice that they rolled.")
        if not self.dice[die].can_reroll:
            raise Refusal("rule", "Only a 1, 2 or 3 may be rerolled, once, and before the next level.")
        new = Die(self.dice[die].level, require_face(roll, HIT_DIE), can_reroll=False)
        return replace(self, dice=(*self.dice[:die], new, *self.dice[die + 1 :]))

    def with_durability(self, durability: int) -> Self:
        return replace(self, durability=durability)

    def with_maximum(self, max_hp: int) -> Self:
        """Take a typed maximum. Later levels, rerolls and Durability apply on top of it."""
        return replace(self, fixed=max_hp - self._earned, top_level=TOP_LEVEL_KNOWN)


def _fresh_die(level: int, value: int) -> Die:
    return Die(level, require_face(value, HIT_DIE), can_reroll=value <= REROLL_UP_TO)
