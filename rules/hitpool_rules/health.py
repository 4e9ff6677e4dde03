"""Damage, healing and bands. HP stays between 0 and the maximum, and nothing spills over."""

from typing import Literal

Band = Literal["unhurt", "hurt", "bloodied", "critical", "down"]


def scaled(amount: int, scale: float) -> int:
    """Apply resistance (0.5, rounded down) or vulnerability (2)."""
    return int(amount * scale)


def damage(hp: int, temp_hp: int, amount: int) -> tuple[int, int]:
    """HP and temporary HP after a hit. Temporary HP goes first."""
    absorbed = min(temp_hp, amount)
    return max(0, hp - amount + absorbed), temp_hp - absorbed


def clamp(hp: int, max_hp: int) -> int:
    return max(0, min(hp, max_hp))


def follow_maximum(hp: int, old_max: int, new_max: int) -> int:
    """HP after the maximum changes: damage taken stays, but nobody falls or gets up because of it."""
    return max(1, hp + new_max - old_max) if hp else 0


def band(hp: int, max_hp: int) -> Band:
    """All that players see of an enemy's health by default."""
    if hp == 0:
        return "down"
    if hp * 4 <= max_hp:
        return "critical"
    if hp * 2 <= max_hp:
        return "bloodied"
    return "hurt" if hp < max_hp else "unhurt"
