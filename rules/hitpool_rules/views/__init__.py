"""The two views of a room, kept current.

An update is the difference between two already filtered views, so a change to a secret gives the table none.
"""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from hitpool_rules.state import (
    ROOM,
    Being,
    Encounter,
    Entity,
    Hit,
    Horror,
    Hunter,
    Link,
    Member,
    Monster,
    Prompt,
    Puts,
    Room,
    RoomGame,
    Squad,
    State,
    TurnMove,
    Writer,
)
from hitpool_rules.views import gm, parts, prompts, table, tabletops
from hitpool_rules.views.shapes import GmView, TableView

Changes = dict[str, Any]
"""The `changes` of an update frame."""

_COLLECTIONS = {
    Hunter: "creatures",
    Horror: "creatures",
    Monster: "creatures",
    Encounter: "encounters",
    Hit: "hits",
    Prompt: "prompts",
    Member: "members",
    Link: "links",
    Writer: "writers",
}


class Views:
    __slots__ = ("gm", "state", "table")

    def __init__(self, state: State) -> None:
        self.state = state
        self.gm = GmView(gm.room(state), {}, {}, {}, {}, {})
        self.table = TableView(table.room(state), {}, {}, {}, {}, {})
        self._redraw(state.entities.values())

    def changes_only_health(self, puts: Puts) -> bool:
        """Whether these are plain hits or heals, for which `put` is as quick in a room of any size."""
        only_hurt = all(map(_only_hurt, map(self.state.entities.get, puts), puts.values()))
        return only_hurt and not self.state.game.healing_depends_on_hp

    def put(self, puts: Puts) -> tuple[Changes, Changes]:
        """Change the state, and return what is new for the GM and for the table."""
        if self.changes_only_health(puts):
            self.state.put(puts)
            return self._redraw_health(puts)
        entities = self.state.entities
        touched = [(entities.get(id), new) for id, new in puts.items()]
        self.state.put(puts)
        stale: dict[str, Entity] = {}
        for old, new in touched:
            if entity := new or old:
                if not isinstance(entity, TurnMove | Squad):  # they show only in others' views
                    stale[entity.id] = entity
                if not _only_hurt(old, new):
                    stale |= {id: entities[id] for id in self._dependants(old, new) if id in entities}
        if self.state.links or self.state.writers:
            stale |= self._stale_for_tabletops(stale)
        return self._redraw(stale.values())

    def _stale_for_tabletops(self, stale: dict[str, Entity]) -> dict[str, Entity]:
        """A link shows its creature's conditions, and whether the table sees it. A combat shows the turn."""
        state = self.state
        all_shared = ROOM in stale
        links = (
            link for link in state.links.values() if link.creature in stale or (all_shared and link.shared)
        )
        found: dict[str, Entity] = {link.id: link for link in links}
        if any(isinstance(entity, Room | Encounter | Link) for entity in stale.values()):
            found |= {id: writer for id, writer in state.writers.items() if writer.combat}
        return found

    def _dependants(self, old: Entity | None, new: Entity | None) -> Iterable[str]:
        """The other entities whose views may show something of this one."""
        state = self.state
        match new or old:
            case RoomGame():
                return (*state.creatures, *state.encounters, *state.prompts)
            case Being() as creature:
                encounter = state.encounters.get(getattr(creature, "encounter", state.room.encounter) or "")
                return (
                    *((encounter.id, *encounter.hits) if encounter else ()),
                    # The party's levels are in every encounter's difficulty.
                    *(state.encounters if _weight_in_party(old) != _weight_in_party(new) else ()),
                    *(id for id, prompt in state.prompts.items() if prompt.creature == creature.id),
                )
            case TurnMove():
                return [state.room.encounter] if state.room.encounter else ()
            case Encounter() as encounter if isinstance(old, Encounter):
                if (old.pool, old.leftover) != (encounter.pool, encounter.leftover):
                    return encounter.hits
            case Room() as room if isinstance(old, Room):
                if old.discovered != room.discovered:
                    return state.creatures
                if (old.settings, old.encounter) != (room.settings, room.encounter):
                    shown = (state.encounters.get(id or "") for id in (old.encounter, room.encounter))
                    return [id for encounter in shown if encounter for id in encounter.creatures]
        return ()

    def _redraw_health(self, ids: Iterable[str]) -> tuple[Changes, Changes]:
        """Most actions are plain hits, so the rest of those creatures' views is not worked out again."""
        state = self.state
        for_gm: Changes = {}
        for_table: Changes = {}
        for id in ids:
            creature = state.creatures[id]
            assert not isinstance(creature, Monster)
            health = parts.health_of(creature, state.game)
            _show(self.gm.creatures, for_gm, "creatures", id, replace(self.gm.creatures[id], **health))
            if seen := self.table.creatures.get(id):
                if isinstance(creature, Horror):
                    health = table.enemy_health(health, seen.life, state.room)
                _show(self.table.creatures, for_table, "creatures", id, replace(seen, **health))
        return for_gm, for_table

    def _redraw(self, entities: Iterable[Entity]) -> tuple[Changes, Changes]:
        state = self.state
        for_gm: Changes = {}
        for_table: Changes = {}
        for entity in entities:
            if (name := _COLLECTIONS.get(type(entity))) is None:
                if (gm_room := gm.room(state)) != self.gm.room:
                    for_gm[ROOM] = self.gm.room = gm_room
                if (table_room := table.room(state)) != self.table.room:
                    for_table[ROOM] = self.table.room = table_room
                continue
            gm_view, table_view = _draw(entity, state) if entity.id in state.entities else (None, None)
            _show(getattr(self.gm, name), for_gm, name, entity.id, gm_view)
            _show(getattr(self.table, name, {}), for_table, name, entity.id, table_view)
        return for_gm, for_table


def _draw(entity: Entity, state: State) -> tuple[object, object]:
    """An entity's two views. The table's is None where it may not know of it."""
    match entity:
        case Being():
            room, game = state.room, state.game
            return gm.creature(entity, room, game), table.creature(entity, room, game)
        case Encounter():
            return gm.encounter(entity, state), table.encounter(entity, state)
        case Hit():
            return (hit := table.hit(entity, state)), hit
        case Prompt():
            return (prompt := prompts.prompt(entity, state)), None if entity.secret else prompt
        case Member():
            return gm.member(entity), table.member(entity)
        case Link():
            return tabletops.link(entity, state), table.link(entity, state)
        case Writer():
            return tabletops.writer(entity, state), None
    return None, None


def _show(collection: dict[str, Any], changes: Changes, name: str, id: str, view: object) -> None:
    if collection.get(id) != view:
        changes.setdefault(name, {})[id] = view
        if view is None:
            del collection[id]
        else:
            collection[id] = view


def _weight_in_party(entity: Entity | None) -> int:
    return entity.growth.level if isinstance(entity, Hunter) and not entity.ally else 0


def _only_hurt(old: Entity | None, new: Entity | None) -> bool:
    """A plain hit or heal, which no other view shows. This keeps its cost the same in a room of any size."""
    return (
        isinstance(old, Hunter | Horror)
        and isinstance(new, Hunter | Horror)
        and old.max_hp > 0
        and (old.hp > 0) == (new.hp > 0)
        and replace(new, hp=old.hp, temp_hp=old.temp_hp) == old
    )
