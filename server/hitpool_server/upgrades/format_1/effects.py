"""Works out the steps that a format 1 action took, from what it left."""

from collections.abc import Iterator

from msgspec.structs import replace

from hitpool_rules import steps
from hitpool_rules.effects import Effect, effect_of, effects_of
from hitpool_rules.log import Line
from hitpool_rules.state import Encounter, Entity, Horror, Hunter
from hitpool_rules.steps import AnyStep

_DAMAGE = ("damage", "approve_hit", "status_damage")
_TABLETOP = ("sync_hp", "settle_link", "link_tokens")


def effects_on(line: Line, before: Entity | None, after: Entity | None) -> tuple[Effect, ...]:
    """Plain edits for all but the numbers, and then a step for those."""
    step: AnyStep | None = None
    numbers: tuple[str, ...] = ()
    if isinstance(before, Hunter | Horror) and isinstance(after, Hunter | Horror):
        step = next(_vital_steps(line, before, after), None)
        numbers = ("hp", "temp_hp", "growth" if isinstance(after, Hunter) else "max_hp")
    elif isinstance(before, Encounter) and isinstance(after, Encounter) and before.pool != after.pool:
        old, new = before.pool, after.pool
        step = steps.AdjustPool(new.hp - old.hp, new.boss - old.boss, new.spell - old.spell)
        numbers = ("pool",)
    if step is None or after is None or line.undoes:
        return (effect_of(before, after),) if before != after else ()
    edited = replace(after, **{field: getattr(before, field) for field in numbers})
    return effects_of(before, [(edited, None), (after, step)])


def _vital_steps(line: Line, before: Hunter | Horror, after: Hunter | Horror) -> Iterator[AnyStep]:
    """The first is the one that fits."""
    gained, temp_gained = after.hp - before.hp, after.temp_hp - before.temp_hp
    is_target = before.id in (line.targets or ())
    if line.kind in _DAMAGE and before.id in (line.applied or ()):
        # The scale was not stored. So where overkill hides what was taken, it is the amount announced.
        lost = -gained - temp_gained
        yield steps.TakeDamage(lost if after.hp else max(lost, line.amount or 0))
    if line.kind == "heal" and is_target:
        yield steps.TakeHealing(line.amount or gained)
    if line.kind == "set_hp" and is_target:
        yield steps.SetHp(after.hp)
    if line.kind == "set_temp_hp" and is_target:
        yield steps.Overwrite({"temp_hp": after.temp_hp})
    if line.kind == "rest" and is_target:
        yield steps.Rest()
    if isinstance(before, Hunter) and isinstance(after, Hunter):
        yield from _growth_steps(line, before, after)
    if before.max_hp != after.max_hp and before.max_hp and line.kind in ("edit_creature", *_TABLETOP):
        yield steps.SetMaximum(after.max_hp, hp_follows=line.kind == "edit_creature")
    if line.kind in _TABLETOP:
        yield steps.MoveHp(gained, temp_gained)


def _growth_steps(line: Line, before: Hunter, after: Hunter) -> Iterator[AnyStep]:
    old, new = before.growth, after.growth
    if line.kind == "level_up" and new.level != old.level:
        yield steps.GainLevel(new.level, new.dice[-1].value if len(new.dice) > len(old.dice) else None)
    if line.kind == "set_durability":
        yield steps.SetDurability(new.durability)
    if line.kind == "reroll":
        for index, (old_die, new_die) in enumerate(zip(old.dice, new.dice, strict=False)):
            if old_die != new_die:
                yield steps.RerollDie(index, new_die.value)
