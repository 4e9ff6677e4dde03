"""Giving creatures their Pace, and with it their place in the turn order."""

from hitpool_rules import turns
from hitpool_rules.commands import RollPace, SetPace
from hitpool_rules.decide import rounds
from hitpool_rules.decide.turn_moves import order_of
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal
from hitpool_rules.state import Creature, Hunter, on_table


def roll_pace(draft: Draft, command: RollPace) -> None:
    encounter = draft.running()
    if command.targets:
        rolling = [draft.fighter(id) for id in command.targets]
    else:
        party = [h for h in map(draft.hunter, draft.room.party) if draft.by_gm or h.owner == draft.actor.id]
        everyone: list[Creature] = [*party, *(draft.enemies(encounter) if draft.by_gm else ())]
        rolling = [creature for creature in everyone if creature.id not in encounter.paces]
        if not rolling:
            raise Refusal(
                "conflict", "Nobody is left to roll for. Name the creatures to roll their Pace again."
            )
    rolled = {
        creature.id: sum(map(draft.chance.roll, turns.PACE_DICE)) + creature.pace_bonus
        # The table's dice come first, so that they are the same whoever is hidden.
        for creature in sorted(rolling, key=lambda creature: not on_table(creature, draft.room))
    }
    _take_places(draft, rolled)
    draft.tell_about(rolling, lambda told: f"Rolled Pace for {names(told)}")


def set_pace(draft: Draft, command: SetPace) -> None:
    draft.running()
    creature = draft.fighter(command.creature)
    if command.pace is None:
        draft.tell_about([creature], lambda _: f"{creature.name} leaves the turn order")
        rounds.leave_order(draft, {creature.id})
    else:
        _take_places(draft, {creature.id: command.pace})
        tell = draft.tell_all if isinstance(creature, Hunter) else draft.tell_gm
        tell(f"{creature.name} has Pace {command.pace}", [creature])


def _take_places(draft: Draft, paces: dict[str, int]) -> None:
    """A newcomer whose place the round has gone past waits for the next one."""
    order = order_of(draft)
    encounter = order.encounter
    first_rounds = dict(encounter.first_rounds)
    for id, pace in paces.items():
        if id not in encounter.paces and (now := order.reference_turn(draft.creature(id))):
            first_rounds[id] = now.round + 1 if order.is_past(now, id, pace) else now.round
    draft.edit(encounter, paces=encounter.paces | paces, first_rounds=first_rounds)
