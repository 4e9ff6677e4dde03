"""The two views of a room, kept current.

An update is the difference between two already filtered views, so a change to a secret gives the table none.
"""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from hitpool_rules.state import ROOM, Access, Being, Encounter, Entity, Hit, Member, Puts, Room, State, Vital
from hitpool_rules.views import gm, table
from hitpool_rules.views.shapes import GmView, TableView

Changes = dict[str, Any]
"""The `changes` of an update frame."""


class Views:
    __slots__ = ("gm", "state", "table")

    def __init__(self, state: State) -> None:
        self.state = state
        self.gm = GmView(gm.room(state), {}, {}, {}, {})
        self.table = TableView(table.room(state), {}, {}, {}, {})
        self._redraw(state.entities.values())

    def put(self, puts: Puts) -> tuple[Changes, Changes]:
        """Change the state, and return what is new for the GM and for the table."""
        state = self.state
        touched = [(state.entities.get(id), new) for id, new in puts.items()]
        state.put(puts)
        stale: dict[str, Entity] = {}
        for old, new in touched:
            if entity := new or old:
                stale[entity.id] = entity
                for id in self._dependants(old, new):
                    if id not in stale and id in state.entities:
                        stale[id] = state.entities[id]
        return self._redraw(stale.values())

    def _dependants(self, old: Entity | None, new: Entity | None) -> Iterable[str]:
        """The other entities whose views may show something of this one."""
        state = self.state
        match new or old:
            case Being() as creature if not _only_hurt(old, new):
                encounter = state.encounters.get(getattr(creature, "encounter", state.room.encounter) or "")
                return (encounter.id, *encounter.hits) if encounter else ()
            case Encounter() as encounter:
                return encounter.hits
            case Room() as room if isinstance(old, Room):
                if (old.settings, old.encounter) != (room.settings, room.encounter):
                    shown = (state.encounters.get(id or "") for id in (old.encounter, room.encounter))
                    return [id for encounter in shown if encounter for id in encounter.creatures]
        return ()

    def _redraw(self, entities: Iterable[Entity]) -> tuple[Changes, Changes]:
        state, room = self.state, self.state.room
        for_gm: Changes = {}
        for_table: Changes = {}
        for entity in entities:
            views: tuple[object, object] = None, None
            gone = entity.id not in state.entities
            if isinstance(entity, Being):
                name = "creatures"
                views = views if gone else (gm.creature(entity), table.creature(entity, room))
            elif isinstance(entity, Encounter):
                name = "encounters"
                views = views if gone else (gm.encounter(entity, state), table.encounter(entity, state))
            elif isinstance(entity, Hit):
                name = "hits"
                views = views if gone else (hit := table.hit(entity, state), hit)
            elif isinstance(entity, Member):
                name = "members"
                views = views if gone else (gm.member(entity), table.member(entity))
            else:
                assert isinstance(entity, Room | Access)
                if (gm_room := gm.room(state)) != self.gm.room:
                    for_gm[ROOM] = self.gm.room = gm_room
                if (table_room := table.room(state)) != self.table.room:
                    for_table[ROOM] = self.table.room = table_room
                continue
            _show(getattr(self.gm, name), for_gm, name, entity.id, views[0])
            _show(getattr(self.table, name), for_table, name, entity.id, views[1])
        return for_gm, for_table


def _show(collection: dict[str, object], changes: Changes, name: str, id: str, view: object) -> None:
    if collection.get(id) != view:
        changes.setdefault(name, {})[id] = view
        if view is None:
            del collection[id]
        else:
            collection[id] = view


def _only_hurt(old: Entity | None, new: Entity | None) -> bool:
    """A plain hit or heal, which no other view shows. This keeps its cost the same in a room of any size."""
    return (
        isinstance(old, Vital)
        and isinstance(new, Vital)
        and bool(old.hp) == bool(new.hp)
        and replace(new, hp=old.hp, temp_hp=old.temp_hp) == old
    )
