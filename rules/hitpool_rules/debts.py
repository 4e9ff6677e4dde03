"""A waiting hit on monsters, put in the terms of `collective`."""

from collections import Counter
from collections.abc import Callable, Iterable

from hitpool_rules.collective import Debt, Pool, Target
from hitpool_rules.state import Encounter, Entity, Hit, Monster


def debt_of(hit: Hit, encounter: Encounter, get: Callable[[str], Entity | None]) -> Debt:
    targets = {
        monster.id: Target(monster.id, monster.worth, monster.boss, monster.monster_class)
        for monster in map(get, hit.targets)
        if isinstance(monster, Monster)
    }
    drains = encounter.leftover == "pool" and any(
        isinstance(other, Monster) and not (other.sacrificed or other.hidden or other.id in targets)
        for other in map(get, encounter.creatures)
    )
    return Debt(hit.amount, list(targets.values()), drains)


def describe(fallen: Iterable[Target], before: Pool, after: Pool) -> str:
    """Such as "sacrifice 1 Minion, pool 10 → 8"."""
    counts = Counter([target.monster_class for target in fallen])
    choice = (
        "sacrifice " + " + ".join(f"{n} × {name}" if n > 1 else f"1 {name}" for name, n in counts.items())
        if counts
        else "pay"
    )
    if before.boss != after.boss:
        return f"{choice}, boss points {before.boss} → {after.boss}"
    return (
        f"{choice}, pool {before.hp} → {after.hp}" if before != after else f"{choice}, pool stays {after.hp}"
    )
