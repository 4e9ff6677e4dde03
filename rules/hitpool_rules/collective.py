"""Collective HP: a hit on monsters is a debt, paid with sacrifices or from the shared pool.

The pool never goes below 0, and sacrificing every target is always legal, so a hit can always be settled.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hitpool_rules.errors import Refusal

Leftover = Literal["forgiven", "pool"]
"""What becomes of unpaid damage once every target is sacrificed."""

MOST_CHOICES = 8


class Pool(Struct, frozen=True):
    hp: int = 0
    boss: int = 0
    spell: int = 0


class Target(Struct, frozen=True):
    """A monster that was hit."""

    id: str
    worth: int
    boss: bool = False
    monster_class: str = ""


class Debt(Struct, frozen=True):
    """One hit: a single total, however many monsters it touches."""

    amount: int
    targets: Sequence[Target]
    drains: bool = False
    """Whether what is left after sacrificing every target still comes out of the hit points."""


class Cost(Struct, frozen=True, omit_defaults=True):
    """What the pool has to pay of a hit, after the sacrifices."""

    points: int
    boss: bool = False
    """Boss points pay it, not hit points."""
    drains: bool = False
    """It takes whatever the pool has of it, and is never refused."""

    def take_from(self, pool: Pool) -> Pool:
        held, kind = (pool.boss, "boss") if self.boss else (pool.hp, "hit")
        if self.points > held and not self.drains:
            raise Refusal(
                "rule", f"That leaves {self.points} to pay from {held} {kind} points. Sacrifice more."
            )
        left = max(0, held - self.points)
        return replace(pool, boss=left) if self.boss else replace(pool, hp=left)


def cost(debt: Debt, sacrifice: Collection[str]) -> Cost:
    """What is left of `debt` after paying with these monsters. Paying too much gives nothing back."""
    ids = set(sacrifice)
    fallen = [target for target in debt.targets if target.id in ids]
    if len(fallen) != len(ids):
        raise Refusal("rule", "Only monsters that this hit touched can be sacrificed for it.")
    return _cost_after(debt, fallen, _count_bosses(debt.targets))


def _cost_after(debt: Debt, fallen: Sequence[Target], bosses_hit: int) -> Cost:
    owed, standing = max(0, debt.amount - _worth_of(fallen)), len(debt.targets) - len(fallen)
    if not standing:
        return Cost(owed, drains=True) if debt.drains else Cost(0)
    only_bosses_stand = standing <= bosses_hit and standing == bosses_hit - _count_bosses(fallen)
    return Cost(owed, boss=only_bosses_stand)


def _worth_of(targets: Sequence[Target]) -> int:
    return sum([target.worth for target in targets])


def _count_bosses(targets: Sequence[Target]) -> int:
    return sum([target.boss for target in targets])


def settle(pool: Pool, debt: Debt, sacrifice: Collection[str]) -> Pool:
    """The pool after paying `debt` with these monsters."""
    return cost(debt, sacrifice).take_from(pool)


def choices(pool: Pool, debt: Debt) -> list[tuple[tuple[Target, ...], Pool]]:
    """A few legal ways to settle, each with the pool that it leaves, the smallest sacrifice first."""
    found: list[tuple[tuple[Target, ...], Pool]] = []
    bosses_hit = _count_bosses(debt.targets)
    for candidate in _candidates(pool, debt):
        fallen = tuple(candidate)
        if not any(_are_alike(fallen, other) for other, _ in found):
            with suppress(Refusal):
                found.append((fallen, _cost_after(debt, fallen, bosses_hit).take_from(pool)))
        if len(found) == MOST_CHOICES:
            break
    return sorted(found, key=lambda choice: (_worth_of(choice[0]), len(choice[0])))


def _are_alike(one: Sequence[Target], other: Sequence[Target]) -> bool:
    """Whether they are as many of each class."""
    if len(one) != len(other):
        return False
    return one == other or sorted(map(_class_of, one)) == sorted(map(_class_of, other))


def _class_of(target: Target) -> tuple[str, int, bool]:
    return target.monster_class, target.worth, target.boss


def _candidates(pool: Pool, debt: Debt) -> Iterator[Sequence[Target]]:
    """Sacrifices worth offering, the most telling first. Their number grows with the targets, no faster."""
    cheapest = sorted(debt.targets, key=lambda target: (target.boss, target.worth))
    yield ()
    yield cheapest
    yield _enough(cheapest, debt.amount)
    yield _enough(cheapest, debt.amount - pool.hp)
    classes: dict[tuple[str, int, bool], list[Target]] = {}
    for target in cheapest:
        classes.setdefault(_class_of(target), []).append(target)
    covers = [_enough(members, debt.amount) for members in classes.values()]
    yield from covers
    if cheapest[-1].boss:
        yield [target for target in cheapest if not target.boss]  # then boss points pay
    for count in range(1, MOST_CHOICES):
        yield from (cover[:count] for cover in covers if count < len(cover))


def _enough(targets: Sequence[Target], amount: int) -> Sequence[Target]:
    """The shortest start of `targets` that is worth `amount`, or all of them."""
    for count, target in enumerate(targets):
        if amount <= 0:
            return targets[:count]
        amount -= target.worth
    return targets
