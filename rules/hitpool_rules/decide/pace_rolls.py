"""Rolling Pace, for each creature or once for all of a kind."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hitpool_rules import dice
from hitpool_rules.commands import RollPace
from hitpool_rules.decide import turn_moves
from hitpool_rules.decide.paces import (
    join,
    new_group,
    one_for_each_squad,
    take_places,
    with_group,
    without_a_place,
)
from hitpool_rules.decide.turn_moves import order_of
from hitpool_rules.draft import Draft
from hitpool_rules.errors import Refusal
from hitpool_rules.life import is_in_squad
from hitpool_rules.numbering import stem_of
from hitpool_rules.numbers import numbers_of
from hitpool_rules.state import Creature, Hunter, Place, is_turn_row, on_table
from hitpool_rules.summary import listing
from hitpool_rules.turns import TurnOrder


def roll_pace(draft: Draft, command: RollPace) -> None:
    draft.running()
    game, pace = draft.game, draft.game.words.initiative
    if game.turns.order == "free":
        raise Refusal("rule", f"{game.name} has no {pace}. The GM picks who goes next.")
    if game.turns.dice is None:
        raise Refusal("rule", f"{game.name} has no dice for {pace}. Type it in.")
    if command.targets:
        rolling = one_for_each_squad(draft, [draft.fighter(id) for id in command.targets])
    elif not (rolling := without_a_place(draft, draft.by_gm)):
        raise Refusal(
            "conflict", f"Nobody is left to roll for. Name the creatures to roll their {pace} again."
        )
    before, thrown = order_of(draft), dice.parse(game.turns.dice)
    sharing = _sharing_a_roll(draft, before, rolling, command.together)
    if command.roll is not None:
        _check_real_roll(command.roll, thrown, len(sharing))

    in_order = _by_kind(before.fighters[id] for id in before.placed) if command.together else {}
    paces: dict[str, int] = {}
    places: dict[str, Place] = {}
    joins = []
    for creatures in sharing:
        first = creatures[0]
        if holder := _turn_to_join(before, creatures, in_order.get(_kind_of(first), [])):
            joins.append((holder, creatures))
            continue
        roll = thrown.roll_signed(draft.chance.roll).total if command.roll is None else command.roll
        total = roll + numbers_of(first, game)("pace_bonus")
        group = new_group(draft, first) if len(creatures) > 1 else None
        place = replace(before.usual_place(first.id, total), group=group)
        paces |= {each.id: total for each in creatures}
        places |= {each.id: place for each in creatures}
    if joins:
        join(draft, joins)
    take_places(draft, paces, places)
    turn_moves.catch_up(draft)

    order = order_of(draft)

    def text(told: Sequence[Creature]) -> str:
        holders = {order.holders[each.id]: order.holder_of(each.id) for each in told}
        return f"Rolled {pace} for {listing([order.name_of(holder) for holder in holders.values()])}"

    draft.tell_about(rolling, text)


def _check_real_roll(roll: int, thrown: dice.Dice, rolls_needed: int) -> None:
    if rolls_needed > 1:
        raise Refusal("invalid", "One roll is for one creature. Name it, or leave the roll out.", "roll")
    least, most = thrown.bounds
    if not least <= roll <= most:
        raise Refusal("invalid", f"{thrown.text} comes to {least} to {most}. Leave out any bonus.", "roll")


def _sharing_a_roll(
    draft: Draft, order: TurnOrder, rolling: Sequence[Creature], together: bool
) -> list[list[Creature]]:
    """Those who get each roll. The table's dice come first, so that they are the same whoever is hidden."""
    sharing: dict[object, dict[str, Creature]] = {}
    taken: set[str] = set()
    for creature in sorted(rolling, key=lambda creature: not on_table(creature, draft.room)):
        if creature.id not in taken:
            key = _kind_of(creature) if together else creature.id
            members = {each.id: each for each in [creature, *with_group(order, creature)]}
            sharing.setdefault(key, {}).update(members)
            taken.update(members)
    return [list(members.values()) for members in sharing.values()]


def _kind_of(creature: Creature) -> object:
    """The same for all whom `together` gives one turn."""
    if isinstance(creature, Hunter) or is_in_squad(creature) or is_turn_row(creature):
        return creature.id
    return stem_of(creature.name).casefold(), creature.pace_bonus


def _by_kind(creatures: Iterable[Creature]) -> dict[object, list[Creature]]:
    kinds: dict[object, list[Creature]] = {}
    for creature in creatures:
        kinds.setdefault(_kind_of(creature), []).append(creature)
    return kinds


def _turn_to_join(
    order: TurnOrder, creatures: Sequence[Creature], of_their_kind: Sequence[Creature]
) -> Creature | None:
    """The holder of their kind's group, or of its only turn, unless that one is rolling with them.

    The visible never join the hidden: that no die was rolled for them would tell the table.
    """
    rolling = {creature.id for creature in creatures}
    alike = [each for each in of_their_kind if each.id not in rolling]
    known = [each for each in alike if order.is_visible(each)]
    if not known and not order.is_visible(creatures[0]):
        known = alike
    joinable = (each for each in known if len(known) == 1 or len(order.group_of(each)) > 1)
    return next((order.holder_of(each.id) for each in joinable), None)
