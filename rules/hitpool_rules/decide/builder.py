"""Filling an encounter: its enemies, its budget and the allocation.

Before the fight, `recast` clears a budget or an allocation that no longer fits the cast.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from hitpool_rules import budget, dice, steps
from hitpool_rules.bestiary.sheets import checked_level
from hitpool_rules.cast import allocation_of, cast_of
from hitpool_rules.commands import AddHorrors, AddMonsters, Allocate, Result, RollBudget, Sheet
from hitpool_rules.decide import entries, squads
from hitpool_rules.decide.encounters import require_not_ended
from hitpool_rules.decide.party import give_starting_hp, give_stat_block, require_space
from hitpool_rules.decide.roster import Roster
from hitpool_rules.dice import require_face
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal, about_field
from hitpool_rules.stat_blocks import without_nulls
from hitpool_rules.state import Budget, Encounter, Enemy, Horror, Monster


def add_horrors(draft: Draft, command: AddHorrors) -> Result:
    sheet = entries.sheet_to_add(draft, command.entry, is_collective=False)
    horrors = entries.horrors_from(sheet, command, draft.game)
    result = make_horrors(draft, horrors, sheet, Roster(draft, command.encounter))
    if sheet is None:
        entries.remember_typed(draft, _name_in(command), result.creatures or [])
    return result


def make_horrors(draft: Draft, command: AddHorrors, sheet: Sheet | None, roster: Roster) -> Result:
    """`sheet` is that of the command's entry, if it has one."""
    encounter = draft.encounter(command.encounter)
    on_budget = command.max_hp is None and "budget" in draft.game.mechanics
    level = None if command.level is None else checked_level(command.level, draft.game, on_budget)
    _require_hp(draft, command, encounter)
    own_names = roster.names_for(_name_in(command), command.count, command.hidden)
    horrors = [
        Horror(
            draft.chance.new_id(),
            name=name,
            encounter=encounter.id,
            max_hp=max_hp,
            hp=max_hp,
            typed=not on_budget,
            level=level,
            role=command.role,
            cm=command.cm,
            hidden=command.hidden,
            notes=command.notes,
            pace_bonus=command.pace_bonus,
            dying_rules=command.dying_rules,
            entry=command.entry,
        )
        for name, max_hp in zip(own_names, _maximums(draft, command, sheet), strict=True)
    ]
    if command.squad:
        horrors = squads.form(draft, horrors)
    result = enlist(draft, encounter, horrors, roster)
    for horror in horrors:
        give_stat_block(draft, _with_sheets_defenses(horror, sheet), command)
        give_starting_hp(draft, horror, command.hp)
    if on_budget:
        recast(draft, encounter.id)
    return result


def _name_in(command: AddHorrors | AddMonsters) -> str:
    if command.name is None:
        raise Refusal("invalid", "Type a name, or pick an entry of the bestiary.", "name")
    return command.name


def _maximums(draft: Draft, command: AddHorrors, sheet: Sheet | None) -> list[int]:
    if not command.roll_hp:
        return [command.max_hp or 0] * command.count
    if not (sheet and sheet.hp_dice and command.max_hp):
        hp = draft.game.words.hp
        raise Refusal("invalid", f"{command.name} has no dice for its {hp}. Use its usual {hp}.", "roll_hp")
    hp_dice = dice.parse(sheet.hp_dice)

    def roll() -> int:
        return max(1, hp_dice.roll_signed(draft.chance.roll).total)

    return [roll()] * command.count if command.squad else [roll() for _ in range(command.count)]


def _with_sheets_defenses(horror: Horror, sheet: Sheet | None) -> Horror:
    """What a creature already has is not checked again, so an entry from another game can still be added."""
    if sheet is None:
        return horror
    return replace(horror, defenses=sheet.defenses or (), counters=without_nulls(sheet.counters))


def _require_hp(draft: Draft, command: AddHorrors, encounter: Encounter) -> None:
    """They must have HP of their own, or be able to get some from the budget."""
    game = draft.game
    if command.squad and "squads" not in game.mechanics:
        raise Refusal(
            "rule", f"{game.name} has no squads. Add them as ordinary {game.words.enemies}.", "squad"
        )
    if command.squad and (command.hp is not None or command.dying_rules):
        raise Refusal("invalid", "A squad starts unhurt, and has no dying rules. Leave those out.", "squad")
    if command.max_hp is None and (command.squad or "budget" not in game.mechanics):
        raise Refusal("invalid", f"Type the maximum {game.words.hp} of each.", "max_hp")
    if command.max_hp is None and (command.level is None or command.role is None or command.hp is not None):
        raise Refusal(
            "invalid", "Give a maximum HP, or else a level and a role to draw on the budget.", "max_hp"
        )
    if encounter.mode != "budget":
        raise Refusal("conflict", f"{encounter.name} uses Collective HP. Add monsters to it instead.")
    if command.max_hp is None and encounter.status == "running":
        raise Refusal(
            "conflict",
            "The budget is spent once the fight starts. Give reinforcements a maximum HP.",
            "max_hp",
        )


def add_monsters(draft: Draft, command: AddMonsters) -> Result:
    sheet = entries.sheet_to_add(draft, command.entry, is_collective=True)
    result = make_monsters(draft, entries.monsters_from(sheet, command), Roster(draft, command.encounter))
    if sheet is None:
        entries.remember_typed(draft, _name_in(command), result.creatures or [])
    return result


