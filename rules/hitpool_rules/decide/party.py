"""Making, claiming and levelling Hunters."""

from collections.abc import Sequence

from hitpool_rules import limits, stat_blocks, steps
from hitpool_rules.commands import AddHunter, Claim, LevelUp, Method, Reroll, Result, SetDurability, StatBlock
from hitpool_rules.draft import Draft
from hitpool_rules.errors import Refusal
from hitpool_rules.game.words import capitalised, with_article
from hitpool_rules.hunters import HIT_DIE, TOP_LEVEL_KNOWN, Growth
from hitpool_rules.state import Creature, Horror, Hunter, on_table


def add_hunter(draft: Draft, command: AddHunter) -> Result:
    if not draft.by_gm:
        _require_own_share(draft)
        _require_space_in_party(draft)
    require_space(draft, 1)
    growth = _starting_growth(draft, command)
    owner = command.owner if draft.by_gm else draft.actor.id
    if owner is not None:
        require_ownable(draft, owner, command.ally)
    hunter = Hunter(
        draft.chance.new_id(),
        name=command.name,
        growth=growth,
        hp=growth.max_hp,
        owner=owner,
        ally=command.ally,
        pace_bonus=command.pace_bonus,
        notes=command.notes,
    )
    draft.put(hunter)
    give_stat_block(draft, hunter, command)
    give_starting_hp(draft, hunter, command.hp)
    draft.edit(draft.room, party=(*draft.room.party, hunter.id))
    rolls = [die.value for die in growth.dice]
    maximum = f"{growth.max_hp} {draft.game.words.hp}"
    draft.tell_all(f"{hunter.name} joins the party with {maximum}{_shown(rolls)}", [hunter])
    return Result(creature=hunter.id)


def _require_own_share(draft: Draft) -> None:
    owned = sum(draft.hunter(id).owner == draft.actor.id for id in draft.room.party)
    things = f"{draft.game.words.characters} a player"
    advice = "Ask the GM to remove one of yours, or to give you another."
    limits.require_room(owned + 1, limits.CHARACTERS_PER_PLAYER, things, advice)


def _require_space_in_party(draft: Draft) -> None:
    """All of the party count, so leaving characters behind and joining again makes no space."""
    things = f"{draft.game.words.characters} in the party"
    advice = "Ask the GM to remove some, or to add yours."
    limits.require_room(len(draft.room.party) + 1, limits.PARTY_FOR_PLAYERS, things, advice)


def require_space(draft: Draft, more: int) -> None:
    """A player is held to the creatures that they can see, or the refusal would count hidden ones."""
    creatures, room = draft.state.creatures, draft.room
    count = len(creatures) if draft.by_gm else sum(on_table(c, room) for c in creatures.values())
    require_creature_limit(draft, count + more)


def require_creature_limit(draft: Draft, count: int) -> None:
    remedy = f"old encounters or remove unused {draft.game.words.characters}"
    advice = f"Delete {remedy} to make space." if draft.by_gm else "Ask the GM to make space."
    limits.require_room(count, limits.CREATURES, "creatures a room", advice)


def require_ownable(draft: Draft, owner: str, ally: bool) -> None:
    draft.member(owner)
    if ally:
        raise Refusal("invalid", "The GM runs an ally, so it can't have an owner. Leave one of them out.")


def give_stat_block(draft: Draft, creature: Creature, block: StatBlock, changes_level: bool = False) -> None:
    if block.stats is None and block.defenses is None and block.counters is None and not changes_level:
        return
    defenses = block.defenses and stat_blocks.checked_defenses(block.defenses, draft.game, creature.defenses)
    stat_blocks.require_counters(block.counters or {}, draft.game, creature.counters)
    draft.apply(creature, steps.SetStatBlock(block.stats or {}, defenses, block.counters or {}))


