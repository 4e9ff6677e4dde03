"""Makes a backup file a piece at a time, while play goes on."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from hitpool_rules.errors import Refusal
from hitpool_rules.log import Line
from hitpool_rules.state import Entity, Hunter
from hitpool_rules.views import Views
from hitpool_server import stores
from hitpool_server.backup import file
from hitpool_server.backup.file import NULL, Checksum, SavedAction, SavedEntry
from hitpool_server.pieces import grouped, made_off_loop, work_on_piece
from hitpool_server.rooms import codec, history
from hitpool_server.rooms.live import LiveRoom
from hitpool_server.stores import Entry, Store

_WRAPPER_BYTES = 1024  # set aside for the parts of the file other than its lists


class _Kept(Struct):
    """The part of the history that fits in the file."""

    actions: list[str] = []
    """The newest is first."""
    undoable: int = 0
    """How many of the first of them keep their undo records."""


class _List:
    """Writes the items of one of the file's lists."""

    def __init__(self, checksum: Checksum) -> None:
        self.size = 0
        self._checksum = checksum

    def pieces(self, items: Iterable[bytes]) -> AsyncIterator[bytes]:
        """`items` is run off the event loop."""
        return made_off_loop(map(self._piece, grouped(items, len)))

    def _piece(self, items: list[bytes]) -> bytes:
        for item in items:
            self._checksum.add(item)
        piece = b",".join([b"", *items] if self.size else items)
        self.size += len(piece)
        return piece


async def write(room: LiveRoom, store: Store) -> AsyncGenerator[bytes]:
    entities, newest = await room.read(_moment)
    bestiary = await room.bestiary.copy()
    checksum = Checksum()

    yield b'{"hitpool_backup":%d,"entities":[' % stores.FORMAT
    entity_list = _List(checksum)
    async for piece in entity_list.pieces(_entity_items(entities)):
        yield piece
    space = file.ROOM_BYTES - _WRAPPER_BYTES - entity_list.size
    if space < 0:
        raise Refusal("limit", "This room is too large for a backup. Delete old encounters, then try again.")

    yield b'],"log":['
    kept = await _history_that_fits(store, room.id, newest, min(space, file.HISTORY_BYTES))
    async for piece in _log_pieces(store, room.id, kept, _List(checksum)):
        yield piece

    yield b'],"bestiary":['
    entries = (msgspec.json.encode(SavedEntry(id, Raw(body))) for id, body in bestiary.bodies.items())
    async for piece in _List(checksum).pieces(entries):
        yield piece
    yield b'],"sha256":"%s"}' % checksum.text().encode()


def _moment(views: Views) -> tuple[dict[str, Entity], Line]:
    """The entities, and the newest line that they follow from."""
    return dict(views.state.entities), views.state.gm_log[-1]


def _entity_items(entities: dict[str, Entity]) -> Iterator[bytes]:
    for id in sorted(entities):
        entity = entities[id]
        if not isinstance(entity, file.NOT_SAVED):
            yield msgspec.json.encode(replace(entity, owner=None) if isinstance(entity, Hunter) else entity)


async def _history_that_fits(store: Store, room: str, newest: Line, space: int) -> _Kept:
    """The oldest undo records are left out first, as they may have only half of the space."""
    kept = _Kept()
    undo_space = space // 2
    async for page in history.pages_up_to(store, room, "gm", newest):
        actions = await work_on_piece(list, map(codec.id_of, reversed(page)))
        async for batch in history.in_batches(store, room, actions):
            entries = await store.entries(room, batch)
            for action, lines_size, undo_size in await work_on_piece(_sizes, entries):
                undo_space -= undo_size
                space -= lines_size + (undo_size if undo_space >= 0 else 0)
                if space < 0 or len(kept.actions) == stores.LOG_LINES:
                    return kept
                kept.actions.append(action)
                kept.undoable += undo_space >= 0
    if not kept.actions:
        raise Refusal("conflict", "This room has just been deleted, so it can't be backed up.")
    return kept


def _sizes(entries: list[Entry]) -> list[tuple[str, int, int]]:
    """For each action, the bytes that it takes with its comma, and those that its undo record adds."""
    return [
        (entry.action, len(_action_item(entry, with_undo=False)) + 1, len(entry.reversal.encode()))
        for entry in entries
    ]


async def _log_pieces(store: Store, room: str, kept: _Kept, items: _List) -> AsyncIterator[bytes]:
    undoable = set(kept.actions[: kept.undoable])
    gaps = history.GapCheck()
    async for actions in history.in_batches(store, room, kept.actions[::-1]):
        entries = await store.entries(room, actions)
        gaps.count(len(entries), len(actions))
        async for piece in items.pieces(_action_item(entry, entry.action in undoable) for entry in entries):
            yield piece
    if kept.actions:
        gaps.finish()


def _action_item(entry: Entry, with_undo: bool) -> bytes:
    parts = (entry.gm_line, entry.table_line, entry.reversal if with_undo else "")
    return msgspec.json.encode(SavedAction(*(Raw(part) if part else NULL for part in parts)))
