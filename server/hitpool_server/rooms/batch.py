"""Deciding several waiting requests together, so that they can be stored as one commit.

Each request must be decided on the state that those before it leave: the second of two hits starts from the
HP that the first left. But nothing may count until the store accepts the commit, and a copy of the state
would make every hit cost more in a larger room. So the earlier changes are applied to the live state just
while the later requests are decided, and are then taken back. Nothing here awaits, so no other task can see
the state in between.
"""

import time
from collections.abc import Callable, Iterable
from typing import Self

from hitpool_rules.change import Change
from hitpool_rules.state import Entity, State
from hitpool_server.rooms import codec
from hitpool_server.rooms.cache import Step
from hitpool_server.rooms.requests import Decided, Outcome, Request
from hitpool_server.rooms.tokens import affects_token_index
from hitpool_server.stores import Commit

MOST_SECONDS = 0.003
"""After this, the rest wait for the next commit, and other rooms get their turn meanwhile."""
_MOST_REQUESTS = 32
_MOST_KEYS = 1_000

Batch = list[tuple[Request, Outcome]]


class TemporaryChanges:
    """A context manager that takes back each change that it applied, however its block ends."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._original_entities: dict[str, Entity | None] = {}
        self._original_gm_log = state.gm_log

    def __enter__(self) -> Self:
        return self

    def apply(self, change: Change) -> None:
        state = self._state
        for id in change.puts:
            self._original_entities.setdefault(id, state.entities.get(id))
        state.put(change.puts)
        if change.action.gm_line:
            # Appending would push the oldest line out for good, so append to a copy. Its length is fixed.
            if state.gm_log is self._original_gm_log:
                state.gm_log = state.gm_log.copy()
            state.gm_log.append(change.action.gm_line)

    def __exit__(self, *exception: object) -> None:
        self._state.put(self._original_entities)
        self._state.gm_log = self._original_gm_log


def decide_batch(
    waiting: Iterable[Request], state: State, is_small_room: bool, decide: Callable[[Request], Outcome]
) -> Batch:
    """Decide as many of the first requests as can share a commit, and leave the state as it was."""
    batch: Batch = []
    keys_in_batch: set[str] = set()
    previous: Outcome = None
    deadline = time.monotonic() + MOST_SECONDS
    with TemporaryChanges(state) as temporary:
        for request in waiting:
            if batch and (
                len(batch) >= _MOST_REQUESTS
                or len(keys_in_batch) >= _MOST_KEYS
                or time.monotonic() > deadline
                or not request.is_quick(state, is_small_room)
                or _needs_next_commit(request, keys_in_batch, previous, state)
            ):
                break
            # A change is applied only when another request follows it.
            if isinstance(previous, Decided):
                temporary.apply(previous.change)
            previous = decide(request)
            batch.append((request, previous))
            keys_in_batch.update(request.keys)
    return batch


def _needs_next_commit(request: Request, keys_in_batch: set[str], previous: Outcome, state: State) -> bool:
    """Whether the requests before this one must be stored before it can be decided."""
    if request.write and request.write.uses_bestiary:
        return True  # that is loaded only for the first request, and changes only after a commit
    if not keys_in_batch.isdisjoint(request.keys):
        return True  # it is a resend of an earlier one, and must find that one's receipt in the store
    # Its token is checked against the room's token index, which is rebuilt only after a commit.
    return isinstance(previous, Decided) and affects_token_index(previous.change.puts, state)


def commit_of(batch: Batch, head: str) -> tuple[Commit, list[Step]]:
    keys: list[str] = []
    entries, steps = [], []
    for request, outcome in batch:
        keys += [key for key in request.keys if key not in request.found] if request.found else request.keys
        if isinstance(outcome, Decided):
            entries.append(outcome.entry)
            steps.append(Step(outcome.change.puts, outcome.change.action, outcome.entry))
    return Commit(head, keys, entries), steps


def note_receipts(batch: Batch, receipts: dict[str, str]) -> None:
    for request, _ in batch:
        for key in request.keys:
            if key in receipts:
                request.found[key] = codec.receipt(receipts[key])
