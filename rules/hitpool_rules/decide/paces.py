"""Giving creatures their Pace, or initiative, and with it their place in the turn order."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from hitpool_rules.commands import SetPace
from hitpool_rules.decide import rounds
from hitpool_rules.decide.turn_moves import order_of
from hitpool_rules.draft import Draft
from hitpool_rules.state import Creature, Horror, Hunter, Place
from hitpool_rules.turns import TurnOrder

FREE_PACE = 0
"""Where the turn order is free, everybody has this one."""


def one_for_each_squad(draft: Draft, creatures: Sequence[Creature]) -> list[Creature]:
    """A squad has one Pace, which its first member holds."""
    holders = (draft.with_squad(creature)[0] for creature in creatures)
    return list({holder.id: holder for holder in holders}.values())


def without_a_place(draft: Draft, for_gm: bool) -> list[Creature]:
    encounter = draft.running()
    party = [each for each in map(draft.hunter, draft.room.party) if for_gm or each.owner == draft.actor.id]
    everyone = one_for_each_squad(draft, [*party, *(draft.enemies(encounter) if for_gm else ())])
    return [creature for creature in everyone if creature.id not in encounter.paces]


def new_group(draft: Draft, first: Creature) -> str:
    """It follows from ids that have been drawn already, so a hidden group draws no more than any other."""
    return f"{draft.action} {first.id}"


def with_group(order: TurnOrder, creature: Creature) -> list[Creature]:
    if creature.id not in order.holders:
        return [creature]
    return order.with_hidden_members(order.holder_of(creature.id))


def set_pace(draft: Draft, command: SetPace) -> None:
    creature, word = draft.creature(command.creature), draft.game.words.initiative
    if (
        isinstance(creature, Horror)
        and creature.no_hp
        and draft.encounter(creature.encounter).status == "prepared"
    ):
        draft.edit(creature, fixed_pace=command.pace)
        draft.tell_gm(f"Set the {word} of {creature.name}", [creature])
        return
    order = order_of(draft)
    creature = draft.with_squad(draft.fighter(command.creature))[0]
    name, ids = order.name_of(creature), [each.id for each in with_group(order, creature)]
    if command.pace is None:
        draft.tell_about([creature], lambda _: f"{name} leaves the turn order")
        rounds.leave_order(draft, ids)
        return
    group = order.places[creature.id].group if creature.id in order.places else None
    place = replace(order.usual_place(creature.id, command.pace), group=group)
    take_places(draft, dict.fromkeys(ids, command.pace), dict.fromkeys(ids, place))
    tell = draft.tell_all if isinstance(creature, Hunter) else draft.tell_gm
    tell(f"{name} has {word} {command.pace}", [creature])


def enrol_newcomers(draft: Draft) -> None:
    """Rows that came with a Pace are in the order from the start, and so is everybody where nobody rolls."""
    if draft.room.encounter is None:
        return
    is_free = draft.game.turns.order == "free"
    joining = without_a_place(draft, for_gm=True)
    if draft.kind not in ("start_encounter", "set_game"):  # whoever the GM took out of the order stays out
        joining = [creature for creature in joining if creature.id not in draft.state.creatures]
    paces = {}
    for creature in joining:
        if is_free:
            paces[creature.id] = FREE_PACE
        elif isinstance(creature, Horror) and creature.fixed_pace is not None:
            paces[creature.id] = creature.fixed_pace
    if paces:
        take_places(draft, paces, {})


def join(draft: Draft, joins: Sequence[tuple[Creature, Sequence[Creature]]]) -> None:
    """Each is a holder, and those who are to take its Pace and place and share its turn."""
    order = order_of(draft)
    paces: dict[str, int] = {}
    places: dict[str, Place] = {}
    first_rounds: dict[str, int] = {}
    for holder, joining in joins:
        # The holder may itself have joined another just now.
        pace = paces.get(holder.id, order.encounter.paces[holder.id])
        place = places.get(holder.id, order.places[holder.id])
        place = replace(place, group=place.group or new_group(draft, holder))
        for creature in (holder, *joining):
            paces[creature.id], places[creature.id] = pace, place
        if order.turn and order.can_act(holder):
            alike = [each.id for each in joining if order.is_visible(each) == order.is_visible(holder)]
            first_rounds |= dict.fromkeys(alike, order.next_round(holder))
    take_places(draft, paces, places, first_rounds)


def hand_over_squads_places(draft: Draft, leaving: Sequence[Creature]) -> None:
    """When the member that holds a squad's place is removed, the next one takes it."""
    gone = {creature.id for creature in leaving}
    holders_by_heir = {}
    for holder in leaving if draft.room.encounter else ():
        if holder.id in draft.running().paces:
            heir = next((member for member in draft.with_squad(holder) if member.id not in gone), None)
            if heir:
                holders_by_heir[heir.id] = holder
    if not holders_by_heir:
        return
    order = order_of(draft)
    encounter, handed = order.encounter, holders_by_heir.items()
    draft.edit(
        encounter,
        paces=encounter.paces | {heir: encounter.paces[holder.id] for heir, holder in handed},
        first_rounds=encounter.first_rounds | {heir: order.next_round(holder) for heir, holder in handed},
    )
    if places := {heir: encounter.places[each.id] for heir, each in handed if each.id in encounter.places}:
        give_places(draft, places)


def take_places(
    draft: Draft, paces: Mapping[str, int], places: Mapping[str, Place], first_rounds: Mapping[str, int] = {}
) -> None:
    """Unless `first_rounds` has it, a newcomer whose place the round has gone past waits for the next one."""
    order = order_of(draft)
    encounter, is_ranked = order.encounter, draft.game.turns.order == "ranked"
    firsts = dict(encounter.first_rounds)
    for id, pace in paces.items():
        if id not in encounter.paces and (now := order.reference_turn(draft.creature(id))):
            is_late = is_ranked and order.is_past(now, places.get(id) or order.usual_place(id, pace))
            firsts[id] = first_rounds.get(id, now.round + 1 if is_late else now.round)
    draft.edit(encounter, paces=encounter.paces | dict(paces), first_rounds=firsts)
    give_places(draft, places)


def give_places(draft: Draft, places: Mapping[str, Place]) -> None:
    """A place is stored only where it is not the one that the creature's Pace gives it anyway."""
    order = order_of(draft)
    encounter = order.encounter
    stored = {
        id: place
        for id, place in (encounter.places | dict(places)).items()
        if place != order.usual_place(id, encounter.paces[id])
    }
    if stored != encounter.places:
        edited = draft.edit(encounter, places=stored)
        # Written whole, so that these places keep their meaning when an earlier move is undone.
        draft.overwrite(edited, arrivals=order.arrivals)
