"""Editing and removing any creature, and giving it statuses."""

from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict

from hitpool_rules import budget, statuses, steps
from hitpool_rules.cast import cast_of
from hitpool_rules.commands import AddStatus, EditCreature, RemoveCreatures, RemoveStatus
from hitpool_rules.decide import builder, hits, party, rounds, turn_moves
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal, about_field
from hitpool_rules.field_errors import label_of
from hitpool_rules.state import Creature, Horror, Hunter, Monster, on_table

_EDITABLE = {
    Hunter: {"name", "notes", "pace_bonus", "max_hp", "owner", "ally"},
    Horror: {"name", "notes", "pace_bonus", "max_hp", "hidden", "level", "role", "cm"},
    Monster: {"name", "notes", "pace_bonus", "hidden", "worth", "card", "boss"},
}


def edit_creature(draft: Draft, command: EditCreature) -> None:
    old = draft.creature(command.creature)
    fields = {field: value for field, value in asdict(command).items() if value not in (None, UNSET)}
    del fields["id"], fields["creature"]
    if command.owner is None:
        fields["owner"] = None
    if strange := fields.keys() - _EDITABLE[type(old)]:
        field = min(strange)
        raise Refusal("invalid", f"{label_of(field)} doesn't apply to {old.name}. Leave it out.", field)
    if command.hidden and any(old.id in hit.targets for hit in draft.state.hits.values()):
        raise Refusal("rule", f"{old.name} has a hit waiting. Settle that before hiding it.")
    new: Creature
    match old:
        case Hunter():
            new = _edit_hunter(draft, old, fields)
        case Horror():
            new = _edit_horror(draft, old, fields)
        case Monster():
            new = draft.edit(old, **fields)
    if on_table(new, draft.room) and not on_table(old, draft.room):
        turn_moves.show_if_revealed(draft)
    _tell_edit(draft, old, new)


def _edit_hunter(draft: Draft, hunter: Hunter, fields: dict[str, Any]) -> Hunter:
    if (max_hp := fields.pop("max_hp", hunter.max_hp)) != hunter.max_hp:
        hunter = draft.apply(hunter, steps.SetMaximum(max_hp))
    if fields.get("owner"):
        party.require_ownable(draft, fields["owner"], fields.setdefault("ally", False))
    elif fields.get("ally"):
        fields["owner"] = None
    return draft.edit(hunter, **fields)


def _edit_horror(draft: Draft, horror: Horror, fields: dict[str, Any]) -> Horror:
    encounter = draft.encounter(horror.encounter)
    cast = cast_of(encounter, draft.get)
    if "level" in fields:
        with about_field("level"):
            fields["level"] = budget.parse_level(fields["level"])
    has_own_split = builder.has_custom_split(draft, encounter)
    if (max_hp := fields.pop("max_hp", horror.max_hp)) != horror.max_hp:
        if horror.max_hp:
            horror = draft.apply(horror, steps.SetMaximum(max_hp))
        else:
            horror = draft.overwrite(horror, max_hp=max_hp, hp=max_hp, typed=True)
    edited = draft.edit(horror, **fields)
    # A split that the GM made by hand is never thrown away for an edit. The view warns if it no longer fits.
    if cast != cast_of(encounter, draft.get) and not has_own_split:
        builder.recast(draft, encounter.id)
    return edited


def _tell_edit(draft: Draft, old: Creature, new: Creature) -> None:
    public = []
    if new.name != old.name:
        public.append(f"{old.name} is now called {new.name}")
    if isinstance(old, Hunter) and isinstance(new, Hunter):
        if new.max_hp != old.max_hp:
            public.append(f"{new.name}'s maximum {old.max_hp} → {new.max_hp}")
        if new.owner != old.owner:
            public.append(f"{draft.member(new.owner).name if new.owner else 'Nobody'} plays {new.name}")
    was_seen, is_seen = on_table(old, draft.room), on_table(new, draft.room)
    if is_seen and not was_seen:
        draft.tell_all(f"{new.name} appears", [new])
    elif is_seen and public:
        draft.tell_all(". ".join(public), [new])
    elif was_seen and not is_seen:
        draft.tell_gm(f"Hid {new.name}", [new])
    else:
        draft.tell_gm(". ".join(public) or f"Edited {new.name}", [new])


def remove_creatures(draft: Draft, command: RemoveCreatures) -> None:
    creatures, gone = draft.creatures(command.creatures), set(command.creatures)
    draft.tell_about(creatures, lambda removed: f"Removed {names(removed)}")
    hits.drop_targets(draft, gone)
    rounds.leave_order(draft, gone)
    if any(isinstance(creature, Hunter) for creature in creatures):
        draft.edit(draft.room, party=tuple(id for id in draft.room.party if id not in gone))
    for encounter_id in {c.encounter: None for c in creatures if not isinstance(c, Hunter)}:
        encounter = draft.encounter(encounter_id)
        draft.edit(
            encounter,
            creatures=tuple(id for id in encounter.creatures if id not in gone),
            came_hidden=tuple(id for id in encounter.came_hidden if id not in gone),
        )
        if any(horror.id in gone for horror in cast_of(encounter, draft.get)):
            builder.recast(draft, encounter_id)
    for id in command.creatures:
        draft.remove(id)


def add_status(draft: Draft, command: AddStatus) -> None:
    targets, name = draft.creatures(command.targets), statuses.spelling(command.name)
    for target in targets:
        draft.apply(target, steps.AddStatus(statuses.Status(name, command.rounds, draft.action)))
    lasting = f" for {command.rounds} round{'s' * (command.rounds > 1)}" if command.rounds else ""
    draft.tell_about(targets, lambda told: f"{name}{lasting}: {names(told)}")


def remove_status(draft: Draft, command: RemoveStatus) -> None:
    targets, name = draft.creatures(command.targets), statuses.spelling(command.name)
    freed = [target for target in targets if statuses.find(target.statuses, name)]
    if not freed:
        raise Refusal("conflict", f"{name} is already gone from {names(targets)}.")
    for target in freed:
        draft.apply(target, steps.RemoveStatus(name))
    draft.tell_about(freed, lambda told: f"No longer {name}: {names(told)}")
