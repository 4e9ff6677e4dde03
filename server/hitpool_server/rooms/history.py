"""Reading a log from the store a page at a time, so that a long one does not hold up other rooms."""

from collections.abc import AsyncIterator, Callable, Sequence
from typing import TypeVar

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from hitpool_rules.change import Action
from hitpool_rules.decide.undo import HistoryNeeded
from hitpool_rules.effects import Effect, Effects
from hitpool_rules.errors import Refusal
from hitpool_rules.log import Line
from hitpool_server.long_work import off_loop
from hitpool_server.pieces import PIECE_BYTES, grouped
from hitpool_server.rooms import codec
from hitpool_server.stores import Entry, LogName, Store

Stored = TypeVar("Stored")
Decoded = TypeVar("Decoded")

_PAGE_LINES = 500
_ENTRIES_AT_ONCE = 100
_ON_LOOP_BYTES = 64 << 10  # decoding this much takes less time than handing it to a thread

_by_entity = msgspec.json.Decoder(dict[str, Raw]).decode
_effects_on_one = msgspec.json.Decoder(tuple[Effect, ...]).decode


async def pages_before(store: Store, room: str, log: LogName, action: str) -> AsyncIterator[list[str]]:
    """All lines before that action's, as JSON. The newest page comes first, and each page is oldest first."""
    while page := await store.page(room, log, action, _PAGE_LINES):
        action = codec.id_of(page[0])
        yield page


async def pages_up_to(store: Store, room: str, log: LogName, newest: Line | None) -> AsyncIterator[list[str]]:
    """As `pages_before`, after a page of `newest` alone. Whatever is added meanwhile is left out."""
    if newest:
        yield [codec.text(newest)]
        async for page in pages_before(store, room, log, newest.id):
            yield page


async def in_batches(store: Store, room: str, actions: list[str]) -> AsyncIterator[list[str]]:
    """As many at a time as to ask `Store.entries` for. What undoes one action may be megabytes long."""
    for start in range(0, len(actions), _ENTRIES_AT_ONCE):
        some = actions[start : start + _ENTRIES_AT_ONCE]
        sizes = dict(zip(some, await store.entry_sizes(room, some), strict=True))
        for batch in grouped(some, sizes.__getitem__):
            yield batch


class GapCheck:
    """For a log that is read a second time, from its start, while play goes on and trims that start."""

    def __init__(self) -> None:
        self._has_begun = False

    def count(self, found: int, expected: int) -> None:
        if found < expected and self._has_begun:
            raise self._refusal()
        self._has_begun |= found > 0

    def finish(self) -> None:
        """Only a room that has been deleted has lost every line."""
        if not self._has_begun:
            raise self._refusal()

    def _refusal(self) -> Refusal:
        return Refusal("conflict", "The log changed too much while it was being read. Try again.")


def size_of(entry: Entry) -> int:
    """In characters."""
    return len(entry.gm_line) + len(entry.table_line) + len(entry.reversal)


def effects_in(reversal: str | Raw) -> Effects:
    """Decodes an entity's at a time, so that other threads can run in between."""
    return {id: _effects_on_one(effects) for id, effects in _by_entity(reversal).items()}


async def needed_to_undo(store: Store, room: str, action: str, recent: Sequence[Line]) -> list[Action]:
    """The newest actions, oldest first, back to where undoing this one must start from."""
    named = await store.entries(room, [action])
    if not (named and named[0].reversal):
        return await _decoded(named, size_of, _action_of)  # which is enough to say why it can't be undone
    needed = HistoryNeeded(action)
    actions: list[Action] = []
    async for page in _gm_lines(store, room, list(recent)):
        ids = []
        for line in reversed(page):
            ids.append(line.id)
            needed.read(line)
            if needed.met:
                break
        async for batch in in_batches(store, room, ids):
            found = await _decoded(await store.entries(room, batch), size_of, _action_of)
            actions += found
            if any(each.is_too_old for each in found):
                return actions[::-1]
        if needed.met:
            break
    return actions[::-1]


async def _gm_lines(store: Store, room: str, recent: list[Line]) -> AsyncIterator[list[Line]]:
    if recent:
        yield recent
        async for page in pages_before(store, room, "gm", recent[0].id):
            yield await _decoded(page, len, codec.line)


async def _decoded(
    items: list[Stored], size: Callable[[Stored], int], decode: Callable[[Stored], Decoded]
) -> list[Decoded]:
    def decode_all() -> list[Decoded]:
        return [decode(item) for item in items]

    return decode_all() if sum(map(size, items)) <= _ON_LOOP_BYTES else await off_loop(decode_all)


def _action_of(entry: Entry) -> Action:
    if len(entry.reversal) <= PIECE_BYTES:
        return codec.from_entry(entry)
    return replace(codec.from_entry(replace(entry, reversal="")), effects=effects_in(entry.reversal))
