"""The commands that move the turn, and the status damage that falls due on one."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from hitpool_rules import damage_text, statuses
from hitpool_rules.commands import DelayTurn, GiveTurn, NextTurn, PreviousTurn, Result, StatusDamage
from hitpool_rules.decide import combat, damage, rolls, turn_moves
from hitpool_rules.decide.turn_moves import order_of, shown_during
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal, about_field
from hitpool_rules.lineup import gets_turns
from hitpool_rules.state import Creature, Turn, TurnMove
from hitpool_rules.steps import AnswerDamage
from hitpool_rules.turns import TurnOrder, is_same

_ALREADY_MOVED = "The turn has already moved. Check whose it is now."


def next_turn(draft: Draft, command: NextTurn) -> None:
    if not draft.by_gm:
        _end_own_turn(draft, command)
        return
    order = _order_at(draft, command)
    if (soonest := order.soonest()) is None:
        raise Refusal("conflict", f"Nobody who can act has any {_pace_and_advice(draft)}")
    _begin(draft, order, soonest)


def _end_own_turn(draft: Draft, command: NextTurn) -> None:
    """For the player, all goes by the turn that the table sees, which goes straight to the next visible one.

    Hidden creatures in between keep their turns, and the GM plays those while the table's runs ahead.
    """
    order = order_of(draft)
    ended, hunter = order.shown, order.acting(order.shown)
    if not (order.turn and ended and hunter) or (command.round, command.creature) != (ended.round, hunter.id):
        raise Refusal("conflict", _ALREADY_MOVED)
    due = statuses.due(hunter.statuses, ended.round, draft.game) if gets_turns(hunter) else []
    if known := [status for status in due if not status.hidden]:
        raise Refusal("conflict", f"The GM has yet to deal {hunter.name}'s {known[0].name} damage.")

    last = order.moves[-1]
    once_ended = order.after(TurnMove("", last.number + 1, last.turn, last.shown, finished=ended))
    if (shown := once_ended.soonest(only_visible=True)) is None:
        raise Refusal("conflict", "Nobody is left to take the next turn. Ask the GM.")
    if is_same(order.turn, ended):
        turn_moves.move(draft, order, next(once_ended.coming()), shown)
    else:
        turn_moves.move(draft, order, order.turn, shown, finished=ended)
        draft.tell_gm(f"{hunter.name} ends their turn", [hunter])
        if due and not order.has_taken(hunter.id, ended.round):
            skipped = tuple(status.name for status in due)
            draft.add_for_gm(_skipped(skipped, hunter.name), skipped=skipped)
    tell_move(draft, order)


def has_no_pace(draft: Draft, creature: Creature) -> Refusal:
    return Refusal("conflict", f"{creature.name} has no {_pace_and_advice(draft)}")


def holder_in_order(draft: Draft, order: TurnOrder, id: str) -> Creature:
    """The creature that holds this one's turn, which is itself unless it is in a squad or a group."""
    creature = draft.with_squad(draft.fighter(id))[0]
    if creature.id not in order.holders:
        raise has_no_pace(draft, creature)
    return order.holder_of(creature.id)


def _pace_and_advice(draft: Draft) -> str:
    pace = draft.game.words.initiative
    advice = f"Roll {pace} or type it in first." if draft.game.turns.dice else "Type it in first."
    return f"{pace}. {advice}"


def give_turn(draft: Draft, command: GiveTurn) -> None:
    order = _order_at(draft, command)
    creature = holder_in_order(draft, order, command.to)
    if not order.can_act(creature):
        raise Refusal("conflict", f"{creature.name} is down, and gets no turn.")
    turn, soonest = order.turn_out_of_order(creature), next(order.coming())
    if turn.round > soonest.round:
        waiting = order.fighters[soonest.creature]
        raise Refusal(
            "conflict",
            f"{creature.name} has had a turn this round, and {waiting.name} has not. "
            "Go back to that turn, or finish the round first.",
        )
    _begin(draft, order, turn)


