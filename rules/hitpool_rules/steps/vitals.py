"""Steps that change a creature's HP, or its maximum."""

from msgspec.structs import replace

from hitpool_rules import health, limits, statuses
from hitpool_rules.errors import Refusal
from hitpool_rules.hunters import Growth
from hitpool_rules.state import Horror, Hunter
from hitpool_rules.steps.base import Step


class TakeDamage(Step, frozen=True):
    amount: int
    """After any scale, and before temporary HP."""

    def apply(self, creature: Hunter | Horror) -> Hunter | Horror:
        hp, temp_hp = health.damage(creature.hp, creature.temp_hp, self.amount)
        return replace(creature, hp=hp, temp_hp=temp_hp)


class TakeHealing(Step, frozen=True):
    amount: int

    def apply(self, creature: Hunter | Horror) -> Hunter | Horror:
        if statuses.find(creature.statuses, statuses.ANTIHEALING):
            return creature
        return replace(creature, hp=health.clamp(creature.hp + self.amount, creature.max_hp))


class MoveHp(Step, frozen=True):
    """A raw difference from a tabletop, which has already been through temporary HP and its own rules."""

    hp: int = 0
    temp_hp: int = 0

    def apply(self, creature: Hunter | Horror) -> Hunter | Horror:
        return replace(
            creature,
            hp=health.clamp(creature.hp + self.hp, creature.max_hp),
            temp_hp=health.clamp(creature.temp_hp + self.temp_hp, limits.POINTS),
        )


class SetHp(Step, frozen=True):
    hp: int

    def apply(self, creature: Hunter | Horror) -> Hunter | Horror:
        return replace(creature, hp=health.clamp(self.hp, creature.max_hp))


class Rest(Step, frozen=True):
    def apply(self, creature: Hunter | Horror) -> Hunter | Horror:
        return replace(creature, hp=creature.max_hp)


class SetMaximum(Step, frozen=True):
    max_hp: int
    hp_follows: bool = True
    """False for a tabletop's maximum, since the tabletop reports its own change in HP."""

    def apply(self, creature: Hunter | Horror) -> Hunter | Horror:
        if self.hp_follows:
            hp = health.follow_maximum(creature.hp, creature.max_hp, self.max_hp)
        else:
            hp = health.clamp(creature.hp, self.max_hp)
        if isinstance(creature, Hunter):
            return replace(creature, growth=creature.growth.with_maximum(self.max_hp), hp=hp)
        return replace(creature, max_hp=self.max_hp, hp=hp)


class GainLevel(Step, frozen=True):
    level: int
    roll: int | None = None
    """None takes the average."""

    def apply(self, hunter: Hunter) -> Hunter:
        now = hunter.growth.level
        if self.level != now + 1:
            raise Refusal("conflict", f"{hunter.name} is level {now} now, so the next is {now + 1}.")
        if now == hunter.growth.top_level:  # named, because the whole party may be levelling at once
            raise Refusal(
                "rule", f"{hunter.name} is at the top level, {now}. To go on, type in a new maximum HP."
            )
        return _grown(hunter, hunter.growth.level_up(self.roll))


class RerollDie(Step, frozen=True):
    die: int
    roll: int

    def apply(self, hunter: Hunter) -> Hunter:
        return _grown(hunter, hunter.growth.reroll(self.die, self.roll))


class SetDurability(Step, frozen=True):
    durability: int

    def apply(self, hunter: Hunter) -> Hunter:
        return _grown(hunter, hunter.growth.with_durability(self.durability))


def _grown(hunter: Hunter, growth: Growth) -> Hunter:
    limits.require_room(growth.max_hp, limits.POINTS, "HP", "Lower the maximum first.")
    return replace(hunter, growth=growth, hp=health.follow_maximum(hunter.hp, hunter.max_hp, growth.max_hp))
