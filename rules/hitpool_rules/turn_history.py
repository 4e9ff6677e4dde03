"""The moves of the turn that a fight keeps, and what they add up to.

Now and then a move stores the tally of all before it. Nothing older is then needed to know who has acted, so
older moves serve only Back, and are dropped when the next tally is stored. That bounds what a fight holds,
however many creatures it has and however many of them each move names.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Self

from msgspec import Struct

from hitpool_rules import limits
from hitpool_rules.state import TURN_MOVE_PREFIX, Delay, Tally, Turn, TurnMove

_MOST_NAMED = 10_000
"""A tally is stored early once the moves since the last one have named creatures this many times."""


class TurnHistory(Struct, frozen=True):
    moves: list[TurnMove]
    tally: Tally
    tally_before_last: Tally
    """Without the last move, as what that one comes to depends on whether the next one delays."""
    start: int
    """The index of the last move that stores a tally, or 0."""
    named: int
    """How many times the moves from there on name a creature."""

    @classmethod
    def of(cls, moves: Iterable[TurnMove]) -> Self:
        moves = sorted(moves, key=lambda move: move.number)
        if not moves:
            return cls([], Tally(), Tally(), 0, 0)
        start = max((index for index, move in enumerate(moves) if move.tally is not None), default=0)
        recent = moves[start:]
        put_off = [following.delays for following in recent[1:]]
        before_last = _added(recent[0].tally or Tally(), recent[:-1], put_off)
        tally = _added(before_last, recent[-1:], [False])
        return cls(moves, tally, before_last, start, sum(map(_times_named, recent)))

    def after(self, move: TurnMove) -> Self:
        if move.tally is None:
            before, start, named = self._tally_before_next(move.delays), self.start, self.named
        else:
            before, start, named = move.tally, len(self.moves), 0
        tally = _added(before, [move], [False])
        return type(self)([*self.moves, move], tally, before, start, named + _times_named(move))

    def _tally_before_next(self, delays: bool) -> Tally:
        if delays and self.moves:
            return _added(self.tally_before_last, self.moves[-1:], [True])
        return self.tally

    @property
    def next_number(self) -> int:
        return self.moves[-1].number + 1 if self.moves else 1

    def get(self, id: str) -> TurnMove | None:
        """Moves are numbered with no gaps."""
        number = id.removeprefix(TURN_MOVE_PREFIX)
        index = int(number) - self.moves[0].number if self.moves and number.isdecimal() else -1
        return self.moves[index] if 0 <= index < len(self.moves) else None

    def tally_to_store(self, delays: bool, fighters: Collection[str]) -> Tally | None:
        """What the next move is to store, if it is time for one."""
        if len(self.moves) - self.start < limits.TURN_MOVES and self.named < _MOST_NAMED:
            return None
        tally = self._tally_before_next(delays)
        # An undo may bring back a creature that has left the fight, so those are forgotten only when many.
        if len(tally.last_acted.keys() | tally.last_counted.keys()) <= limits.CREATURES:
            return tally
        return Tally(
            tally.round,
            {id: round for id, round in tally.last_acted.items() if id in fighters},
            {id: round for id, round in tally.last_counted.items() if id in fighters},
            tuple(id for id in tally.in_turn if id in fighters),
            {id: delay for id, delay in tally.delayed.items() if id in fighters},
        )

    def before_last_tally(self) -> list[TurnMove]:
        return self.moves[: self.start]


def _times_named(move: TurnMove) -> int:
    takers = sum(len(turn.taken_by) for turn in (move.turn, move.shown, move.finished) if turn)
    return takers + len(move.counts) + len(move.gains)


def _added(tally: Tally, moves: Sequence[TurnMove], put_off: Sequence[bool]) -> Tally:
    """`put_off` says of each move whether the turn that it began was then delayed."""
    round, in_turn = tally.round, dict.fromkeys(tally.in_turn)
    last_acted = tally.last_acted.copy()
    last_counted = tally.last_counted.copy()
    delayed = tally.delayed.copy()

    def take(turn: Turn) -> None:
        for id in turn.taken_by:
            if last_acted.get(id, 0) < turn.round:
                last_acted[id] = turn.round
                delayed.pop(id, None)

    for move, was_put_off in zip(moves, put_off, strict=True):
        round = max(round, move.turn.round)
        if move.finished:
            take(move.finished)
        if was_put_off:
            for id in move.turn.taken_by:
                last_acted[id] = move.turn.round - 1
                delayed[id] = Delay(move.turn.round, move.number)
        else:
            take(move.turn)
        if (shown := move.shown) and any(last_acted.get(id, 0) >= shown.round for id in shown.takers):
            take(shown)  # others may have joined it during a hidden creature's turn
        for count in move.counts:
            last_counted[count.creature] = count.round
            if count.begins:
                in_turn[count.creature] = None
            else:
                in_turn.pop(count.creature, None)
    return Tally(round, last_acted, last_counted, tuple(in_turn), delayed)
