"""Whose turn it is, who has acted and who is to come, as both deciding and the views read it.

Everybody who can act does so once a round. All of it follows from the Paces and the moves that the turn has
made. Whatever concerns a creature that the table sees is worked out from the turn that the table sees, so
the table's turns go just as they would with no hidden creature in the order.

A large fight's order takes long to work out, so it is kept: see `order_in`. Within a round, a move costs work
only for the creatures that it names.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from copy import copy
from typing import NamedTuple, Self

from msgspec.structs import replace

from hitpool_rules import statuses
from hitpool_rules.lineup import Get, Lineup, gets_turns
from hitpool_rules.ranking import Key, Ranking
from hitpool_rules.state import (
    ROOM,
    TURN_MOVE_PREFIX,
    Being,
    Creature,
    Delay,
    Encounter,
    Entity,
    Place,
    Puts,
    Room,
    State,
    Turn,
    TurnMove,
)
from hitpool_rules.statuses import Status
from hitpool_rules.turn_history import TurnHistory

SortKey = Callable[["TurnOrder", Creature], Key | None]
"""Where the holder of a turn goes in some list, or None if it is not in it.

It may depend only on the lineup, the rounds of `turn` and `shown`, and what the tally says of the holder's
own group. So within a round, a move changes it for none but those whom the move names.
"""


class DueDamage(NamedTuple):
    bearer: Creature
    status: Status
    round: int
    """Of the bearer's turn. For a latecomer it may be the round before the GM's."""


def is_same(one: Turn | None, other: Turn | None) -> bool:
    return (one and (one.round, one.creature)) == (other and (other.round, other.creature))


def order_in(state: State, encounter: Encounter, puts: Mapping[str, Entity | None] = {}) -> "TurnOrder":
    """The order in that state, with `puts` laid over it.

    It is made from the last one that anybody asked the state for, so the work follows what changed since.
    """

    def get(id: str) -> Entity | None:
        return puts[id] if id in puts else state.entities.get(id)

    room, changed = get(ROOM), state.changed_since_turn_order | puts.keys()
    assert isinstance(room, Room)
    order = state.turn_order and state.turn_order.updated(room, encounter, get, changed)
    if order is None:
        moves = (each for each in {**state.turn_moves, **puts}.values() if isinstance(each, TurnMove))
        order = TurnOrder(room, encounter, {**state.entities, **puts}.get, moves)
    state.turn_order, state.changed_since_turn_order = order, set(puts)
    return order


class TurnOrder(Lineup):
    """What has been done is remembered for each member of a group, so a group can change at any time.

    An order stays as it was made, so it can be compared with a later one.
    """

    def __init__(self, room: Room, encounter: Encounter, get: Get, moves: Iterable[TurnMove]) -> None:
        super().__init__(room, encounter, get)
        self._read(TurnHistory.of(moves))

    def _read(self, history: TurnHistory) -> None:
        self.history, self.moves, self.tally = history, history.moves, history.tally
        self.turn = self.as_held_now(self.moves[-1].turn) if self.moves else None
        self.shown = self.as_held_now(self.moves[-1].shown) if self.moves else None
        """The turn that the table sees."""
        self._last_acted = self.tally.last_acted
        if self.shown and (left := self._who_left(self.shown)):
            self._last_acted = self._last_acted | left
        self._rankings: dict[SortKey, Ranking] = {}

    def _who_left(self, shown: Turn) -> dict[str, int]:
        """Whoever split from the group that the table sees acting has had that turn, even one shown ahead."""
        return {
            id: max(self.tally.last_acted.get(id, 0), shown.round)
            for id in shown.takers
            if self.holders.get(id, shown.creature) != shown.creature
        }

    # One order from another

    def updated(self, room: Room, encounter: Encounter, get: Get, changed: Collection[str]) -> Self | None:
        """The order now that these entities may have changed, or None if it has to be made afresh."""
        if not self.still_holds(room, encounter, get, changed):
            return None
        order = self._with_moves({id: get(id) for id in changed if id.startswith(TURN_MOVE_PREFIX)})
        creatures = {
            id: creature
            for id in changed
            if isinstance(creature := get(id), Being) and self.fighters.get(id, creature) is not creature
        }
        if creatures or encounter is not self.encounter:
            return order._with_entities(encounter, creatures)
        return order

    def _with_moves(self, puts: Puts) -> Self:
        different = {id: move for id, move in puts.items() if move != self.history.get(id)}
        match list(different.values()):
            case []:
                return self
            case [TurnMove() as move] if move.number == self.history.next_number:
                return self.after(move)
        moves = ({move.id: move for move in self.moves} | different).values()
        history = TurnHistory.of(move for move in moves if isinstance(move, TurnMove))
        return self._with_history(history, self.placed)

    def _with_entities(self, encounter: Encounter, creatures: dict[str, Creature]) -> Self:
        later = copy(self)
        later.encounter = encounter
        later._rank_as(self, moved=later._replace_fighters(creatures))
        return later

    def after(self, move: TurnMove) -> Self:
        """The order once that move has been made."""
        history = self.history.after(move)
        if move.tally is not None:
            return self._with_history(history, self.placed)
        turns = (self.turn, self.shown, move.turn, move.shown, move.finished)
        named = {id for turn in turns if turn for id in turn.taken_by}
        return self._with_history(history, named.union(count.creature for count in move.counts))

    def _with_history(self, history: TurnHistory, named: Iterable[str]) -> Self:
        """The two histories may differ only for the creatures that are `named`."""
        later = copy(self)
        later._read(history)
        if later._rounds() == self._rounds():
            moved = {self.holders[id] for id in named if id in self.holders and self._differs(later, id)}
            later._rank_as(self, moved)
        return later

    def _rank_as(self, earlier: Self, moved: Collection[str]) -> None:
        """Take over its lists, in which only these holders can have changed places."""
        self._rankings = {
            key: ranking.with_moved((id, earlier._key_in(key, id), self._key_in(key, id)) for id in moved)
            for key, ranking in earlier._rankings.items()
        }

    def _rounds(self) -> tuple[int, int]:
        return self.turn.round if self.turn else 0, self.shown.round if self.shown else 0

    def _differs(self, other: Self, id: str) -> bool:
        return (
            self._last_acted.get(id) != other._last_acted.get(id)
            or self.tally.last_counted.get(id) != other.tally.last_counted.get(id)
            or self.tally.delayed.get(id) != other.tally.delayed.get(id)
        )

    # Lists

    def sorted_by(self, key: SortKey, but: Iterable[str] = ()) -> list[str]:
        """The holders that have a key, the lowest first, and in the lineup's order where keys are equal."""
        if key not in self._rankings:
            self._rankings[key] = Ranking.of((id, self._key_in(key, id)) for id in self.groups)
        return self._rankings[key].without(self._key_in(key, id) for id in but)

    def _key_in(self, key: SortKey, id: str) -> Key | None:
        found = key(self, self.fighters[id])
        return None if found is None else (*found, self.ranks[id])

    # Now

    def acting(self, turn: Turn | None) -> Creature | None:
        """Who holds that turn now, unless all who took it have left the order. The visible come first."""
        holders = [self.holder_of(id) for id in (turn.taken_by if turn else ()) if id in self.holders]
        return next(filter(self.is_visible, holders), holders[0] if holders else None)

    def as_held_now(self, turn: Turn | None) -> Turn | None:
        holder = self.acting(turn)
        if turn is None or holder is None or holder.id == turn.creature:
            return turn
        return replace(turn, creature=holder.id, takers=turn.taken_by)

    def with_takers(self, turn: Turn) -> Turn:
        """That turn as it is to be stored: taken by every member of its group that has not acted."""
        if turn.creature not in self.groups:
            return turn
        going_on = next(
            (each.taken_by for each in (self.turn, self.shown) if each and is_same(each, turn)), ()
        )
        waiting = [id for id in self.groups[turn.creature] if not self.has_taken(id, turn.round)]
        takers = tuple(dict.fromkeys([*going_on, *waiting]))
        return replace(turn, takers=() if takers == (turn.creature,) else takers)

    def has_taken(self, id: str, round: int) -> bool:
        """Whether this one creature has had its turn in that round. A turn that is going on counts."""
        return self._last_acted.get(id, 0) >= round

    def has_acted(self, id: str, round: int) -> bool:
        """The same for a holder's whole group, which has not acted while a member is still owed a turn."""
        has_begun = any(self.has_taken(member, round) for member in self.groups[id])
        return has_begun and self.next_round(self.fighters[id]) > round

    def delay_of(self, holder: Creature) -> Delay | None:
        delayed = self.tally.delayed
        members = self.groups[holder.id] if delayed else ()
        delays = [delayed[id] for id in members if id in delayed and not self.places[id].resumes]
        if not delays:
            return None
        round = self.next_round(holder)
        return next((delay for delay in delays if delay.round == round), None)

    def is_delaying(self, id: str) -> bool:
        return self.delay_of(self.fighters[id]) is not None

    def delaying(self) -> list[str]:
        holders = {self.holders[id] for id in self.tally.delayed if id in self.holders}
        return sorted(filter(self.is_delaying, holders), key=self.ranks.__getitem__)

    def due(self) -> list[DueDamage]:
        """The damaging statuses that have not been dealt or skipped on this turn."""
        return [*self.due_to_takers(), *self.due_to_latecomers()]

    def due_to_takers(self) -> list[DueDamage]:
        return self._due_to(self.turn.taken_by, self.turn.round) if self.turn else []

    def due_to_latecomers(self) -> list[DueDamage]:
        """It is due for as long as the table sees the turn that they joined."""
        return self._due_to(self.moves[-1].latecomers, self.shown.round) if self.shown else []

    def _due_to(self, ids: Iterable[str], round: int) -> list[DueDamage]:
        takers = [self.fighters[id] for id in ids if id in self.holders]
        return [
            DueDamage(bearer, status, round)
            for taker in takers
            for bearer in filter(gets_turns, self.with_squad(taker))
            for status in statuses.due(bearer.statuses, round, self._game)
        ]

    def reference_turn(self, creature: Creature) -> Turn | None:
        """The turn from which this creature's next one is worked out."""
        shown_round = self.shown.round if self.shown else 0
        # When hidden creatures have played whole rounds by themselves, the others don't make those up.
        table_is_behind = self.turn is not None and self.turn.round > shown_round + 1
        return self.shown if self.is_visible(creature) and not table_is_behind else self.turn

    def is_past(self, turn: Turn, place: Place) -> bool:
        """Whether, by that turn, the round has gone past this place."""
        if turn.place is None:
            return False
        if place.pace != turn.place:
            return place.pace > turn.place
        if turn.creature not in self._in_fight:
            return False
        reached = self.places.get(turn.creature) or self.usual_place(turn.creature, turn.place)
        return (place.tie, place.offset) < (reached.tie, reached.offset)

    # To come

    def earliest_round(self, creature: Creature) -> int:
        """The first round in which it could still have a turn, if it had not acted."""
        reference = self.reference_turn(creature)
        return max(reference.round if reference else 1, self.encounter.first_rounds.get(creature.id, 1))

    def next_round(self, holder: Creature) -> int:
        """The round of its next turn, which is the soonest that any of its group is owed."""
        reference, first_rounds = self.reference_turn(holder), self.encounter.first_rounds
        owed = [
            max(first_rounds.get(id, 1), self._last_acted.get(id, 0) + 1) for id in self.able_members(holder)
        ]
        return max(reference.round if reference else 1, min(owed))

    def turn_out_of_order(self, holder: Creature) -> Turn:
        """Its soonest turn, even as a newcomer. The round gets no further by it, as it is out of place."""
        now = self.reference_turn(holder) or Turn(1, holder.id)
        if self.has_acted(holder.id, now.round):
            return Turn(max(self._last_acted.get(id, 0) for id in self.groups[holder.id]) + 1, holder.id)
        return Turn(now.round, holder.id, now.place)

    def coming(self, only_visible: bool = False) -> Iterator[Turn]:
        """The next turn of everybody who can act, the soonest first. Those who delay end their round."""
        return map(self._next_turn_of, self.queue(only_visible))

    def soonest(self, only_visible: bool = False) -> Turn | None:
        return next(self.coming(only_visible), None)

    def queue(self, only_visible: bool = False, but: str | None = None) -> list[str]:
        """The holders of the `coming` turns. One shown ahead of time is the first that the table sees."""
        ahead = self._shown_ahead()
        left_out = {id for id in (but, ahead and ahead.creature) if id}
        key = _when_seen_next if only_visible else _when_next
        if ahead is None or ahead.creature == but:
            return self.sorted_by(key, left_out)
        # It goes where the first visible turn is, which may be its own or that of `but`.
        ids = self.sorted_by(key)
        first = next((at for at, id in enumerate(ids) if self.is_visible(self.fighters[id])), len(ids))
        hidden = [id for id in ids[:first] if id != but]
        return [*hidden, ahead.creature, *self.sorted_by(key, left_out)[len(hidden) :]]

    def _shown_ahead(self) -> Turn | None:
        """The turn that the table sees, if it has yet to begin for the GM."""
        shown, creature = self.shown, self.acting(self.shown)
        if shown is None or creature is None or not self.is_visible(creature):
            return None
        return None if self.has_acted(shown.creature, shown.round) else shown

    def _next_turn_of(self, id: str) -> Turn:
        if self.shown and id == self.shown.creature and self._shown_ahead():
            return self.shown
        holder = self.fighters[id]
        if self.delay_of(holder):
            return self.turn_out_of_order(holder)
        return Turn(self.next_round(holder), id, self.places[id].pace)


def _when_next(order: TurnOrder, holder: Creature) -> Key | None:
    if not order.can_act(holder):
        return None
    if delay := order.delay_of(holder):
        return order.turn_out_of_order(holder).round, delay.move
    return order.next_round(holder), 0


def _when_seen_next(order: TurnOrder, holder: Creature) -> Key | None:
    return _when_next(order, holder) if order.is_visible(holder) else None
