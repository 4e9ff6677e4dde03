"""Which views a change may have put out of date, so that the work of redrawing follows what changed."""

from collections.abc import Iterable, Sequence

from hitpool_rules.numbering import stem_of
from hitpool_rules.state import (
    Being,
    Creature,
    Encounter,
    Entity,
    Horror,
    Hunter,
    Link,
    Monster,
    Prompt,
    Room,
    RoomGame,
    Squad,
    State,
    TurnMove,
    Writer,
    life_of,
    on_table,
)

OldAndNew = tuple[Entity | None, Entity | None]


class CreatureIndex:
    """By a creature, the links and prompts whose views show something of it."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self._ids: dict[str, dict[str, None]] = {}
        self.follow((None, entity) for entity in entities)

    def follow(self, changes: Iterable[OldAndNew]) -> None:
        for old, new in changes:
            if old and (creature := _creature_shown_by(old)):
                del self._ids[creature][old.id]
                if not self._ids[creature]:
                    del self._ids[creature]
            if new and (creature := _creature_shown_by(new)):
                self._ids.setdefault(creature, {})[new.id] = None

    def showing(self, creature: str) -> Iterable[str]:
        return self._ids.get(creature, ())


def _creature_shown_by(entity: Entity) -> str | None:
    if isinstance(entity, Link) or (isinstance(entity, Prompt) and entity.topic == "spend"):
        return entity.creature
    return None


class Stale:
    """Make it from the state as it is after the changes."""

    def __init__(self, state: State, index: CreatureIndex, changes: Sequence[OldAndNew]) -> None:
        self.whole: dict[str, Entity] = {}
        """The entities to draw again. For one that is gone, this has it as it was."""
        self.progress: set[str] = set()
        """The encounters of which only `gm.progress` and `table.progress` may have changed."""
        self.won: set[str] = set()
        """The encounters in which somebody fell or got up."""
        self.difficulties = False
        """Whether the party's levels changed, which are in every encounter's difficulty."""
        self._state = state
        self._links_moved = False
        for old, new in changes:
            self._follow(old, new)
        if state.hits:
            self._add(_hits_on(changes, state))
        for creature in [id for id, entity in self.whole.items() if isinstance(entity, Being)]:
            self._add(index.showing(creature))
        if self._links_moved and any(writer.combat for writer in state.writers.values()):
            self._add_turn_list()
        running = state.room.encounter
        if (
            self._links_moved
            or state.room.id in self.whole
            or running in self.whole
            or running in self.progress
        ):
            self._add(id for id, writer in state.writers.items() if writer.combat)

    def _add(self, ids: Iterable[str]) -> None:
        entities = self._state.entities
        self.whole.update((id, entities[id]) for id in ids if id in entities)

    def _add_turn_list(self) -> None:
        if running := self._state.room.encounter:
            self.progress.add(running)

    def _follow(self, old: Entity | None, new: Entity | None) -> None:
        state = self._state
        match entity := new or old:
            case None:
                return
            case TurnMove() | Squad():  # they show only in the turn list
                self._add_turn_list()
                return
            case Encounter() if isinstance(old, Encounter) and new:
                if (old.pool, old.leftover) != (entity.pool, entity.leftover):
                    self._add(entity.hits)
                if _beyond_progress(old) == _beyond_progress(entity):
                    self.progress.add(entity.id)
                    return
            case Being():
                self._follow_creature(old, new, entity)
            case Link():
                self._links_moved |= _token_of(old) != _token_of(new)
            case Writer() if _combatants_of(old) != _combatants_of(new):
                self._add_turn_list()
            case RoomGame():
                self._add([*state.creatures, *state.encounters, *state.prompts])
            case Room() if isinstance(old, Room):
                self._follow_room(old, entity)
        self.whole[entity.id] = entity

    def _follow_creature(self, old: Entity | None, new: Entity | None, creature: Creature) -> None:
        if isinstance(creature, Hunter):
            self.difficulties |= _weight_in_party(old) != _weight_in_party(new)
        elif _in_cast(old) != _in_cast(new):
            self._add([creature.encounter])
        if not (isinstance(old, Being) and isinstance(new, Being)):
            self._add_turn_list()
            return
        has_new_life = life_of(old) != life_of(new)
        if has_new_life and not isinstance(creature, Hunter):
            self.won.add(creature.encounter)
        if has_new_life or old.statuses != new.statuses:
            self._add_turn_list()

    def _follow_room(self, old: Room, new: Room) -> None:
        state = self._state
        if old.party != new.party:
            self._add_turn_list()
        if old.discovered != new.discovered:
            names = old.discovered.keys() | new.discovered.keys()
            names = {name for name in names if old.discovered.get(name) != new.discovered.get(name)}
            self._add(id for id, each in state.creatures.items() if stem_of(each.name).casefold() in names)
        if (old.settings.enemy_hp, old.encounter) != (new.settings.enemy_hp, new.encounter):
            shown = (state.encounters.get(id or "") for id in (old.encounter, new.encounter))
            self._add(id for encounter in shown if encounter for id in encounter.creatures)


def _beyond_progress(encounter: Encounter) -> tuple[object, ...]:
    """What the rest of its view reads of it. A boss with no boss points is warned of."""
    return (
        encounter.mode,
        encounter.status,
        encounter.creatures,
        encounter.budget,
        encounter.copied,
        encounter.pool.boss > 0,
    )


def _in_cast(enemy: Entity | None) -> tuple[object, ...] | None:
    """What its encounter's plan, warnings, difficulty and lists read of it."""
    if isinstance(enemy, Horror):
        return (
            enemy.hidden,
            enemy.no_hp,
            enemy.squad,
            enemy.level,
            enemy.role,
            enemy.cm,
            enemy.typed,
            enemy.max_hp,
        )
    if isinstance(enemy, Monster):
        return enemy.hidden, enemy.boss and not enemy.sacrificed
    return None