def _begin(draft: Draft, order: TurnOrder, turn: Turn) -> None:
    turn_moves.move(draft, order, turn, shown_during(order, turn))
    tell_move(draft, order)


def delay_turn(draft: Draft, command: DelayTurn) -> None:
    order = _order_at(draft, command)
    if order.turn is None or (creature := order.acting(order.turn)) is None:
        raise Refusal("conflict", "It is nobody's turn, so there is none to delay.")
    round = order.turn.round
    if (following := _soonest_by(order, round)) is None:
        raise Refusal(
            "conflict", f"{creature.name} is the last to act this round, and has nobody to wait for."
        )
    shown = shown_during(order, following)
    if order.is_visible(creature):
        # The table's turn goes straight to the next that it can see, so that it shows no gap.
        shown = _soonest_by(order, round, only_visible=True) or shown
    turn_moves.move(draft, order, following, shown, delays=True)
    _wait_for_end_of_round(draft, order.turn)
    draft.tell_gm(f"{order.name_of(creature)} delays", [creature])
    if order.is_visible(creature) and not is_same(shown, order.shown):
        draft.tell_table(f"{order.name_of(creature)} delays", [creature])
    tell_move(draft, order, delays=True)


def _soonest_by(order: TurnOrder, round: int, only_visible: bool = False) -> Turn | None:
    return next((turn for turn in order.coming(only_visible) if turn.round <= round), None)


def _wait_for_end_of_round(draft: Draft, delayed: Turn) -> None:
    """A move in the order ended an earlier delay, and does not end this one."""
    encounter = draft.running()
    waiting = {
        id: replace(place, resumes=False)
        for id in delayed.taken_by
        if (place := encounter.places.get(id)) and place.resumes
    }
    if waiting:
        draft.edit(encounter, places=encounter.places | waiting)


def previous_turn(draft: Draft, command: PreviousTurn) -> None:
    before = _order_at(draft, command)
    if before.turn is None:
        raise Refusal("conflict", "No turn has begun, so there is none to go back to.")
    turn_moves.go_back(draft, before)
    order = order_of(draft)
    draft.tell_gm(**_back_to(order, order.turn, order.acting(order.turn)))
    if not is_same(order.shown, before.shown):
        creature = order.acting(order.shown)
        draft.tell_table(
            **_back_to(order, order.shown, creature if creature and order.is_visible(creature) else None)
        )


def _back_to(order: TurnOrder, turn: Turn | None, creature: Creature | None) -> dict[str, Any]:
    if turn is None:
        return {"text": "Back to before the first turn", "round": 0}
    if creature is None:
        return {"text": f"Back a turn, in round {turn.round}", "round": turn.round}
    text = f"Back to {order.name_of(creature)}'s turn in round {turn.round}"
    return {"text": text, "about": [creature], "round": turn.round}


def _order_at(draft: Draft, command: NextTurn | PreviousTurn | DelayTurn | GiveTurn) -> TurnOrder:
    order = order_of(draft)
    current = order.acting(order.turn)
    now = (order.turn.round if order.turn else 0, current.id if current else None)
    # With no Paces the view has no turns, so the sender can't have known the round.
    if order.groups and (command.round, command.creature) != now:
        raise Refusal("conflict", _ALREADY_MOVED)
    return order


