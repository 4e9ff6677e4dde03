"""All that a process works out from one stored room, and keeps current as actions are stored.

Nothing here awaits or touches a socket, so any of it can run on a thread.
"""

from collections import deque
from collections.abc import Sequence

from msgspec import Struct

from hitpool_rules.change import Action
from hitpool_rules.log import Line
from hitpool_rules.state import Member, Puts
from hitpool_rules.views import Changes, Views
from hitpool_server.protocol import wire
from hitpool_server.protocol.frames import Update
from hitpool_server.rooms import codec
from hitpool_server.rooms.budget import RoomBudget
from hitpool_server.rooms.snapshots import Snapshots
from hitpool_server.rooms.space import Space
from hitpool_server.rooms.tokens import TokenIndex, affects_token_index
from hitpool_server.stores import Entry, Saved

_MOST_QUICK_STEPS = 8
_QUICK_LOAD_CHARACTERS = 96 * 1024
_LONG_LINE_CHARACTERS = 8 * 1024


class Step(Struct, frozen=True):
    """One stored action."""

    puts: Puts
    action: Action
    entry: Entry


def steps_of(entries: Sequence[Entry]) -> list[Step]:
    return [Step(codec.from_puts(entry.puts), codec.from_entry(entry), entry) for entry in entries]


def is_quick_to_load(saved: Saved) -> bool:
    """After a restart every room loads at once, and a thread for each small one would take far longer."""
    return sum(map(len, (*saved.entities, *saved.gm_log, *saved.table_log))) <= _QUICK_LOAD_CHARACTERS


class RoomCache:
    __slots__ = ("_has_had_long_lines", "_snapshots", "space", "tokens", "views")

    def __init__(self, saved: Saved, budget: RoomBudget) -> None:
        state, bodies = codec.from_saved(saved)
        self.views = Views(state)
        self.tokens = TokenIndex(state)
        self.space = Space(budget)
        self.space.count(state.entities, bodies)
        self._snapshots: Snapshots | None = None
        longest = max(map(len, (*saved.gm_log, *saved.table_log)), default=0)
        self._has_had_long_lines = longest > _LONG_LINE_CHARACTERS

    @property
    def has_quick_snapshots(self) -> bool:
        return self.space.is_small and not self._has_had_long_lines

    @property
    def snapshots(self) -> Snapshots:
        if self._snapshots is None:
            self._snapshots = Snapshots(self.views)
        return self._snapshots

    def is_quick_to_apply(self, steps: Sequence[Step]) -> bool:
        """For actions that were quick to decide."""
        if self.space.is_small and len(steps) <= _MOST_QUICK_STEPS:
            return True
        return all(self.views.changes_only_health(step.puts) for step in steps)

    def apply(self, steps: Sequence[Step]) -> tuple[bytes, bytes]:
        """Returns the frames for the GM and for the table."""
        views, state = self.views, self.views.state
        # Only the last step need be checked, because a change to the tokens ends its batch.
        tokens_change = affects_token_index(steps[-1].puts, state)
        role_changes = tokens_change and self._changes_a_role(steps[-1].puts)
        self._snapshots = None
        for_gm = for_table = b""
        for step in steps:
            gm_changes, table_changes = views.put(step.puts)
            self._has_had_long_lines |= len(step.entry.gm_line) > _LONG_LINE_CHARACTERS
            self.space.count(step.puts, step.entry.puts)
            for_gm += _update(gm_changes, step.action.gm_line, state.gm_log)
            if table_changes or step.action.table_line:
                for_table += _update(table_changes, step.action.table_line, state.table_log)
        if tokens_change:
            self.tokens = TokenIndex(state)
        if role_changes:
            self.prepare_snapshots()
        return for_gm, for_table

    def _changes_a_role(self, puts: Puts) -> bool:
        members = self.views.state.members
        return any(
            isinstance(new, Member) and id in members and members[id].role != new.role
            for id, new in puts.items()
        )

    def prepare_snapshots(self) -> None:
        self.snapshots.prepare(for_gm=True)
        self.snapshots.prepare(for_gm=False)


def _update(changes: Changes, line: Line | None, log: deque[Line]) -> bytes:
    if line:
        log.append(line)
    for name, collection in changes.items():
        changes[name] = wire.encode_items(collection)
    return wire.pack(Update(changes, [line] if line else []))