def _weight_in_party(entity: Entity | None) -> int:
    return entity.growth.level if isinstance(entity, Hunter) and not entity.ally else 0


def _token_of(link: Entity | None) -> tuple[str, str, str] | None:
    return (link.tabletop, link.ref, link.creature) if isinstance(link, Link) else None


def _combatants_of(writer: Entity | None) -> tuple[object, ...] | None:
    combat = writer.combat if isinstance(writer, Writer) else None
    return (combat.encounter, combat.order) if combat else None


# Waiting hits


def _hits_on(changes: Sequence[OldAndNew], state: State) -> list[str]:
    """The hits that show something which changed in these creatures."""
    room = state.room
    sources, targets, standing = set[str](), set[str](), set[str]()
    for old, new in changes:
        if not isinstance(creature := new or old, Being):
            continue
        if _is_seen(old, room) != _is_seen(new, room):
            sources.add(creature.id)
        if _as_target(old) != _as_target(new):
            targets.add(creature.id)
        if _stands_in_view(old) != _stands_in_view(new):
            standing.add(creature.id)
    hits = _hits_that_may_drain(standing, state) if standing else []
    if sources or targets:
        hits += [
            id
            for id, hit in state.hits.items()
            if hit.source in sources or not targets.isdisjoint(hit.targets)
        ]
    return hits


def _hits_that_may_drain(changed: set[str], state: State) -> list[str]:
    """A hit drains while any monster that it missed stands. If one of those is unchanged, so is the hit."""
    encounter = state.encounters.get(state.room.encounter or "")
    if encounter is None or encounter.leftover != "pool":
        return []
    unchanged = {id for id in encounter.creatures if _stands_in_view(state.creatures[id])} - changed
    return [id for id, hit in state.hits.items() if unchanged.issubset(hit.targets)]


def _is_seen(creature: Entity | None, room: Room) -> bool:
    return isinstance(creature, Being) and on_table(creature, room)


def _as_target(monster: Entity | None) -> tuple[object, ...] | None:
    return (monster.worth, monster.boss, monster.monster_class) if isinstance(monster, Monster) else None


def _stands_in_view(monster: Entity | None) -> bool:
    return isinstance(monster, Monster) and not (monster.sacrificed or monster.hidden)
