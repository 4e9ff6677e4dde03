"""Obscured's encounter budget, and its split among the Horrors.

Shares always add up to the budget, and every Horror gets at least 1 HP.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from hitpool_rules.errors import Refusal

HorrorRole = Literal["solo", "elite", "group"]

BUDGET_DIE = 6
_FRACTIONS = {"1/8": 0.125, "1/4": 0.25, "1/2": 0.5}
LEVELS = ("0", *_FRACTIONS, *map(str, range(1, 26)))
_BASES = (
    *(4, 5, 8, 10, 16, 30, 46, 64, 80, 100, 120, 140, 170, 190, 220),
    *(250, 280, 310, 350, 380, 420, 460, 500, 540, 580, 630, 670, 720, 770),
)
BASE = dict(zip(LEVELS, _BASES, strict=True))
_BY_VALUE = {_FRACTIONS.get(level) or int(level): level for level in LEVELS}


class Contender(Struct, frozen=True):
    """A Horror, as far as the budget cares."""

    id: str
    level: str
    role: HorrorRole
    cm: int | None = None
    """The usual one for its level when None."""


def parse_level(level: str | float) -> str:
    """The table's spelling of a level: 0.25, "0.25" and "1/4" all give "1/4"."""
    if isinstance(level, str) and level.strip() in BASE:
        return level.strip()
    try:
        return _BY_VALUE[float(level)]
    except (KeyError, ValueError, OverflowError):
        raise Refusal("rule", "A Horror's level is 0, 1/8, 1/4, 1/2, or a whole number up to 25.") from None


def usual_cm(level: str) -> int:
    if level in ("0", "1/8"):
        return -1
    return 0 if level in _FRACTIONS else (int(level) + 1) // 2


def cm_of(level: str, cm: int | None) -> int:
    return usual_cm(level) if cm is None else cm


def called_for(cast: Sequence[Contender]) -> tuple[int, int]:
    """The base and the number of d6 for a cast. The two highs may belong to different Horrors."""
    if not cast:
        raise Refusal("conflict", "No Horror draws on the budget. Add one with a level and a role first.")
    base = max(BASE[horror.level] for horror in cast)
    return base, max(1, *(cm_of(horror.level, horror.cm) for horror in cast))


def split(total: int, cast: Sequence[Contender]) -> dict[str, int]:
    """The default shares. Spare points go to higher levels first, and among equals in the order given."""
    solos, elites, group = ([h for h in cast if h.role == role] for role in ("solo", "elite", "group"))
    if solos and len(cast) > 1:
        raise Refusal("rule", "A Solo with other Horrors has no default split. Give a custom split.")
    if elites and group:
        half = total // 2
        shares = _equal_parts(half, elites, "Elites") | _equal_parts(total - half, group, "Group Horrors")
    else:
        shares = _equal_parts(total, cast, "Horrors")
    return {horror.id: shares[horror.id] for horror in cast}


def _equal_parts(share: int, horrors: Sequence[Contender], plural: str) -> dict[str, int]:
    if not horrors or share < len(horrors):
        raise Refusal(
            "rule",
            f"{share} HP can't give each of the {plural} ({len(horrors)}) at least 1. "
            "Use a larger budget, fewer Horrors, or a custom split.",
        )
    part, spare = divmod(share, len(horrors))
    ranked = sorted(horrors, key=lambda horror: -BASE[horror.level])
    return {horror.id: part + (rank < spare) for rank, horror in enumerate(ranked)}


def custom_split(total: int, cast: Sequence[Contender], shares: Mapping[str, int]) -> dict[str, int]:
    """Check the GM's own shares."""
    if any(shares.get(horror.id, 0) < 1 for horror in cast):
        raise Refusal("rule", "Every Horror needs at least 1 HP. Give each one a share.")
    checked = {horror.id: shares[horror.id] for horror in cast}
    if left := total - sum(checked.values()):
        fix = f"Assign {left} more" if left > 0 else f"Take {-left} away"
        raise Refusal("rule", f"The shares add up to {total - left}, but the budget is {total}. {fix}.")
    return checked


def warnings(cast: Sequence[Contender], shares: Mapping[str, int]) -> list[str]:
    """What is legal about a split, but probably not meant."""
    elite = min((shares[h.id] for h in cast if h.role == "elite"), default=None)
    group = max((shares[h.id] for h in cast if h.role == "group"), default=0)
    if elite is None or group <= elite:
        return []
    return [f"A Group Horror gets {group} HP, more than an Elite's {elite}. A custom split can change that."]
