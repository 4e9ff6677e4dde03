"""Walks a format 1 room back through its log, to learn what each entity was after each action."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from hitpool_rules import edits
from hitpool_rules.log import Line
from hitpool_server.upgrades.format_1.shapes import Horror, Hunter, OldEntity, Reversal, Shift


class OldAction(Struct, frozen=True):
    line: Line
    reversal: Reversal | None
    """None where it has been trimmed away. Then only the action's changes in HP are known."""
    results: dict[str, OldEntity | None]
    """The entities that it changed, as it left them."""


def rewind(
    entities: dict[str, OldEntity], log: Sequence[Line], reversals: Mapping[str, Reversal]
) -> list[OldAction]:
    """Takes `entities` back in place to before the first line, and returns the actions, oldest first."""
    known = dict(reversals)
    actions = []
    for line in reversed(log):
        reversal = known.get(line.id)
        if reversal and line.undoes:
            known.setdefault(line.undoes, _opposite(reversal))
        earlier = _before(entities, line, reversal or Reversal())
        actions.append(OldAction(line, reversal, {id: entities.get(id) for id in earlier}))
        for id, entity in earlier.items():
            if entity:
                entities[id] = entity
            else:
                entities.pop(id, None)
    return actions[::-1]


def _opposite(undo: Reversal) -> Reversal:
    """An undone action's reversal is gone, but its undo did the opposite."""
    return Reversal(
        {id: Shift(-shift.hp, -shift.temp_hp) for id, shift in undo.shifts.items()},
        {id: (after, before) for id, (before, after) in undo.swaps.items()},
    )


def _before(entities: Mapping[str, OldEntity], line: Line, reversal: Reversal) -> dict[str, OldEntity | None]:
    earlier: dict[str, OldEntity | None] = {}
    for id, (before, after) in reversal.swaps.items():
        now = entities.get(id)
        if before and after and now:
            earlier[id] = edits.apply(now, edits.opposite(edits.between(before, after)))
        else:
            earlier[id] = before
    for id in {*reversal.shifts, *(line.applied or ())}:
        now, creature = entities.get(id), earlier.get(id, entities.get(id))
        if isinstance(now, Hunter | Horror) and isinstance(creature, Hunter | Horror):
            hp_change = (line.applied or {}).get(id, 0)
            temp_hp_change = reversal.shifts[id].temp_hp if id in reversal.shifts else 0
            earlier[id] = replace(
                creature, hp=max(0, now.hp - hp_change), temp_hp=max(0, creature.temp_hp - temp_hp_change)
            )
    return earlier
