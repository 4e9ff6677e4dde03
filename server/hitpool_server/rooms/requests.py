"""What a room is asked to do, while it waits its turn."""

import asyncio
from collections.abc import Callable, Sequence

from msgspec import Struct

from hitpool_rules import commands as c
from hitpool_rules.change import Action, Change
from hitpool_rules.decide.light_hits import is_light
from hitpool_rules.state import State
from hitpool_server.rooms.codec import Receipt
from hitpool_server.stores import Entry

Decider = Callable[[State, Sequence[Action]], Change]
"""Gets the state, and for an undo the history that it needs. It may be run several times, and on a thread."""

_MOST_ORDINARY_BYTES = 1024
_MOST_ORDINARY_COUNT = 20
_ALWAYS_LONG = {c.Batch, c.Import, c.SetGame, c.Undo}


def is_long(command: c.Command, size: int) -> bool:
    """Whether it may take long to decide even in a small room. `size` is that of its JSON."""
    adds_many = (getattr(command, "count", None) or 0) > _MOST_ORDINARY_COUNT
    return adds_many or size > _MOST_ORDINARY_BYTES or type(command) in _ALWAYS_LONG


class Write(Struct, frozen=True):
    decide: Decider
    key: str
    """Of the receipt that it is stored with."""
    fingerprint: str = ""
    sender: str | None = None
    """Whose share of the history it uses, unless they are a GM. See `player_shares`."""
    command: c.Command | None = None
    """What it decides, if that is a command."""
    is_long: bool = False
    uses_bestiary: bool = False


class Decided(Struct, frozen=True):
    change: Change
    entry: Entry
    receipt: Receipt


Outcome = Decided | Exception | None
"""None if there was nothing to decide: the request only reads, or an earlier copy of it is stored."""


class Request(Struct):
    write: Write | None
    """None for a request that only reads."""
    keys: Sequence[str]
    """The keys of the receipts to look for."""
    answer: asyncio.Future[dict[str, Receipt]]
    found: dict[str, Receipt] = {}
    """The receipts that the store turned out to have for `keys`."""

    def is_quick(self, state: State, is_small_room: bool) -> bool:
        """Whether it can be decided on the event loop."""
        if (write := self.write) is None or self.found:
            return True
        if write.is_long or is_small_room:
            return not write.is_long
        return isinstance(write.command, c.Damage | c.Heal) and is_light(state, write.command.targets)

    def finish(self, outcome: Outcome) -> None:
        if self.answer.done():  # cancelled, because its sender has disconnected
            return
        if isinstance(outcome, Decided):
            self.answer.set_result({self.keys[0]: outcome.receipt})
        elif outcome is None:
            self.answer.set_result(self.found)
        else:
            self.answer.set_exception(outcome)
