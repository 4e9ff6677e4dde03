"""What holds in every room.

Commands keep these by construction. Whatever puts old entities back (undo, a restore) checks them here.
"""

from collections.abc import Iterator, Mapping
from itertools import chain

from msgspec.structs import astuple

from hitpool_rules import budget, limits
from hitpool_rules.cast import cast_of
from hitpool_rules.state import (
    ROOM,
    Being,
    Encounter,
    Entity,
    Hit,
    Horror,
    Hunter,
    Member,
    Monster,
    Room,
    on_table,
)

Entities = Mapping[str, Entity]


def first_problem(entities: Entities) -> str | None:
    """What is wrong, as a clause such as "a Horror would be fighting without HP"."""
    room = entities.get(ROOM)
    if not isinstance(room, Room):
        return "the room itself would be missing"
    return next(chain(_lists(room, entities), *(_entity(e, room, entities) for e in entities.values())), None)


def _lists(room: Room, entities: Entities) -> Iterator[str]:
    """Each entity is listed exactly once, by what it belongs to."""
    listed = [(id, "party") for id in room.party] + [(id, "encounters") for id in room.encounters]
    belongs = []
    for entity in entities.values():
        match entity:
            case Room() if entity is not room:
                yield "there would be two rooms"
            case Hunter():
                belongs.append((entity.id, "party"))
            case Horror() | Monster():
                belongs.append((entity.id, f"creatures of {entity.encounter}"))
            case Hit():
                belongs.append((entity.id, f"hits of {entity.encounter}"))
            case Encounter():
                belongs.append((entity.id, "encounters"))
                listed += [(id, f"creatures of {entity.id}") for id in entity.creatures]
                listed += [(id, f"hits of {entity.id}") for id in entity.hits]
    if sorted(listed) != sorted(belongs):
        yield "a creature or hit would be left without its encounter"
    running = [e.id for e in entities.values() if isinstance(e, Encounter) and e.status == "running"]
    if running != ([] if room.encounter is None else [room.encounter]):
        yield "the wrong encounter would be running"
    if len(room.encounters) > limits.ENCOUNTERS:
        yield f"the room would pass its limit of {limits.ENCOUNTERS} encounters"


def _entity(entity: Entity, room: Room, entities: Entities) -> Iterator[str]:
    if not _within_limits(entity):
        yield "a name or number would be out of range"
    if isinstance(entity, Hunter | Horror) and not (0 <= entity.hp <= entity.max_hp and entity.temp_hp >= 0):
        yield f"{entity.name}'s HP would be out of bounds"
    match entity:
        case Hunter(owner=str(owner)) if entity.ally or not isinstance(entities.get(owner), Member):
            yield f"{entity.name}'s player would be missing"
        case Horror() if not (entity.max_hp if entity.typed else entity.level and entity.role):
            yield f"{entity.name} would have neither HP nor a level and role"
        case Encounter():
            yield from _encounter(entity, room, entities)
        case Hit() if not _can_land(entity, room, entities):
            yield "a waiting hit would lose its target"


def _within_limits(entity: Entity) -> bool:
    """Lists and text are of a size that commands allow, and numbers are ones that the rules can work with."""
    name = getattr(entity, "name", "unnamed")
    sizes = [(len(name.strip()), 1, limits.NAME_CHARACTERS), (len(entity.id), 1, 2 * limits.ID_CHARACTERS)]
    if isinstance(entity, Being):
        sizes += [
            (len(entity.notes), 0, limits.NOTES_CHARACTERS),
            (len(entity.statuses), 0, limits.STATUSES_PER_CREATURE),
        ]
        sizes += [(entity.pace_bonus, -limits.MODIFIER, limits.MODIFIER)]
    match entity:
        case Hunter():
            sizes += [(entity.max_hp, 1, limits.POINTS), (entity.temp_hp, 0, limits.POINTS)]
        case Horror():
            sizes += [(entity.max_hp, 0, limits.POINTS), (entity.temp_hp, 0, limits.POINTS)]
            sizes += [
                (abs(entity.cm or 0), 0, limits.MODIFIER),
                (entity.level in (None, *budget.LEVELS), 1, 1),
            ]
        case Monster():
            sizes += [(entity.worth, 1, limits.POINTS)]
        case Hit():
            sizes += [(entity.amount, 1, limits.POINTS), ({0.5, 2}.issuperset(entity.scale.values()), 1, 1)]
        case Encounter(budget=rolled, turn=turn):
            sizes += [(points, 0, limits.POINTS) for points in astuple(entity.pool)]
            sizes += [(mark.partition(" ")[0].isdecimal(), 1, 1) for mark in entity.dealt]
            sizes += [(turn.round, 1, limits.POINTS)] if turn else []
            sizes += (
                [(rolled.sides, 1, limits.DIE_SIDES), (len(rolled.rolls), 0, limits.DICE)] if rolled else []
            )
    return not entity.id.startswith("#") and all(low <= value <= high for value, low, high in sizes)


def _can_land(hit: Hit, room: Room, entities: Entities) -> bool:
    kind = Monster if hit.waiting_for == "payment" else Horror
    return 0 < len(hit.targets) == len(set(hit.targets)) and all(
        isinstance(target, kind) and on_table(target, room) and not getattr(target, "sacrificed", False)
        for target in map(entities.get, hit.targets)
    )


def _encounter(encounter: Encounter, room: Room, entities: Entities) -> Iterator[str]:
    enemies = [entities[id] for id in encounter.creatures]
    if not all(isinstance(enemy, Horror if encounter.mode == "budget" else Monster) for enemy in enemies):
        yield "an enemy would be in the wrong kind of encounter"
    if encounter.status != "running" and (encounter.hits or encounter.paces or encounter.turn):
        yield "hits or turns would be left outside a fight"
    if encounter.status != "prepared" and any(isinstance(e, Horror) and not e.max_hp for e in enemies):
        yield "a Horror would be fighting without HP"
    if len(encounter.hits) > limits.WAITING_HITS:
        yield f"more than {limits.WAITING_HITS} hits would be waiting"
    fighters = {*room.party, *encounter.creatures}
    if not fighters >= encounter.paces.keys() or (
        encounter.turn and encounter.turn.creature not in encounter.paces
    ):
        yield "the turn order would name a creature that is gone"
    if encounter.status == "prepared" and not _budget_fits(encounter, entities):
        yield "the budget would no longer fit its Horrors"


def _budget_fits(encounter: Encounter, entities: Entities) -> bool:
    cast, rolled = cast_of(encounter, entities.get), encounter.budget
    if rolled and (not cast or budget.called_for(cast) != (rolled.base, rolled.called_dice)):
        return False
    with_hp = {h.id for h in cast if isinstance(horror := entities[h.id], Horror) and horror.max_hp}
    if rolled and rolled.shares is not None:
        return rolled.shares.keys() == with_hp == {horror.id for horror in cast}
    return not with_hp
