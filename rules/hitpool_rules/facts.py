"""The facts of a GM's log line that follow from what the action changed, whichever command it was."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from hitpool_rules.effects import Effects
from hitpool_rules.log import PartyMember
from hitpool_rules.state import Encounter, Entity, Horror, Hunter, Puts, Room, State, Vital

_REPEAT_MILLISECONDS = 10_000
_REPEAT_LINES = 8


def hp_changes(state: State, puts: Puts, effects: Effects) -> dict[str, int]:
    """By creature. Damage or healing that came to nothing is listed as 0."""
    changes = {}
    for id, entity_effects in effects.items():
        before = state.creatures.get(id)
        after = puts.get(id, before)
        if not (isinstance(before, Vital) and isinstance(after, Vital)):
            continue
        if after.hp != before.hp or any(effect.is_damage_or_healing for effect in entity_effects):
            changes[id] = after.hp - before.hp
    return changes


def at_start(state: State, puts: Puts, room: Room, encounter_id: str) -> dict[str, Any]:
    """A fight's first line has its `party` and `horrors`, so a recap needs nothing of the room later on."""
    encounter = puts.get(encounter_id) or state.entities.get(encounter_id)
    enemies = encounter.creatures if isinstance(encounter, Encounter) else ()
    return _fighters(
        [puts.get(id) or state.creatures.get(id) for id in (*room.party, *enemies)], encounter_id
    )


def arrivals(state: State, puts: Puts, room: Room) -> dict[str, Any]:
    """The `party` and `horrors` of a later line of the fight."""
    if room.encounter is None:
        return {}
    news = [new for id, new in puts.items() if new and _is_news(state.entities.get(id), new)]
    return _fighters(news, room.encounter) if news else {}


def _fighters(entities: Sequence[Entity | None], encounter_id: str) -> dict[str, Any]:
    party = {e.id: PartyMember(e.name, e.hp, e.max_hp) for e in entities if isinstance(e, Hunter)}
    horrors = {
        e.id: e.hp for e in entities if isinstance(e, Horror) and e.encounter == encounter_id and not e.no_hp
    }
    return {"party": party or None, "horrors": horrors or None}


def _is_news(old: Entity | None, new: Entity) -> bool:
    if isinstance(old, Hunter) and isinstance(new, Hunter):
        return old.name != new.name or old.growth != new.growth
    return old is None


def repeated(state: State, kind: str, by: str, at: int, amount: int, targets: tuple[str, ...]) -> str | None:
    """The same damage or healing, if somebody else entered it just before and it still stands."""
    undone: set[str] = set()
    for line in islice(reversed(state.gm_log), _REPEAT_LINES):
        if at - line.at > _REPEAT_MILLISECONDS:
            break
        if line.undone:
            undone.update(line.undone)
        is_alike = line.by != by and line.amount == amount and line.kind == kind
        if is_alike and line.id not in undone and set(line.targets or ()) == set(targets):
            return line.id
    return None
