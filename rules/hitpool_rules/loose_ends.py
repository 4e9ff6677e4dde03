"""Ties up what a replayed history leaves pointing at something that is gone.

When a player leaves, a creature falls or a fight ends, the action clears what refers to them at that moment.
Undo can bring back more of the same, such as a hit whose target has been sacrificed since.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from hitpool_rules import integrity
from hitpool_rules.state import ROOM, Encounter, Entity, Hit, Hunter, Member, Room
from hitpool_rules.steps import DropTargets


def tie_up(entities: dict[str, Entity]) -> dict[str, Entity | None]:
    """Mends `entities` in place, and returns those that it changed."""
    room = entities.get(ROOM)
    changed: dict[str, Entity | None] = {}
    if not isinstance(room, Room):
        return changed
    # Hits come first, because their encounters then list those that are left.
    for mend in (_hits, _encounters, _hunters):
        for id, mended in list(mend(entities, room)):
            if mended == entities[id]:
                continue
            changed[id] = mended
            if mended:
                entities[id] = mended
            else:
                del entities[id]
    return changed


def _hits(entities: dict[str, Entity], room: Room) -> Iterator[tuple[str, Entity | None]]:
    for hit in entities.values():
        if isinstance(hit, Hit):
            gone = tuple(id for id in hit.targets if not integrity.can_wait_on(hit, entities.get(id), room))
            yield hit.id, DropTargets(gone).apply(hit)


def _encounters(entities: dict[str, Entity], room: Room) -> Iterator[tuple[str, Entity | None]]:
    hits = [hit for hit in entities.values() if isinstance(hit, Hit)]
    for encounter in entities.values():
        if not isinstance(encounter, Encounter):
            continue
        waiting = [hit.id for hit in hits if hit.encounter == encounter.id]
        listed = [id for id in encounter.hits if id in waiting]
        unlisted = sorted(id for id in waiting if id not in listed)
        paces = {id: pace for id, pace in encounter.paces.items() if id in entities}
        first_rounds = {id: round for id, round in encounter.first_rounds.items() if id in paces}
        yield (
            encounter.id,
            replace(encounter, hits=(*listed, *unlisted), paces=paces, first_rounds=first_rounds),
        )


def _hunters(entities: dict[str, Entity], room: Room) -> Iterator[tuple[str, Entity | None]]:
    for hunter in map(entities.get, room.party):
        if isinstance(hunter, Hunter) and not isinstance(entities.get(hunter.owner or ""), Member):
            yield hunter.id, replace(hunter, owner=None)