def give_starting_hp(draft: Draft, creature: Hunter | Horror, hp: int | None) -> None:
    if hp is None:
        return
    if hp > creature.max_hp:
        above = f"{draft.game.words.hp} of {hp} is above the maximum of {creature.max_hp}"
        raise Refusal("invalid", f"{above}. Lower it, or raise the maximum.", "hp")
    draft.apply(creature, steps.SetHp(hp))


def _starting_growth(draft: Draft, command: AddHunter) -> Growth:
    level = whole_level(draft, command.level)
    if command.max_hp is None and "growth" not in draft.game.mechanics:
        raise Refusal(
            "invalid", f"Type the maximum {draft.game.words.hp} from the character's sheet.", "max_hp"
        )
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


def whole_level(draft: Draft, level: float | str) -> int:
    text = str(level).strip().removesuffix(".0")
    if not (text.isascii() and text.isdigit() and len(text) <= 3 and 1 <= int(text) <= TOP_LEVEL_KNOWN):
        character = capitalised(with_article(draft.game.words.character))
        raise Refusal(
            "invalid", f"{character}'s level is a whole number from 1 to {TOP_LEVEL_KNOWN}.", "level"
        )
    return int(text)


def _is_rolled(method: Method | None, has_dice: bool) -> bool:
    if has_dice and method == "average":
        raise Refusal("invalid", "The average takes no dice. Leave out the dice, or choose to roll.")
    return has_dice or method == "rolled"


def _shown(rolls: Sequence[int]) -> str:
    return f" (rolled {', '.join(map(str, rolls))})" if rolls else ""


def claim(draft: Draft, command: Claim) -> None:
    hunter = draft.hunter(command.creature)
    character = draft.game.words.character
    if hunter.ally:
        raise Refusal("conflict", f"{hunter.name} is an ally that the GM runs. Pick another {character}.")
    if hunter.owner is not None:
        owner = draft.member(hunter.owner).name
        raise Refusal("conflict", f"{owner} already plays {hunter.name}. Ask the GM to free the {character}.")
    if not draft.by_gm:
        _require_own_share(draft)
    draft.require(hunter, "ally", value=False)
    draft.edit(hunter, owner=draft.actor.id)
    draft.tell_all(f"{draft.actor.name} plays {hunter.name}", [hunter])


def _growing(draft: Draft, id: str) -> Hunter:
    hunter, game = draft.hunter(id), draft.game
    if "growth" not in game.mechanics:
        raise Refusal(
            "rule", f"{game.name} doesn't work out {game.words.hp}. Edit the level and the maximum."
        )
    return hunter


def level_up(draft: Draft, command: LevelUp) -> None:
    hunter = _growing(draft, command.creature)
    roll = None
    if _is_rolled(command.method, command.roll is not None):
        roll = command.roll or draft.chance.roll(HIT_DIE)
    how = _shown([roll]) if roll else " (average)"
    grown = draft.apply(hunter, steps.GainLevel(command.to_level, roll))
    _tell_growth(draft, hunter, grown, f"reaches level {command.to_level}{how}")


def reroll(draft: Draft, command: Reroll) -> None:
    hunter = _growing(draft, command.creature)
    roll = command.roll or draft.chance.roll(HIT_DIE)
    grown = draft.apply(hunter, steps.RerollDie(command.die, roll))
    _tell_growth(draft, hunter, grown, f"rerolls a {hunter.growth.dice[command.die].value} and gets {roll}")


def set_durability(draft: Draft, command: SetDurability) -> None:
    hunter = _growing(draft, command.creature)
    grown = draft.apply(hunter, steps.SetDurability(command.durability))
    _tell_growth(draft, hunter, grown, f"now has Durability {command.durability:+}")


def _tell_growth(draft: Draft, hunter: Hunter, grown: Hunter, how: str) -> None:
    draft.tell_all(f"{hunter.name} {how}: maximum {hunter.max_hp} → {grown.max_hp}", [hunter])
