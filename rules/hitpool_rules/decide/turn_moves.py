"""Moving the turn on and back, and having statuses count the turns that begin and end.

Nothing that the table sees changes when a hidden creature's turn begins. So a visible creature's turn ends,
for its statuses, only when the next visible turn begins.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from hitpool_rules.decide import counters
from hitpool_rules.draft import Draft
from hitpool_rules.errors import Refusal
from hitpool_rules.ranking import Key
from hitpool_rules.state import Being, Count, Creature, Encounter, Gain, Turn, TurnMove, turn_move_id
from hitpool_rules.steps import CountTurn, MoveCounter
from hitpool_rules.turns import SortKey, TurnOrder, is_same, order_in

_MOST_ROUNDS_PASSED = 3
"""The most turns that one move counts for a fallen enemy. Only a tabletop's jump passes more."""


def order_of(draft: Draft) -> TurnOrder:
    return order_in(draft.state, draft.running(), draft.puts)


def shown_during(order: TurnOrder, turn: Turn) -> Turn | None:
    """What the table sees once that turn begins."""
    creature = order.acting(turn)
    return turn if creature and order.is_visible(creature) else order.shown


def move(
    draft: Draft,
    order: TurnOrder,
    turn: Turn,
    shown: Turn | None,
    delays: bool = False,
    finished: Turn | None = None,
) -> None:
    turn, shown = order.with_takers(turn), shown and order.with_takers(shown)
    ended = _endings(order, turn, shown, delays, finished)
    begun = chain(_turns_of_the_fallen(order, turn, shown), _beginnings(order, turn, shown))
    counts = tuple(_ending_each_turn(order, chain(ended, begun)))
    _count(draft, order, counts)
    is_new_round = order.tally.round < turn.round
    gains = tuple(counters.gains(draft, counts, turn.round if is_new_round else None))
    _gain(draft, gains)
    for each in _distinct(turn, shown):
        if each.creature in order.groups and not is_same(each, order.shown):
            draft.require(order.encounter, "paces", each.creature)
    if order.moves:
        draft.require(order.moves[-1])
    number, tally = order.history.next_number, order.history.tally_to_store(delays, order.fighters)
    made = TurnMove(turn_move_id(number), number, turn, shown, delays, counts, gains, finished, tally)
    draft.put(replace(made, latecomers=_latecomers(order, made)))
    for old in order.history.before_last_tally() if tally else ():
        draft.remove(old.id)


def _latecomers(order: TurnOrder, made: TurnMove) -> tuple[str, ...]:
    """They have acted by joining the group that the table sees acting, in a turn that the GM has left."""
    shown = made.shown
    if shown is None or not shown.takers or is_same(made.turn, shown):
        return ()
    earlier = order.moves[-1].latecomers if is_same(shown, order.shown) else ()
    before, after = order.tally.last_acted, order.history.after(made).tally.last_acted
    joined = [id for id in shown.takers if before.get(id, 0) < shown.round <= after.get(id, 0)]
    acting = set(made.turn.taken_by)
    return tuple(id for id in (*earlier, *joined) if id not in acting)


def _endings(
    order: TurnOrder, turn: Turn, shown: Turn | None, delays: bool, finished: Turn | None
) -> Iterator[Count]:
    in_turn = set(order.tally.in_turn)
    for old in _distinct(order.turn, order.shown):
        goes_on = is_same(old, turn) or is_same(old, shown)
        if goes_on or (delays and is_same(old, order.turn)):
            continue
        for id in old.taken_by:
            # One that was hidden during the table's turn may have begun its next since.
            is_in_that_turn = id in in_turn and order.tally.last_counted.get(id, 0) <= old.round
            # A turn that was only shown ahead is still to come, even for one who has split from its group.
            was_taken = order.tally.last_acted.get(id, 0) >= old.round or is_same(old, finished)
            if is_in_that_turn and was_taken:
                yield Count(old.round, id, begins=False)


def _turns_of_the_fallen(order: TurnOrder, turn: Turn, shown: Turn | None) -> Iterator[Count]:
    """A fallen enemy's turn begins and ends as the round goes past its place."""
    passed = [
        *_fallen_passed(order, _visible_fallen, order.shown, shown),
        *_fallen_passed(order, _hidden_fallen, order.turn, turn),
    ]
    for holder, last in sorted(passed, key=lambda each: order.ranks[each[0].id]):
        for member in order.group_of(holder):
            first = max(_first_uncounted_round(order, member), last - _MOST_ROUNDS_PASSED + 1)
            for round in range(first, last + 1):
                yield Count(round, member.id, begins=True)
                yield Count(round, member.id, begins=False)


def _fallen_passed(
    order: TurnOrder, fallen: SortKey, left: Turn | None, reached: Turn | None
) -> Iterator[tuple[Creature, int]]:
    """Those with a turn to count, each with the last round in which its place has been passed."""
    if reached is None or is_same(left, reached):
        return
    for id in order.sorted_by(fallen):
        holder = order.fighters[id]
        last = reached.round if order.is_past(reached, order.places[id]) else reached.round - 1
        if _first_uncounted_by_group(order, holder) > last:
            return  # the rest come later still
        yield holder, last


def _visible_fallen(order: TurnOrder, holder: Creature) -> Key | None:
    if order.can_act(holder) or not order.is_visible(holder):
        return None
    return (_first_uncounted_by_group(order, holder),)


