"""What an action did to each entity, in a form that can be both taken back and done again."""

from collections.abc import Sequence
from typing import Any, cast

from msgspec import Struct

from hitpool_rules import edits
from hitpool_rules.edits import Edit
from hitpool_rules.errors import Refusal
from hitpool_rules.game.definition import Game
from hitpool_rules.state import Entity
from hitpool_rules.steps import AnyStep, CountTurn, MoveHp, TakeDamage, TakeHealing


class Effect(Struct, frozen=True, omit_defaults=True):
    """One change to one entity."""

    edits: tuple[Edit, ...] = ()
    added: Entity | None = None
    removed: Entity | None = None
    step: AnyStep | None = None
    """What brought the change about, if its result depends on the entity. The rest is what it came to."""

    def take_back(self, entity: Entity | None) -> Entity | None:
        """The entity as it was before, given how it was just after."""
        if self.added or self.removed:
            return self.removed
        return edits.apply(entity, edits.opposite(self.edits)) if entity and self.edits else entity

    def do_again(self, entity: Entity | None, game: Game) -> Entity | None:
        """The same change to an entity with another past. Raises `Refusal` if that makes no sense."""
        if self.added:
            if entity:
                raise Refusal("conflict", "What this adds is there already.")
            return self.added
        if entity is None:
            needs_entity = self.step.needs_entity if self.step else not self.removed
            if needs_entity:
                raise Refusal("conflict", "What this changes is not there.")
            return None
        if self.step:
            return self.step.apply(cast(Any, entity), game)
        return None if self.removed else edits.apply(entity, self.edits)

    @property
    def is_damage_or_healing(self) -> bool:
        return isinstance(self.step, (TakeDamage, TakeHealing, MoveHp))

    @property
    def counts_a_turn(self) -> bool:
        return isinstance(self.step, CountTurn)


Effects = dict[str, tuple[Effect, ...]]
"""By entity, in the order that they happened. They never hold a member or a secret."""


def effect_of(before: Entity | None, after: Entity | None, step: AnyStep | None = None) -> Effect:
    if before and after:
        return Effect(edits.between(before, after), step=step)
    return Effect(added=after, removed=before, step=step)


def effects_of(
    first: Entity | None, versions: Sequence[tuple[Entity | None, AnyStep | None]]
) -> tuple[Effect, ...]:
    """From `first` through each later version, which comes with the step that made it, if one did."""
    if first is None:
        # However an action built up a new entity, all that matters is what it added.
        return (Effect(added=last),) if (last := versions[-1][0]) else ()
    effects = []
    for entity, step in versions:
        if step or entity != first:
            effects.append(effect_of(first, entity, step))
        first = entity
    return tuple(effects)
