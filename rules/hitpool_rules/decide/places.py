"""Changing the turn order by hand: moving a creature, and having enemies share a turn or stop."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from hitpool_rules.commands import MoveInOrder, ShareTurn, SplitTurn
from hitpool_rules.decide import paces, rounds, turn_moves
from hitpool_rules.decide.turn_moves import order_of
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal
from hitpool_rules.state import Creature, Hunter, Place
from hitpool_rules.turns import TurnOrder


def move_in_order(draft: Draft, command: MoveInOrder) -> None:
    order = order_of(draft)
    mover = rounds.holder_in_order(draft, order, command.creature)
    before = rounds.holder_in_order(draft, order, command.before) if command.before else None
    if before is mover:
        raise Refusal("invalid", f"{order.name_of(mover)} can't go before itself. Pick another.", "before")
    wanted = [each for each in order.all_holders() if each is not mover]
    wanted.insert(wanted.index(before) if before else len(wanted), mover)

    places = _places_for(order, wanted, mover)
    if order.is_delaying(mover.id):
        places[mover.id] = replace(places[mover.id], resumes=True)
    paces.give_places(draft, _for_every_member(order, places, mover))

    draft.tell_gm(_now_goes(order, wanted, mover), [mover])
    if draft.seen(wanted) != draft.seen(order.all_holders()):
        draft.tell_table(_now_goes(order, draft.seen(wanted), mover), [mover])


def _places_for(order: TurnOrder, wanted: Sequence[Creature], mover: Creature) -> dict[str, Place]:
    """The mover takes the Pace and tie of a neighbour, and the offsets put those who have them in order."""
    neighbour, farthest = _neighbour(order, wanted, mover)
    at, base = wanted.index(neighbour), order.places[neighbour.id]
    first, last = sorted((wanted.index(mover), farthest))
    places = {}
    for index, creature in enumerate(wanted):
        place = order.places[creature.id]
        if first <= index <= last or (place.pace, place.tie) == (base.pace, base.tie):
            places[creature.id] = replace(
                place, pace=base.pace, tie=base.tie, offset=base.offset + index - at
            )
    return places


def _neighbour(order: TurnOrder, wanted: Sequence[Creature], mover: Creature) -> tuple[Creature, int]:
    """The creature whose place the mover takes, and how far along `wanted` the others take it too.

    A visible mover's neighbour is visible, and the hidden between them come along. Otherwise, the places that
    later arrivals got would tell the table of a hidden creature's Pace.
    """
    is_visible = order.is_visible(mover)
    known = [each for each in wanted if order.is_visible(each) or not is_visible]
    if known == [each for each in order.all_holders() if order.is_visible(each) or not is_visible]:
        return mover, order.ranks[mover.id]  # it passes only the hidden, or nobody
    index = known.index(mover)
    neighbour = known[index + 1] if index + 1 < len(known) else known[index - 1]
    return neighbour, wanted.index(neighbour)


def _for_every_member(order: TurnOrder, places: Mapping[str, Place], mover: Creature) -> dict[str, Place]:
    of_groups = {member: place for id, place in places.items() for member in order.groups[id]}
    return of_groups | {member.id: places[mover.id] for member in order.with_hidden_members(mover)}


def _now_goes(order: TurnOrder, creatures: Sequence[Creature], mover: Creature) -> str:
    following = creatures[creatures.index(mover) + 1 :]
    where = f"before {order.name_of(following[0])}" if following else "last"
    return f"{order.name_of(mover)} now goes {where}"


def share_turn(draft: Draft, command: ShareTurn) -> None:
    order = order_of(draft)
    named = paces.one_for_each_squad(draft, [draft.fighter(id) for id in command.creatures])
    if hunter := next((each for each in named if isinstance(each, Hunter)), None):
        raise Refusal(
            "invalid", f"{hunter.name} is of the party, and only enemies share a turn.", "creatures"
        )
    if len(named) == 1:
        raise Refusal("conflict", f"{named[0].name}'s squad shares a turn already.", "creatures")
    # The visible never take a hidden creature's place, which would show the table where that is.
    candidates = [each for each in draft.seen(named) or named if each.id in order.holders]
    if not candidates:
        raise rounds.has_no_pace(draft, (draft.seen(named) or named)[0])
    paces.join(draft, [(order.holder_of(candidates[0].id), named)])
    turn_moves.catch_up(draft)
    draft.tell_gm(f"{names(named)} share a turn", named)
    if len(seen := draft.seen(named)) > 1:
        draft.tell_table(f"{names(seen)} share a turn", seen)


def split_turn(draft: Draft, command: SplitTurn) -> None:
    order, creature = order_of(draft), draft.with_squad(draft.fighter(command.creature))[0]
    if creature.id not in order.holders or len(order.whole_group(creature)) == 1:
        reason = "shares its squad's turn" if draft.squad_of(creature) else "has a turn of its own already"
        raise Refusal("conflict", f"{draft.creature(command.creature).name} {reason}.")
    paces.give_places(draft, {creature.id: replace(order.places[creature.id], group=None)})
    was_seen_sharing = order.is_visible(creature) and len(order.group_of(creature)) > 1
    tell = draft.tell_all if was_seen_sharing else draft.tell_gm
    tell(f"{creature.name} has a turn of its own", [creature])