def _hidden_fallen(order: TurnOrder, holder: Creature) -> Key | None:
    if order.can_act(holder) or order.is_visible(holder):
        return None
    return (_first_uncounted_by_group(order, holder),)


def _first_uncounted_by_group(order: TurnOrder, holder: Creature) -> int:
    return min(_first_uncounted_round(order, member) for member in order.group_of(holder))


def _first_uncounted_round(order: TurnOrder, creature: Creature) -> int:
    return max(order.earliest_round(creature), order.tally.last_counted.get(creature.id, 0) + 1)


def _beginnings(order: TurnOrder, turn: Turn, shown: Turn | None) -> Iterator[Count]:
    for new in _distinct(turn, shown):
        for id in new.taken_by:
            if order.tally.last_counted.get(id, 0) < new.round:  # a turn that is taken up again counts once
                yield Count(new.round, id, begins=True)


def _ending_each_turn(order: TurnOrder, counts: Iterable[Count]) -> Iterator[Count]:
    """A turn that was put off and never taken, because its creature fell, ends before its next begins."""
    in_turn = set(order.tally.in_turn)
    for count in counts:
        if count.begins and count.creature in in_turn:
            yield Count(count.round - 1, count.creature, begins=False)
        yield count
        if count.begins:
            in_turn.add(count.creature)
        else:
            in_turn.discard(count.creature)


def _distinct(turn: Turn | None, shown: Turn | None) -> list[Turn]:
    return [each for each in (turn, None if is_same(turn, shown) else shown) if each]


def _count(draft: Draft, order: TurnOrder, counts: Iterable[Count], back: bool = False) -> None:
    for count in counts:
        if not isinstance(holder := draft.get(count.creature), Being):
            continue
        for creature in draft.with_squad(holder):
            draft.apply(creature, CountTurn(count.begins, back))
        for bearer in order.awaiting_turn_of.get(holder.id, ()):
            draft.apply(order.fighters[bearer], CountTurn(count.begins, back, of=holder.id))


def _gain(draft: Draft, gains: Iterable[Gain], back: bool = False) -> None:
    for gain in gains:
        if isinstance(holder := draft.get(gain.holder), Being | Encounter):
            draft.apply(holder, MoveCounter(gain.counter, -gain.by if back else gain.by))


def catch_up(draft: Draft) -> None:
    """Whoever has the turn may have come into view, or been joined by others who have yet to act."""
    order = order_of(draft)
    if order.turn is None:
        return
    turn, shown = order.with_takers(order.turn), shown_during(order, order.turn)
    has_grown = any(
        each and set(order.with_takers(each).taken_by) != set(each.taken_by) for each in (order.turn, shown)
    )
    if has_grown or not is_same(shown, order.shown):
        move(draft, order, turn, shown)


def go_back(draft: Draft, order: TurnOrder) -> None:
    """Return to the turn before this one, passing over those of creatures that have left the order."""
    moves = list(order.moves)
    while moves and is_same(order.as_held_now(moves[-1].turn), order.turn):
        _take_back(draft, order, last := moves.pop())
        if last.finished:  # for the table, that was a whole move of the turn
            break
    while moves and not order.acting(moves[-1].turn) and not _ran_ahead(order, moves):
        _take_back(draft, order, moves.pop())
    if not moves and order.moves[0].number > 1:
        raise Refusal("conflict", "That is as far back as turns are kept. Give the turn to somebody instead.")

    # During these hidden turns the table saw the turn of a creature that has left since. It must now see the
    # one before that, as it would with nobody hidden, so these turns are taken back and taken again.
    hidden_turns: list[TurnMove] = []
    while moves and moves[-1].shown and not order.acting(moves[-1].shown):
        hidden_turns.insert(0, moves.pop())
        _take_back(draft, order, hidden_turns[0])
    for again in hidden_turns:
        if order.acting(again.turn) and (turn := order.as_held_now(again.turn)):
            now = order_of(draft)
            move(draft, now, turn, now.shown)
    catch_up(draft)
    _bring_newcomers_forward(draft)


def _ran_ahead(order: TurnOrder, moves: Sequence[TurnMove]) -> bool:
    """Whether the last move showed the table a turn of its own, of a creature that is still in the order."""
    *earlier, last = moves[-2:]
    return order.acting(last.shown) is not None and not any(is_same(m.shown, last.shown) for m in earlier)


def _take_back(draft: Draft, order: TurnOrder, turn_move: TurnMove) -> None:
    _gain(draft, turn_move.gains, back=True)
    _count(draft, order, reversed(turn_move.counts), back=True)
    for prompt in draft.prompts():
        if prompt.move == turn_move.number:  # it is asked again when that turn comes again
            draft.remove(prompt.id)
    draft.require(turn_move)
    draft.remove(turn_move.id)


def _bring_newcomers_forward(draft: Draft) -> None:
    """After going back, nobody waits for longer than until the next round."""
    order = order_of(draft)
    first_rounds = {
        id: min(round, reference.round + 1)
        for id, round in order.encounter.first_rounds.items()
        if (reference := order.reference_turn(order.fighters[id]))
    }
    if first_rounds != order.encounter.first_rounds:
        draft.edit(order.encounter, first_rounds=first_rounds)
