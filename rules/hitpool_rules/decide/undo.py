"""Undo: a new action that takes an old one back and keeps everything since.

Damage and healing go back by their difference. All else goes back field by field, which is a conflict where
the field has changed again, or where the room that results would not hold together.
"""

from typing import Any

from msgspec.structs import asdict, replace

from hitpool_rules import health, integrity, limits
from hitpool_rules.change import Action, Reversal, Shift
from hitpool_rules.collective import Pool
from hitpool_rules.decide.party import require_creature_limit
from hitpool_rules.draft import Draft
from hitpool_rules.errors import Refusal
from hitpool_rules.log import Line
from hitpool_rules.state import Being, Encounter, Entity, Hit, Horror, Hunter, Room, Settings, on_table

_ID_LISTS = {"party", "encounters", "creatures", "hits", "dealt"}
_UNDID, _REDID = "Undid: ", "Redid: "


def undo(draft: Draft, past: Action | None) -> None:
    if (
        past is None
        or past.gm_line is None
        or (line := past.gm_line if draft.by_gm else past.table_line) is None
    ):
        raise Refusal("not_found", "There is no such action in this room's log.")
    if not draft.by_gm and not (line.undoable and line.by == draft.actor.id):
        raise Refusal("forbidden", "You can undo only your own damage and healing of Hunters. Ask the GM.")
    if not line.undoable:
        raise Refusal("conflict", "Joins, roles, devices and links can't be undone. Change them directly.")
    if (reversal := past.reversal) is None:
        raise Refusal("conflict", "That has been undone already, or is too old to undo.")

    was_public = _touches_table(draft, reversal)
    for id, shift in reversal.shifts.items():
        _shift_back(draft, id, shift)
    for id, (before, after) in reversal.swaps.items():
        if entity := _swap_back(draft, draft.get(id), before, after):
            draft.put(entity)
        else:
            draft.remove(id)
    if reversal.swaps:
        _require_integrity(draft)

    draft.gm_line = _retold(past.gm_line)
    if past.table_line and (was_public or _touches_table(draft, reversal)):
        draft.table_line = _retold(past.table_line)


def _shift_back(draft: Draft, id: str, shift: Shift) -> None:
    creature = draft.get(id)
    if not isinstance(creature, Hunter | Horror):
        raise _in_the_way("one of its targets has been removed")
    if creature.last_set != shift.last_set:
        raise _in_the_way(f"{creature.name}'s HP has been set or rested since")
    hp = health.clamp(creature.hp - shift.hp, creature.max_hp)
    draft.shift(creature, hp, health.clamp(creature.temp_hp - shift.temp_hp, limits.POINTS))


def _swap_back(
    draft: Draft, now: Entity | None, before: Entity | None, after: Entity | None
) -> Entity | None:
    if isinstance(before, Hunter) and now is None and before.owner not in draft.state.members:
        before = replace(before, owner=None)
    if now == after or (before is None and isinstance(now, Hit)):
        return before
    if now is None or before is None or after is None:
        raise _in_the_way(
            "its hit has been settled" if isinstance(after, Hit) else _changed_since(now or after)
        )
    try:
        merged: Entity = replace(now, **_merge(asdict(now), asdict(before), asdict(after)))
    except _Overwritten:
        raise _in_the_way(_changed_since(now)) from None
    return merged


class _Overwritten(Exception):
    pass


def _merge(now: dict[str, Any], before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """`now`, with each key that went from `before` to `after` put back."""
    merged = dict(now)
    for key in before | after:
        current, old, new = now.get(key), before.get(key), after.get(key)
        if old == new:
            continue
        if current == new:
            merged[key] = old
        elif key in _ID_LISTS:
            merged[key] = _merge_ids(now[key], before[key], after[key])
        elif key == "paces":
            merged[key] = {
                id: n for id, n in _merge(now[key], before[key], after[key]).items() if n is not None
            }
        elif key in ("pool", "settings") and isinstance(current, Pool | Settings):
            merged[key] = replace(current, **_merge(asdict(current), asdict(before[key]), asdict(after[key])))
        else:
            raise _Overwritten
    return merged


def _merge_ids(now: tuple[str, ...], before: tuple[str, ...], after: tuple[str, ...]) -> tuple[str, ...]:
    """Drop the ids that were added, and put those that were removed back behind their old neighbours."""
    added, removed = set(after) - set(before), set(before) - set(after) - set(now)
    merged = [id for id in now if id not in added]
    places = {id: place for place, id in enumerate(merged)}
    place = restored = 0
    for id in before:
        if id in removed:
            merged.insert(place + restored, id)
            restored += 1
        elif id in places:
            place = places[id] + 1
    return tuple(merged)


def _require_integrity(draft: Draft) -> None:
    entities = {id: entity for id, entity in (draft.state.entities | draft.puts).items() if entity}
    if problem := integrity.first_problem(entities):
        raise _in_the_way(problem)
    if (count := sum(isinstance(entity, Being) for entity in entities.values())) > len(draft.state.creatures):
        require_creature_limit(count)


def _touches_table(draft: Draft, reversal: Reversal) -> bool:
    """Whether the table now sees what the action was about. An announcement touches nothing, and counts."""
    room = draft.room
    touched = [draft.get(id) for id in reversal.shifts | reversal.swaps]
    return not touched or any(
        on_table(entity, room) if isinstance(entity, Being) else
        entity.id == room.encounter if isinstance(entity, Encounter) else
        isinstance(entity, Room | Hit)
        for entity in touched
    )  # fmt: skip


def _retold(line: Line) -> dict[str, Any]:
    if line.undoes is None:
        text = _UNDID + line.text
    else:
        text = (_REDID if line.text.startswith(_UNDID) else _UNDID) + line.text[len(_UNDID) :]
    return {"text": text, "targets": line.targets, "undoes": line.id}


def _changed_since(entity: Entity | None) -> str:
    return f"{getattr(entity, 'name', 'something that it touched')} has changed since"


def _in_the_way(reason: str) -> Refusal:
    return Refusal(
        "conflict", f"That can't be undone now: {reason}. Undo later actions first, or set it right by hand."
    )