def leave_order(draft: Draft, gone: Collection[str]) -> None:
    """Take creatures out of the turn order. If it is the turn of one of them, the next one's begins.

    Call it after telling of the action, since it adds the new turn to those lines.
    """
    if draft.room.encounter is None or draft.running().paces.keys().isdisjoint(gone):
        return
    before = order_of(draft)
    encounter = before.encounter
    draft.edit(
        encounter,
        paces={id: pace for id, pace in encounter.paces.items() if id not in gone},
        first_rounds={id: round for id, round in encounter.first_rounds.items() if id not in gone},
        places={id: place for id, place in encounter.places.items() if id not in gone},
    )
    order = order_of(draft)
    if order.turn is None or (soonest := order.soonest()) is None:
        return
    turn = soonest if _has_left(before, order, order.turn) else order.turn
    shown = order.shown if turn is order.turn else shown_during(order, turn)
    table_saw = before.acting(before.shown)
    if table_saw and before.is_visible(table_saw) and _has_left(before, order, before.shown):
        # The table's turn goes straight to the next that it can see, so that it shows no gap.
        shown = order.soonest(only_visible=True) or shown
    if (turn, shown) != (order.turn, order.shown):
        turn_moves.move(draft, order, turn, shown)
        tell_move(draft, before)


def _has_left(before: TurnOrder, after: TurnOrder, turn: Turn | None) -> bool:
    """A group's turn goes on while any who took it is left, unless it was seen and those are all hidden."""
    was, now = before.acting(turn), after.acting(turn)
    return was is not None and (now is None or before.is_visible(was) != after.is_visible(now))


def tell_move(draft: Draft, before: TurnOrder, delays: bool = False) -> None:
    """Tell each audience of the turn that has begun for it, after whatever it has been told already."""
    order = order_of(draft)
    if order.turn and not is_same(order.turn, order.as_held_now(before.turn)):
        creature = order.fighters[order.turn.creature]
        draft.add_for_gm(_announcement(order, order.turn, creature), [creature], round=order.turn.round)
        left = before.acting(before.turn)
        if (
            left
            and not delays
            and (skipped := tuple({due.status.name: None for due in before.due_to_takers()}))
        ):
            draft.add_for_gm(_skipped(skipped, before.name_of(left)), skipped=skipped)
    if order.shown and not is_same(order.shown, order.as_held_now(before.shown)):
        _tell_of_skipped_latecomers(draft, before)
        creature = order.fighters[order.shown.creature]
        # When something secret moved the turn, the table is told of an ordinary next turn.
        secret = draft.table_line is None and draft.kind != "give_turn"
        kind = {"kind": "next_turn"} if secret else {}
        draft.add_for_table(
            _announcement(order, order.shown, creature), [creature], round=order.shown.round, **kind
        )


def _tell_of_skipped_latecomers(draft: Draft, before: TurnOrder) -> None:
    if owed := before.due_to_latecomers():
        skipped = tuple({due.status.name: None for due in owed})
        bearers = list({due.bearer.id: due.bearer for due in owed}.values())
        draft.add_for_gm(_skipped(skipped, names(bearers)), skipped=skipped)


def _announcement(order: TurnOrder, turn: Turn, creature: Creature) -> str:
    return f"Round {turn.round}: {order.name_of(creature)}'s turn"


def _skipped(status_names: Sequence[str], bearer: str) -> str:
    return f"Skipped {' and '.join(status_names)} damage to {bearer}"


def status_damage(draft: Draft, command: StatusDamage) -> Result:
    order, creature = order_of(draft), draft.creature(command.creature)
    owed = [due for due in order.due() if due.bearer.id == creature.id]
    status = statuses.find([due.status for due in owed], command.status)
    if status is None or order.turn is None or command.round != order.turn.round:
        raise Refusal("conflict", "That damage is not due. It has been dealt already, or the turn has moved.")
    draft.apply(creature, AnswerDamage(status.name, owed[0].round))
    draft.cause = status.action
    if command.skip:
        draft.tell_gm(_skipped([status.name], creature.name), [creature], skipped=(status.name,))
        return Result()
    parts = damage_text.read_stored(statuses.damage_of(status, draft.game) or "0", draft.game)
    with about_field("roll"):
        blow, _ = rolls.blow_of(parts, rolls.roller_for(draft, parts, command.roll))
    targets = combat.in_the_fight(draft, [creature.id])
    hit = damage.deal(draft, targets, blow, f"{blow.amount} {status.name} damage", secret=status.hidden)
    return Result(amount=blow.amount, hit=hit)