def make_monsters(draft: Draft, command: AddMonsters, roster: Roster) -> Result:
    encounter = draft.encounter(command.encounter)
    if encounter.mode != "collective":
        advice = f"Add {draft.game.words.enemies} with their own {draft.game.words.hp} to it instead."
        raise Refusal("conflict", f"{encounter.name} doesn't use Collective HP. {advice}")
    model = _model_of_class(roster, command)
    monsters = [
        Monster(
            draft.chance.new_id(),
            name=name,
            encounter=encounter.id,
            monster_class=model.monster_class,
            worth=model.worth,
            boss=model.boss if command.boss is None else command.boss,
            card=model.card if command.card is None else command.card,
            hidden=command.hidden,
            notes=command.notes,
            pace_bonus=command.pace_bonus,
            entry=command.entry or model.entry,
        )
        for name in roster.names_for(model.monster_class, command.count, command.hidden)
    ]
    return enlist(draft, encounter, monsters, roster)


def _model_of_class(roster: Roster, command: AddMonsters) -> Monster:
    """The newest monster of the class that the newcomers join, or else a blank one."""
    name = _name_in(command)
    for other in reversed(roster.of_class(name)):
        # A GM who types in a visible class has not asked to show the card of a hidden one of that name.
        would_reveal = other.hidden and not command.hidden
        if command.worth is None or (command.worth == other.worth and not would_reveal):
            return other
    if command.worth is None:
        raise Refusal("invalid", f"{name} is a new class, so it needs a worth.", "worth")
    return Monster("", name="", encounter=command.encounter, monster_class=name, worth=command.worth)


def enlist(draft: Draft, encounter: Encounter, enemies: Sequence[Enemy], roster: Roster) -> Result:
    require_not_ended(encounter)
    require_space(draft, len(enemies))
    for enemy in enemies:
        draft.put(enemy)
    ids = [enemy.id for enemy in enemies]
    hidden = [enemy.id for enemy in enemies if enemy.hidden and encounter.status == "running"]
    draft.edit(
        encounter, creatures=(*encounter.creatures, *ids), came_hidden=(*encounter.came_hidden, *hidden)
    )
    draft.tell_about(enemies, lambda added: f"Added {names(added)} to {encounter.name}")
    if renumbered := roster.admit(enemies):
        draft.add_for_gm(f"Renumbered the hidden {names(renumbered)}")
    return Result(creatures=ids)


def recast(draft: Draft, encounter_id: str) -> None:
    """The cast has changed. Before the fight that clears the allocation, and a budget that no longer fits."""
    encounter = draft.encounter(encounter_id)
    if encounter.status != "prepared" or (rolled := encounter.budget) is None:
        return
    cast = cast_of(encounter, draft.get)
    fits = cast and budget.called_for(cast) == (rolled.base, rolled.called_dice)
    _set_budget(draft, encounter, replace(rolled, shares=None) if fits else None)


def has_custom_split(draft: Draft, encounter: Encounter) -> bool:
    """Whether the Horrors have HP from the budget, and not as the default split would give it."""
    if encounter.budget is None or (shares := allocation_of(encounter, draft.get)) is None:
        return False
    try:
        return shares != budget.split(encounter.budget.total, cast_of(encounter, draft.get))
    except Refusal:  # this cast has no default split
        return True


def _set_budget(draft: Draft, encounter: Encounter, rolled: Budget | None) -> None:
    shares = (rolled and rolled.shares) or {}
    for horror in draft.enemies(encounter):
        if isinstance(horror, Horror) and not (horror.typed or horror.no_hp) and (horror.max_hp or shares):
            hp = shares.get(horror.id, 0)
            draft.overwrite(horror, max_hp=hp, hp=hp, temp_hp=0, max_hp_lost=0)
            draft.apply(horror, steps.SetStatBlock())
    draft.overwrite(encounter, budget=rolled)


def _preparing(draft: Draft, encounter_id: str) -> Encounter:
    encounter, game = draft.encounter(encounter_id), draft.game
    if "budget" not in game.mechanics:
        raise Refusal("rule", f"{game.name} has no budget of {game.words.hp}. Type in a maximum for each.")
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
        wanted = (
            "1 die needs 1 number"
            if command.count == 1
            else f"{command.count} dice need {command.count} numbers"
        )
        raise Refusal("invalid", f"{wanted}, with spaces between. You gave {len(command.rolls)}.", "rolls")
    encounter = _preparing(draft, command.encounter)
    base, called_dice = budget.called_for(cast_of(encounter, draft.get))
    sides = command.sides or budget.BUDGET_DIE
    rolls: tuple[int, ...] = ()
    if (total := command.total) is not None:
        draft.tell_gm(f"Budget for {encounter.name} set to {total}")
    else:
        faces = command.rolls or [draft.chance.roll(sides) for _ in range(command.count or called_dice)]
        with about_field("rolls"):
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
        with about_field("shares"):
            shares = budget.custom_split(rolled.total, cast, command.shares)
    else:
        rank = {id: place for place, id in enumerate(command.order or ())}
        shares = budget.split(rolled.total, sorted(cast, key=lambda horror: rank.get(horror.id, len(rank))))
    draft.require(encounter, "budget", "total", value=rolled.total)
    _set_budget(draft, encounter, replace(rolled, shares=shares))
    draft.tell_gm(f"Allocated {rolled.total} HP in {encounter.name}")
    return Result(shares=shares, warnings=budget.warnings(cast, shares))
