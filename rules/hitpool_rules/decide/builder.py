"""Filling an encounter: its enemies, its budget and the allocation.

Before the fight, a budget and its shares always fit the cast: `recast` clears whatever no longer does.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from hitpool_rules import budget, limits
from hitpool_rules.cast import cast_of
from hitpool_rules.commands import AddHorrors, AddMonsters, Allocate, Result, RollBudget
from hitpool_rules.decide.encounters import require_not_ended
from hitpool_rules.decide.party import require_space, starting_hp
from hitpool_rules.dice import require_face
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal
from hitpool_rules.state import Budget, Encounter, Enemy, Horror, Monster


def add_horrors(draft: Draft, command: AddHorrors) -> Result:
    encounter = draft.encounter(command.encounter)
    level = None if command.level is None else budget.parse_level(command.level)
    if command.max_hp is None and (level is None or command.role is None or command.hp is not None):
        raise Refusal("invalid", "Give a maximum HP, or else a level and a role to draw on the budget.")
    if encounter.mode != "budget":
        raise Refusal("conflict", f"{encounter.name} uses Collective HP. Add monsters to it instead.")
    if command.max_hp is None and encounter.status == "running":
        raise Refusal(
            "conflict", "The budget is spent once the fight starts. Give reinforcements a maximum HP."
        )
    max_hp = command.max_hp or 0
    horrors = [
        Horror(
            draft.chance.new_id(),
            name=name,
            encounter=encounter.id,
            max_hp=max_hp,
            hp=starting_hp(command.hp, max_hp),
            typed=max_hp > 0,
            level=level,
            role=command.role,
            cm=command.cm,
            hidden=command.hidden,
            notes=command.notes,
            pace_bonus=command.pace_bonus,
        )
        for name in _numbered(draft, encounter, command.name, command.count)
    ]
    result = _enlist(draft, encounter, horrors)
    if not max_hp:
        recast(draft, encounter.id)
    return result


def add_monsters(draft: Draft, command: AddMonsters) -> Result:
    encounter = draft.encounter(command.encounter)
    if encounter.mode != "collective":
        raise Refusal("conflict", f"{encounter.name} doesn't use Collective HP. Add Horrors to it instead.")
    monsters = [
        Monster(
            draft.chance.new_id(),
            name=name,
            encounter=encounter.id,
            monster_class=command.name,
            worth=command.worth,
            boss=command.boss,
            card=command.card,
            hidden=command.hidden,
            notes=command.notes,
            pace_bonus=command.pace_bonus,
        )
        for name in _numbered(draft, encounter, command.name, command.count)
    ]
    return _enlist(draft, encounter, monsters)


def _numbered(draft: Draft, encounter: Encounter, name: str, count: int) -> list[str]:
    """Names for `count` newcomers, going on from the highest number in use."""
    if count == 1:
        return [name]
    stem = name[: limits.NAME_CHARACTERS - 5].rstrip()
    suffixes = (other.name.rpartition(" ") for other in draft.enemies(encounter))
    used = [
        int(n) for start, _, n in suffixes if start == stem and n.isascii() and n.isdigit() and len(n) < 4
    ]
    first = max(used, default=0) + 1
    return [f"{stem} {number}" for number in range(first, first + count)]


def _enlist(draft: Draft, encounter: Encounter, enemies: Sequence[Enemy]) -> Result:
    require_not_ended(encounter)
    require_space(draft, len(enemies))
    for enemy in enemies:
        draft.put(enemy)
    ids = [enemy.id for enemy in enemies]
    draft.edit(encounter, creatures=(*encounter.creatures, *ids))
    draft.tell_about(enemies, lambda added: f"Added {names(added)} to {encounter.name}")
    return Result(creatures=ids)


def recast(draft: Draft, encounter_id: str) -> None:
    """The cast has changed. Before the fight that clears the allocation, and a budget that no longer fits."""
    encounter = draft.encounter(encounter_id)
    if encounter.status != "prepared" or (rolled := encounter.budget) is None:
        return
    cast = cast_of(encounter, draft.get)
    fits = cast and budget.called_for(cast) == (rolled.base, rolled.called_dice)
    _set_budget(draft, encounter, replace(rolled, shares=None) if fits else None)


def _set_budget(draft: Draft, encounter: Encounter, rolled: Budget | None) -> None:
    shares = (rolled and rolled.shares) or {}
    for horror in draft.enemies(encounter):
        if isinstance(horror, Horror) and not horror.typed and (horror.max_hp or shares):
            hp = shares.get(horror.id, 0)
            draft.edit(horror, max_hp=hp, hp=hp, temp_hp=0, last_set=draft.action)
    draft.edit(encounter, budget=rolled)


def _preparing(draft: Draft, encounter_id: str) -> Encounter:
    encounter = draft.encounter(encounter_id)
    if encounter.mode != "budget":
        raise Refusal("conflict", f"{encounter.name} uses Collective HP, which has a pool and no budget.")
    if encounter.status != "prepared":
        raise Refusal(
            "conflict", "The budget is fixed once the fight starts. Edit a Horror's maximum instead."
        )
    return encounter


def roll_budget(draft: Draft, command: RollBudget) -> Result:
    if command.total is not None and (command.count or command.sides or command.rolls):
        raise Refusal("invalid", "Give either a total or dice, not both.")
    if command.count and command.rolls and command.count != len(command.rolls):
        raise Refusal(
            "invalid", f"That is {len(command.rolls)} rolls for {command.count} dice. Give one for each."
        )
    encounter = _preparing(draft, command.encounter)
    base, called_dice = budget.called_for(cast_of(encounter, draft.get))
    sides = command.sides or budget.BUDGET_DIE
    rolls: tuple[int, ...] = ()
    if (total := command.total) is not None:
        draft.tell_gm(f"Budget for {encounter.name} set to {total}")
    else:
        faces = command.rolls or [draft.chance.roll(sides) for _ in range(command.count or called_dice)]
        rolls = tuple(require_face(face, sides) for face in faces)
        total = base + sum(rolls)
        draft.tell_gm(f"Budget for {encounter.name}: {base} + {len(rolls)}d{sides} {list(rolls)} = {total}")
    _set_budget(draft, encounter, Budget(base, called_dice, sides, rolls, total))
    return Result(total=total)


def allocate(draft: Draft, command: Allocate) -> Result:
    if command.order is not None and command.shares is not None:
        raise Refusal("invalid", "Give either an order for ties or custom shares, not both.")
    encounter = _preparing(draft, command.encounter)
    if (rolled := encounter.budget) is None:
        raise Refusal("conflict", "There is no budget to allocate. Roll it first.")
    cast = cast_of(encounter, draft.get)
    ids = {horror.id for horror in cast}
    for creature in draft.creatures(command.order or command.shares or ()):
        if creature.id not in ids:
            raise Refusal("invalid", f"{creature.name} doesn't draw on this budget. Leave it out.")
    if command.shares is not None:
        shares = budget.custom_split(rolled.total, cast, command.shares)
    else:
        rank = {id: place for place, id in enumerate(command.order or ())}
        shares = budget.split(rolled.total, sorted(cast, key=lambda horror: rank.get(horror.id, len(rank))))
    _set_budget(draft, encounter, replace(rolled, shares=shares))
    draft.tell_gm(f"Allocated {rolled.total} HP in {encounter.name}")
    return Result(shares=shares, warnings=budget.warnings(cast, shares))
