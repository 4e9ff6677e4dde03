"""Commands of the turn order, which is always that of the running encounter."""

from typing import Annotated

from msgspec import Meta

from hitpool_rules import limits
from hitpool_rules.commands.base import Command, Face, Id, Named, Notes, Total, require_distinct

Pace = Annotated[int, Meta(ge=-1000, le=1000)]


class RollPace(Command, frozen=True):
    targets: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=limits.CREATURES)] | None = None
    """By default everybody who has no Pace yet; for a player, among their own Hunters."""
    together: bool = False
    """Enemies of one kind get one roll and share one turn. If their kind has such a turn, they join it."""
    roll: Total | None = None
    """What real dice came to, with no bonus, where there is only one roll to make."""

    def __post_init__(self) -> None:
        require_distinct("targets", self.targets)


class SetPace(Command, frozen=True):
    creature: Id
    pace: Pace | None
    """Null takes the creature out of the turn order. Either way, it is for all who share its turn."""


class MoveInOrder(Command, frozen=True):
    """Puts a creature, with all who share its turn, at a new place until it is given a new Pace.

    Its Pace stays as it is, and nobody gains or loses a turn in this round.
    """

    creature: Id
    before: Id | None = None
    """With none, it goes last."""


class ShareTurn(Command, frozen=True):
    """These enemies share the turn of the first that has a Pace, and each keeps its own HP.

    Those that are hidden take theirs apart from the visible, until they are revealed.
    """

    creatures: Annotated[tuple[Id, ...], Meta(min_length=2, max_length=limits.CREATURES_PER_COMMAND)]

    def __post_init__(self) -> None:
        require_distinct("creatures", self.creatures)


class SplitTurn(Command, frozen=True):
    """The creature leaves its group, and has a turn of its own beside it. A squad leaves as one."""

    creature: Id


class AddTurnRow(Named, frozen=True, kw_only=True):
    """Adds something that takes turns and has no HP, such as a lair action. Views mark it with `no_hp`."""

    encounter: Id
    pace: Pace | None = None
    """With none, it waits for one as any creature does. Where the turn order is free, it needs none."""
    hidden: bool = False
    notes: Notes = ""


class _Stepping(Command, frozen=True):
    """Names the turn that it ends, so that two devices pressing together move it once."""

    round: int
    """The view's `turns.round`: 0 before the first turn."""
    creature: Id | None = None
    """The view's `turns.current`."""


class NextTurn(_Stepping, frozen=True):
    """With the setting `players_end_turns`, a player may send it to end their own character's turn."""


class PreviousTurn(_Stepping, frozen=True):
    pass


class DelayTurn(_Stepping, frozen=True):
    """Whoever has the turn takes it at the end of the round instead, or when they are given it."""


class GiveTurn(_Stepping, frozen=True, kw_only=True):
    """Ends this turn, and begins that of a creature that has yet to act this round."""

    to: Id


TURN_COMMANDS = ("next_turn", "previous_turn", "delay_turn", "give_turn")


class StatusDamage(Command, frozen=True):
    """Answers one entry of the view's `turns.due`."""

    creature: Id
    status: str
    round: int
    roll: Face | None = None
    skip: bool = False
