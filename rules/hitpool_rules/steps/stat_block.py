"""Steps that change stats, defences and counters, with whatever the game makes follow from that."""

from typing import ClassVar

from msgspec.structs import replace

from hitpool_rules import life, limits, prompts
from hitpool_rules.game.damage import Defense
from hitpool_rules.game.definition import Game
from hitpool_rules.game.prompts import Outcome
from hitpool_rules.numbers import Holder, counters_of, counters_with
from hitpool_rules.stat_blocks import merged
from hitpool_rules.state import Counter, Creature, Encounter, Needs, Room
from hitpool_rules.steps.base import Step


class SetStatBlock(Step, frozen=True):
    """With nothing to set, it still works the creature out again, as after a new level or game."""

    stats: dict[str, int | None] = {}
    defenses: tuple[Defense, ...] | None = None
    counters: dict[str, Counter | None] = {}

    def apply(self, creature: Creature, game: Game) -> Creature:
        changed = replace(
            creature,
            stats=merged(creature.stats, self.stats, limits.STATS_PER_CREATURE, "stats"),
            defenses=creature.defenses if self.defenses is None else self.defenses,
            counters=merged(creature.counters, self.counters, limits.COUNTERS_PER_CREATURE, "counters"),
        )
        return life.settled(creature, changed, game)


class MoveCounter(Step, frozen=True):
    needs_entity: ClassVar[bool] = False
    key: str
    by: int

    def apply(self, holder: Holder, game: Game) -> Holder:
        value = counters_of(holder, game).get(self.key, Counter(0)).value + self.by
        changed = replace(holder, counters=counters_with(holder, game, self.key, value))
        if isinstance(holder, Encounter) or isinstance(changed, Encounter):
            return changed
        return life.settled(holder, changed, game)


class TakeOutcome(Step, frozen=True):
    """It does nothing if an undo has taken away the reason for asking, as with a death save of the living."""

    outcome: Outcome
    needs: Needs = Needs()

    def apply(self, creature: Creature, game: Game) -> Creature:
        return life.undergo(creature, game, self.outcome) if prompts.meets(creature, self.needs) else creature


class Discover(Step, frozen=True):
    """The party learns of enemies' defences. When the room can hold no more, the oldest go."""

    defenses: dict[str, tuple[str, ...]]
    """Their keys, by the kind of enemy."""

    def apply(self, room: Room, game: Game) -> Room:
        learned = {}
        for enemy, keys in self.defenses.items():
            known = room.discovered.get(enemy, ())
            if new := [key for key in keys if key not in known]:
                learned[enemy] = (*known, *new)[-limits.DEFENSES_PER_CREATURE :]
        if not learned:
            return room
        discovered = room.discovered | learned
        while len(discovered) > limits.DISCOVERED_ENEMIES:
            del discovered[next(iter(discovered))]
        return replace(room, discovered=discovered)
