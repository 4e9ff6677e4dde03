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
    State,
    Writer,
)
from hitpool_rules.views import gm, parts, prompts, table, tabletops
from hitpool_rules.views.shapes import GmView, TableView
from hitpool_rules.views.staleness import CreatureIndex, Stale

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
    __slots__ = ("_index", "gm", "state", "table")

    def __init__(self, state: State) -> None:
        self.state = state
        self.gm = GmView(gm.room(state), {}, {}, {}, {}, {})
        self.table = TableView(table.room(state), {}, {}, {}, {}, {})
        self._index = CreatureIndex(state.entities.values())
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
        changes = [(self.state.entities.get(id), new) for id, new in puts.items()]
        self.state.put(puts)
        self._index.follow(changes)
        stale = Stale(self.state, self._index, changes)
        for_gm, for_table = self._redraw(stale.whole.values())
        for id in self.state.encounters if stale.difficulties else sorted(stale.progress | stale.won):
            if id in self.state.encounters and id not in stale.whole:
                self._redraw_parts(self.state.encounters[id], stale, for_gm, for_table)
        return for_gm, for_table

    def _redraw_parts(self, encounter: Encounter, stale: Stale, for_gm: Changes, for_table: Changes) -> None:
        """The rest of an encounter's view reads every one of its creatures, and seldom changes."""
        state, id = self.state, encounter.id
        fields: dict[str, Any] = {}
        if id in stale.progress:
            fields |= gm.progress(encounter, state)
            if seen := self.table.encounters.get(id):
                seen = replace(seen, **table.progress(encounter, state))
                _show(self.table.encounters, for_table, "encounters", id, seen)
        if id in stale.won:
            fields["won"] = gm.is_won(encounter, state)
        if stale.difficulties:
            fields["difficulty"] = gm.difficulty(encounter, state)
        _show(self.gm.encounters, for_gm, "encounters", id, replace(self.gm.encounters[id], **fields))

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


def _only_hurt(old: Entity | None, new: Entity | None) -> bool:
    """A plain hit or heal, which no other view shows. This keeps its cost the same in a room of any size."""
    return (
        isinstance(old, (Hunter, Horror))
        and isinstance(new, (Hunter, Horror))
        and old.max_hp > 0
        and (old.hp > 0) == (new.hp > 0)
        and replace(new, hp=old.hp, temp_hp=old.temp_hp) == old
    )
