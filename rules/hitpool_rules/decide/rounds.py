"""Pace, turns and what statuses do on them.

Nothing that the table sees moves when a hidden creature's turn begins. So a visible creature's statuses
count down only when the next visible turn begins.
"""

from collections.abc import Callable, Collection, Iterable, Iterator

from hitpool_rules import statuses, turns
from hitpool_rules.commands import NextTurn, PreviousTurn, Result, RollPace, SetPace, StatusDamage
from hitpool_rules.decide import combat
from hitpool_rules.dice import require_face
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal
from hitpool_rules.state import Being, Creature, Encounter, Hunter, Turn, is_down, on_table
from hitpool_rules.statuses import Status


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
    draft.edit(encounter, paces=encounter.paces | rolled)
    draft.tell_about(rolling, lambda told: f"Rolled Pace for {names(told)}")


def set_pace(draft: Draft, command: SetPace) -> None:
    encounter, creature = draft.running(), draft.fighter(command.creature)
    if command.pace is None:
        leave_order(draft, {creature.id})
        draft.tell_about([creature], lambda _: f"{creature.name} leaves the turn order")
    else:
        draft.edit(encounter, paces=encounter.paces | {creature.id: command.pace})
        tell = draft.tell_all if isinstance(creature, Hunter) else draft.tell_gm
        tell(f"{creature.name} has Pace {command.pace}", [creature])


def leave_order(draft: Draft, gone: Collection[str]) -> None:
    """Take creatures out of the turn order. If it is the turn of one of them, the next one's begins."""
    if draft.room.encounter is None or draft.running().paces.keys().isdisjoint(gone):
        return
    encounter = draft.running()
    if encounter.turn and encounter.turn.creature in gone:
        following = [turn for turn in _walk(draft, encounter, 1) if turn.creature not in gone]
        # If the next is hidden, the table's mark goes ahead to the one after, so that it shows no gap.
        seen = next((turn for turn in following if _is_seen(draft, turn)), None)
        encounter = draft.edit(encounter, turn=following[0] if following else None, last_seen=seen)
    draft.edit(encounter, paces={id: pace for id, pace in encounter.paces.items() if id not in gone})


def next_turn(draft: Draft, command: NextTurn) -> None:
    encounter = _at_turn(draft, command)
    if (turn := next(_walk(draft, encounter, 1), None)) is None:
        raise Refusal("conflict", "Nobody who can act has a Pace. Roll Pace or type it in first.")
    seen = turns.table_turn(draft.room, encounter, draft.get)
    mark_moves = _is_seen(draft, turn) and turn != seen
    _recount(draft, {encounter.turn, seen} if mark_moves else {encounter.turn} - {seen}, statuses.count_down)
    dealt = tuple(mark for mark in encounter.dealt if turns.round_of(mark) >= turn.round - 1)
    draft.edit(encounter, turn=turn, last_seen=seen, dealt=dealt)
    creature = draft.creature(turn.creature)
    tell = draft.tell_all if mark_moves else draft.tell_gm
    tell(f"Round {turn.round}: {creature.name}'s turn", [creature])


def previous_turn(draft: Draft, command: PreviousTurn) -> None:
    encounter = _at_turn(draft, command)
    if encounter.turn is None:
        raise Refusal("conflict", "No turn has begun, so there is none to go back to.")
    earlier = list(_walk(draft, encounter, -1))
    turn = earlier[0] if earlier else None
    seen = next((turn for turn in earlier if _is_seen(draft, turn)), None)
    draft.edit(encounter, turn=turn, last_seen=seen)
    mark_moves = seen != turns.table_turn(draft.room, encounter, draft.get)
    _recount(draft, {turn, seen} if mark_moves else {turn} - {seen}, statuses.count_back)
    draft.tell_gm(_back_to(draft, turn))
    if mark_moves:
        draft.tell_table(_back_to(draft, seen))


def _back_to(draft: Draft, turn: Turn | None) -> str:
    if turn is None:
        return "Back to before the first turn"
    return f"Back to {draft.creature(turn.creature).name}'s turn in round {turn.round}"


def _at_turn(draft: Draft, command: NextTurn | PreviousTurn) -> Encounter:
    encounter = draft.running()
    turn = encounter.turn
    if (command.round, command.creature) != ((turn.round, turn.creature) if turn else (0, None)):
        raise Refusal("conflict", "The turn has already moved. Check whose it is now.")
    return encounter


def _walk(draft: Draft, encounter: Encounter, step: int) -> Iterator[Turn]:
    """One lap of turns after or before the current one. Fallen enemies get none."""
    order = turns.order(draft.room, encounter)
    now = encounter.turn
    start = (now.round - 1) * len(order) + order.index(now.creature) if now else -1
    for place in range(start + step, max(-1, start + step * (len(order) + 1)), step):
        laps, index = divmod(place, len(order))
        creature = draft.get(order[index])
        if isinstance(creature, Hunter) or (isinstance(creature, Being) and not is_down(creature)):
            yield Turn(laps + 1, order[index])


def _is_seen(draft: Draft, turn: Turn) -> bool:
    creature = draft.get(turn.creature)
    return isinstance(creature, Being) and on_table(creature, draft.room)


def _recount(
    draft: Draft, over: Iterable[Turn | None], count: Callable[[Iterable[Status], int], tuple[Status, ...]]
) -> None:
    for turn in filter(None, over):
        creature = draft.get(turn.creature)
        if (
            isinstance(creature, Being)
            and (counted := count(creature.statuses, turn.round)) != creature.statuses
        ):
            draft.edit(creature, statuses=counted)


def status_damage(draft: Draft, command: StatusDamage) -> Result:
    encounter, creature = draft.running(), draft.creature(command.creature)
    turn, status = Turn(command.round, creature.id), statuses.spelling(command.status)
    if turn != encounter.turn or status not in turns.due(encounter, creature):
        raise Refusal("conflict", "That damage is not due. It has been dealt already, or the turn has moved.")
    draft.edit(encounter, dealt=(*encounter.dealt, turns.mark(turn, status)))
    if command.skip:
        draft.tell_gm(f"Skipped {status} damage to {creature.name}", [creature])
        return Result()
    sides = statuses.DAMAGE_DIE[status]
    amount = require_face(command.roll or draft.chance.roll(sides), sides)
    hit = combat.deal(
        draft, combat.in_the_fight(draft, [creature.id]), amount, f"{amount} {status} damage", {}
    )
    return Result(amount=amount, hit=hit)
