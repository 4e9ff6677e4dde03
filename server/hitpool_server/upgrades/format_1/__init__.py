"""From format 1, which kept whole entities for undo, only the current turn, and few facts in its lines.

The room is walked back through its undo records to the start of its log, and then forward again. On the way
each action gets the effects, turn moves and facts that it would have been stored with today.
"""

from collections.abc import Callable

import msgspec

from hitpool_rules.effects import Effects
from hitpool_rules.log import Line
from hitpool_rules.state import ROOM, Being, Entity, Puts, Room, State, on_table
from hitpool_server.upgrades.archive import OldRoom, UpgradedRoom
from hitpool_server.upgrades.format_1 import lines
from hitpool_server.upgrades.format_1.effects import effects_on
from hitpool_server.upgrades.format_1.entities import Conversion
from hitpool_server.upgrades.format_1.rewind import OldAction, rewind
from hitpool_server.upgrades.format_1.shapes import OldEntity, Reversal

_entity = msgspec.json.Decoder(OldEntity).decode
_reversal = msgspec.json.Decoder(Reversal).decode
_line = msgspec.json.Decoder(Line).decode


def upgrade(old: OldRoom) -> UpgradedRoom:
    entities = {entity.id: entity for entity in map(_entity, old.entities)}
    public_now = _public(entities)
    reversals = {action: _reversal(reversal) for action, reversal in old.reversals.items()}
    actions = rewind(entities, list(map(_line, old.gm_log)), reversals)
    table_log = {line.id: line for line in map(_line, old.table_log)}

    conversion, gm_lines, table_lines = Conversion(entities), lines.Lines(), lines.Lines()
    state, effects = conversion.state, {}
    # The table's log is trimmed on its own count, so it may reach further back than the GM's.
    in_gm_log = {action.line.id for action in actions}
    for line in table_log.values():
        if line.id not in in_gm_log:
            table_lines.add(line, public_now.get)
    for action in actions:
        line, puts = action.line, conversion.changes(action)
        at_the_time = _either_side(state, puts)
        known = lines.arrivals(line, state, puts) | lines.hit_facts(line, state, puts, for_gm=True)
        gm_lines.add(line, at_the_time, **known)
        if told := table_log.get(line.id):
            # Without a reversal the names are later ones, and an enemy's later name may be a secret.
            find = at_the_time if action.reversal else public_now.get
            table_lines.add(told, find, **lines.hit_facts(told, state, puts, for_gm=False))
        if action.reversal:
            effects[line.id] = _effects(action, state, puts)
        state.put(puts)
    return UpgradedRoom(
        conversion.finish(), list(gm_lines.by_action.values()), list(table_lines.by_action.values()), effects
    )


def _public(entities: dict[str, OldEntity]) -> dict[str, Entity]:
    room = entities.get(ROOM)
    return {
        id: entity
        for id, entity in entities.items()
        if isinstance(room, Room) and isinstance(entity, Being) and on_table(entity, room)
    }


def _either_side(state: State, puts: Puts) -> Callable[[str], Entity | None]:
    """Finds an entity as the action left it, or as it was if the action removed it."""
    return lambda id: puts.get(id) or state.entities.get(id)


def _effects(action: OldAction, state: State, puts: Puts) -> Effects:
    effects = {}
    # A hit or heal that changed nothing is among the results, and needs its step too.
    for id in {**action.results, **puts}:
        before = state.entities.get(id)
        if entity_effects := effects_on(action.line, before, puts.get(id, before)):
            effects[id] = entity_effects
    return effects
