"""Dice expressions such as `2d6+3`, and their odds. Randomness always comes in as an argument."""

import re
from collections.abc import Callable
from functools import lru_cache
from math import comb

from msgspec import Struct

from hitpool_rules import limits
from hitpool_rules.errors import Refusal

Roller = Callable[[int], int]
"""Given a die's sides, returns a face from 1 to that number."""

_TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)\s*d\s*([0-9]+)|([0-9]+))\s*", re.IGNORECASE)
_MOST_BARS = 24


class Roll(Struct, frozen=True):
    total: int
    faces: tuple[int, ...] = ()


class Dice(Struct, frozen=True):
    """A parsed expression: the sides of each die, negative where it is subtracted, plus a number."""

    sides: tuple[int, ...]
    bonus: int

    def roll(self, roller: Roller) -> Roll:
        """Roll each die once. A total below 0 counts as 0."""
        faces = tuple(roller(abs(sides)) for sides in self.sides)
        total = sum(face if sides > 0 else -face for face, sides in zip(faces, self.sides, strict=True))
        return Roll(max(0, total + self.bonus), faces)


def parse(text: str) -> Dice:
    """Read `NdS` terms and whole numbers joined by + or -."""
    if len(text) > limits.DICE_CHARACTERS:
        raise Refusal("invalid", f"Write dice in {limits.DICE_CHARACTERS} characters or fewer.")
    dice: list[int] = []
    bonus = position = 0
    while position < len(text) or not position:
        term = _TERM.match(text, position)
        # The first term has no sign, and each later one needs one.
        if term is None or bool(term[1]) != bool(position):
            raise Refusal("invalid", f"Can't read {text!r} as dice. Write a number, or dice like 2d6+3.")
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            bonus += sign * int(term[4])
        else:
            count, sides = int(term[2] or 1), int(term[3])
            if not 1 <= sides <= limits.DIE_SIDES:
                raise Refusal("invalid", f"A die has 1 to {limits.DIE_SIDES:,} sides.")
            if not 1 <= count <= limits.DICE - len(dice):
                raise Refusal("invalid", f"Roll 1 to {limits.DICE} dice at a time.")
            dice += [sign * sides] * count
        position = term.end()
    if bonus + sum(max(sides, -1) for sides in dice) > limits.POINTS:
        raise Refusal("invalid", f"That could come to more than {limits.POINTS:,}. Use a smaller amount.")
    return Dice(tuple(dice), bonus)


def require_face(face: int, sides: int) -> int:
    """Check a real die that somebody typed in."""
    if not 1 <= face <= sides:
        raise Refusal("invalid", f"A d{sides} can't show {face}. Type a number from 1 to {sides}.")
    return face


class Bar(Struct, frozen=True):
    """The chance, from 0 to 1, of a total from `low` to `high`."""

    low: int
    high: int
    chance: float


@lru_cache(maxsize=256)
def odds(count: int, sides: int, bonus: int = 0) -> tuple[Bar, ...]:
    """The exact spread of `count` dice plus `bonus`, in at most 24 bars."""

    def ways_up_to(total: int) -> int:  # inclusion-exclusion over the dice that would pass their top face
        overshoots = range(min(count, (total - count) // sides) + 1)
        return sum((-1) ** k * comb(count, k) * comb(total - k * sides, count) for k in overshoots)

    highest = count * sides
    width = -(-(highest - count + 1) // _MOST_BARS)
    bars, below = [], 0
    for low in range(count, highest + 1, width):
        high = min(low + width - 1, highest)
        ways = ways_up_to(high)
        bars.append(Bar(low + bonus, high + bonus, round((ways - below) / sides**count, 4)))
        below = ways
    return tuple(bars)
