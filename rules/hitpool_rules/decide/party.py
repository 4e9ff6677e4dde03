"""Making, claiming and levelling Hunters."""

from collections.abc import Sequence

from hitpool_rules import limits, steps
from hitpool_rules.commands import AddHunter, Claim, LevelUp, Method, Reroll, Result, SetDurability
from hitpool_rules.draft import Draft
from hitpool_rules.errors import Refusal
from hitpool_rules.hunters import HIT_DIE, TOP_LEVEL_KNOWN, Growth
from hitpool_rules.state import Hunter, on_table


def add_hunter(draft: Draft, command: AddHunter) -> Result:
    require_space(draft, 1)
    growth = _starting_growth(draft, command)
    owner = command.owner if draft.by_gm else draft.actor.id
    if owner is not None:
        require_ownable(draft, owner, command.ally)
    hunter = Hunter(
        draft.chance.new_id(),
        name=command.name,
        growth=growth,
        hp=starting_hp(command.hp, growth.max_hp),
        owner=owner,
        ally=command.ally,
        pace_bonus=command.pace_bonus,
        notes=command.notes,
    )
    draft.put(hunter)
    draft.edit(draft.room, party=(*draft.room.party, hunter.id))
    rolls = [die.value for die in growth.dice]
    draft.tell_all(f"{hunter.name} joins the party with {growth.max_hp} HP{_shown(rolls)}", [hunter])
    return Result(creature=hunter.id)


def require_space(draft: Draft, more: int) -> None:
    """A player is held to the creatures that they can see, or the refusal would count hidden ones."""
    creatures, room = draft.state.creatures, draft.room
    count = len(creatures) if draft.by_gm else sum(on_table(c, room) for c in creatures.values())
    require_creature_limit(count + more)


def require_creature_limit(count: int) -> None:
    limits.require_room(count, limits.CREATURES, "creatures a room", "Delete old encounters to make space.")


def require_ownable(draft: Draft, owner: str, ally: bool) -> None:
    draft.member(owner)
    if ally:
        raise Refusal("invalid", "The GM runs an ally, so it can't have an owner. Leave one of them out.")


def starting_hp(hp: int | None, max_hp: int) -> int:
    if hp is not None and hp > max_hp:
        raise Refusal(
            "invalid", f"HP of {hp} is above the maximum of {max_hp}. Lower it, or raise the maximum.", "hp"
        )
    return max_hp if hp is None else hp


def _starting_growth(draft: Draft, command: AddHunter) -> Growth:
    level = _whole_level(command.level)
    rolled = _is_rolled(command.method, command.rolls is not None)
    if command.max_hp is not None:
        if rolled:
            raise Refusal("invalid", "Give either dice or a known maximum, not both.", "max_hp")
        return Growth.known(command.max_hp, level, command.durability)
    average = Growth.average(level, command.durability)  # refuses a level that is too high
    if not rolled:
        return average
    rolls = command.rolls
    if rolls is None:
        rolls = tuple(draft.chance.roll(HIT_DIE) for _ in range(level + 1))
    if len(rolls) != level + 1:
        raise Refusal(
            "invalid", f"Level {level} takes {level + 1} dice: two for level 1, then one a level.", "rolls"
        )
    return Growth.rolled(rolls, command.durability)


def _whole_level(level: int | str) -> int:
    text = str(level).strip()
    if not (text.isascii() and text.isdigit() and len(text) <= 3 and 1 <= int(text) <= TOP_LEVEL_KNOWN):
        raise Refusal("invalid", f"A Hunter's level is a whole number from 1 to {TOP_LEVEL_KNOWN}.", "level")
    return int(text)


def _is_rolled(method: Method | None, has_dice: bool) -> bool:
    if has_dice and method == "average":
        raise Refusal("invalid", "The average takes no dice. Leave out the dice, or choose to roll.")
    return has_dice or method == "rolled"


def _shown(rolls: Sequence[int]) -> str:
    return f" (rolled {', '.join(map(str, rolls))})" if rolls else ""


def claim(draft: Draft, command: Claim) -> None:
    hunter = draft.hunter(command.creature)
    if hunter.ally:
        raise Refusal("conflict", f"{hunter.name} is an ally that the GM runs. Pick another Hunter.")
    if hunter.owner is not None:
        owner = draft.member(hunter.owner).name
        raise Refusal("conflict", f"{owner} already plays {hunter.name}. Ask the GM to free the Hunter.")
    draft.require(hunter, "ally", value=False)
    draft.edit(hunter, owner=draft.actor.id)
    draft.tell_all(f"{draft.actor.name} plays {hunter.name}", [hunter])


def level_up(draft: Draft, command: LevelUp) -> None:
    hunter = draft.hunter(command.creature)
    roll = None
    if _is_rolled(command.method, command.roll is not None):
        roll = command.roll or draft.chance.roll(HIT_DIE)
    how = _shown([roll]) if roll else " (average)"
    grown = draft.apply(hunter, steps.GainLevel(command.to_level, roll))
    _tell_growth(draft, hunter, grown, f"reaches level {command.to_level}{how}")


def reroll(draft: Draft, command: Reroll) -> None:
    hunter = draft.hunter(command.creature)
    roll = command.roll or draft.chance.roll(HIT_DIE)
    grown = draft.apply(hunter, steps.RerollDie(command.die, roll))
    _tell_growth(draft, hunter, grown, f"rerolls a {hunter.growth.dice[command.die].value} and gets {roll}")


def set_durability(draft: Draft, command: SetDurability) -> None:
    hunter = draft.hunter(command.creature)
    grown = draft.apply(hunter, steps.SetDurability(command.durability))
    _tell_growth(draft, hunter, grown, f"now has Durability {command.durability:+}")


def _tell_growth(draft: Draft, hunter: Hunter, grown: Hunter, how: str) -> None:
    draft.tell_all(f"{hunter.name} {how}: maximum {hunter.max_hp} → {grown.max_hp}", [hunter])
