"""Editing and removing any creature."""

from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict

from hitpool_rules import steps
from hitpool_rules.bestiary.sheets import checked_level
from hitpool_rules.cast import cast_of
from hitpool_rules.commands import EditCreature, RemoveCreatures
from hitpool_rules.decide import builder, entries, hits, news, paces, party, rounds, squads, turn_moves
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal
from hitpool_rules.field_errors import label_of
from hitpool_rules.state import Creature, Horror, Hunter, Monster, is_turn_row, on_table

_STAT_BLOCK = {"stats", "defenses", "counters"}
_ANY_CREATURES = {"name", "notes", "pace_bonus", *_STAT_BLOCK}
_EDITABLE = {
    Hunter: {*_ANY_CREATURES, "max_hp", "owner", "ally", "level"},
    Horror: {*_ANY_CREATURES, "max_hp", "hidden", "level", "role", "cm", "dying_rules"},
    Monster: {*_ANY_CREATURES, "hidden", "worth", "card", "boss"} - {"defenses"},
}
_EDITABLE_IN_A_ROW = {"name", "notes", "hidden", "pace_bonus"}
_BEARS_ON_BUDGET = {"level", "role", "cm", "max_hp"}
_OWN_IN_A_SQUAD = {"name", "notes", "max_hp"}
"""The members of a squad share all else. Its pool sees to the maximum."""


def edit_creature(draft: Draft, command: EditCreature) -> None:
    old = draft.creature(command.creature)
    edit(draft, command)
    entries.remember_edit(draft, old, draft.creature(old.id))
    news.tell(draft)


def edit(draft: Draft, command: EditCreature) -> None:
    old = draft.creature(command.creature)
    fields = _fields_of(draft, command, old)
    was_seen = on_table(old, draft.room)
    awaiting_a_hit = {id for hit in draft.state.hits.values() for id in hit.targets} if command.hidden else ()
    for creature in draft.with_squad(old):
        if creature.id in awaiting_a_hit:
            raise Refusal("rule", f"{creature.name} has a hit waiting. Settle that before hiding it.")
        own = {
            name: value for name, value in fields.items() if creature is old or name not in _OWN_IN_A_SQUAD
        }
        match creature:
            case Hunter():
                _edit_hunter(draft, creature, own)
            case Horror():
                _edit_horror(draft, creature, own)
            case Monster():
                draft.edit(creature, **own)
        party.give_stat_block(draft, creature, command, changes_level=command.level is not None)
    new = draft.creature(old.id)
    if on_table(new, draft.room) != was_seen:
        turn_moves.catch_up(draft)
    _tell_edit(draft, old, new)


def _fields_of(draft: Draft, command: EditCreature, creature: Creature) -> dict[str, Any]:
    """Those that the command gives, other than its stat block."""
    fields = {field: value for field, value in asdict(command).items() if value not in (None, UNSET)}
    del fields["id"], fields["creature"]
    if command.owner is None:
        fields["owner"] = None
    strange = fields.keys() - (_EDITABLE_IN_A_ROW if is_turn_row(creature) else _EDITABLE[type(creature)])
    if isinstance(creature, Hunter) and "growth" in draft.game.mechanics:
        strange |= fields.keys() & {"level"}  # it comes with HP, by `level_up`
    if draft.squad_of(creature) and command.dying_rules:
        strange.add("dying_rules")
    if strange:
        field = min(strange)
        label = label_of(field, draft.game.words)
        raise Refusal("invalid", f"{label} doesn't apply to {creature.name}. Leave it out.", field)
    return {field: value for field, value in fields.items() if field not in _STAT_BLOCK}


def _edit_hunter(draft: Draft, hunter: Hunter, fields: dict[str, Any]) -> Hunter:
    if (max_hp := fields.pop("max_hp", hunter.max_hp)) != hunter.max_hp:
        hunter = draft.apply(hunter, steps.SetMaximum(max_hp))
    if "level" in fields:
        hunter = draft.apply(hunter, steps.SetLevel(party.whole_level(draft, fields.pop("level"))))
    if fields.get("owner"):
        party.require_ownable(draft, fields["owner"], fields.setdefault("ally", False))
    elif fields.get("ally"):
        fields["owner"] = None
    return draft.edit(hunter, **fields)


def _edit_horror(draft: Draft, horror: Horror, fields: dict[str, Any]) -> Horror:
    if "level" in fields:
        fields["level"] = checked_level(fields["level"], draft.game, on_budget=not horror.typed)
    if horror.typed or _BEARS_ON_BUDGET.isdisjoint(fields):
        return _give_fields(draft, horror, fields)
    encounter = draft.encounter(horror.encounter)
    cast, has_own_split = cast_of(encounter, draft.get), builder.has_custom_split(draft, encounter)
    edited = _give_fields(draft, horror, fields)
    # A split that the GM made by hand is never thrown away for an edit. The view warns if it no longer fits.
    if cast != cast_of(encounter, draft.get) and not has_own_split:
        builder.recast(draft, encounter.id)
    return edited


def _give_fields(draft: Draft, horror: Horror, fields: dict[str, Any]) -> Horror:
    if (max_hp := fields.pop("max_hp", horror.max_hp)) != horror.max_hp:
        if horror.max_hp:
            horror = draft.apply(horror, steps.SetMaximum(max_hp))
        else:
            horror = draft.overwrite(horror, max_hp=max_hp, hp=max_hp, typed=True)
    return draft.edit(horror, **fields)


def _tell_edit(draft: Draft, old: Creature, new: Creature) -> None:
    public = []
    if new.name != old.name:
        public.append(f"{old.name} is now called {new.name}")
    if isinstance(old, Hunter) and isinstance(new, Hunter):
        if new.growth.level != old.growth.level:
            public.append(f"{new.name} is level {new.growth.level}")
        if new.max_hp != old.max_hp:
            public.append(f"{new.name}'s maximum {old.max_hp} → {new.max_hp}")
        if new.owner != old.owner:
            public.append(f"{draft.member(new.owner).name if new.owner else 'Nobody'} plays {new.name}")
    was_seen, is_seen = on_table(old, draft.room), on_table(new, draft.room)
    if is_seen and not was_seen:
        group = draft.with_squad(new)
        draft.tell_all(f"{names(group)} appear{'s' * (len(group) == 1)}", group)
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
    paces.hand_over_squads_places(draft, creatures)
    squads.leave(draft, creatures)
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
