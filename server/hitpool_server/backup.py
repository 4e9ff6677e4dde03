"""A room and its log as one JSON file.

    {"hitpool_backup": FORMAT, "entities": [...], "log": [...], "sha256": "..."}

It holds no member, token or invite. `sha256` is of each entity and then each action, as compact JSON with
sorted keys, so laying the file out differently doesn't change it. Long loops here yield to the event loop,
so that other rooms are not held up.
"""

import asyncio
import hashlib
from collections.abc import Sequence

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from hitpool_rules import integrity, limits
from hitpool_rules.change import Action, Chance, Change
from hitpool_rules.commands import Result
from hitpool_rules.decide import seats
from hitpool_rules.errors import Refusal
from hitpool_rules.state import ACCESS, Access, Being, Entity, Hunter, Member, Writer
from hitpool_server.protocol.frames import UPLOAD_BYTES
from hitpool_server.rooms import codec, history
from hitpool_server.rooms.live import LiveRoom
from hitpool_server.stores import FORMAT, LOG_LINES, Store

_ITEMS_PER_TURN = 200
_CAUSE_CHARACTERS = 200
_WRAPPER_BYTES = 1024  # set aside for the parts of the file other than its two lists
_NOT_SAVED = Member | Access | Writer
_canonical = msgspec.json.Encoder(order="sorted").encode
# For the checksum, 2.0 counts as 2: a JavaScript program that reads and saves the file writes it as 2.
_any_json = msgspec.json.Decoder(
    float_hook=lambda text: int(n) if (n := float(text)).is_integer() else n
).decode
_action = msgspec.json.Decoder(Action).decode


class _Version(Struct):
    hitpool_backup: int


class _File(_Version):
    entities: list[Raw]
    log: list[Raw]
    sha256: str


class Backup(Struct, frozen=True):
    entities: dict[str, Entity]
    log: list[Action]

    def history(self, gm: Member, chance: Chance) -> list[Change]:
        """The changes that make a new room from this backup: its old log, then one that puts the entities."""
        past = [Change(action.gm_line.id, {}, action, Result()) for action in self.log if action.gm_line]
        return [*past, seats.reopen_room(self.entities.values(), gm, chance)]


async def write(room: LiveRoom, store: Store) -> bytes:
    state = room.views.state
    entities = [
        Raw(codec.text(replace(entity, owner=None) if isinstance(entity, Hunter) else entity))
        for _, entity in sorted(state.entities.items())
        if not isinstance(entity, _NOT_SAVED)
    ]
    space = UPLOAD_BYTES - _WRAPPER_BYTES - sum(len(entity) + 1 for entity in entities)
    undo_space = space // 2
    log: list[Raw] = []
    async for page in history.pages(store, room.id, "gm", state.gm_log[-1]):
        for entry in reversed(await store.entries(room.id, [line.id for line in page])):
            undo_space -= len(entry.reversal)
            action = codec.from_entry(entry if undo_space >= 0 else replace(entry, reversal=""))
            log.append(Raw(msgspec.json.encode(action)))
            space -= len(log[-1]) + 1
            if space < 0:
                log.pop()
                break
        if space < 0:
            break
    log.reverse()
    return msgspec.json.encode(_File(FORMAT, entities, log, await _checksum([*entities, *log])))


async def read(data: bytes) -> Backup:
    """Returns the whole backup, or raises an `invalid` refusal. A part of one is never restored."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(data, type=_Version).hitpool_backup
    except (msgspec.MsgspecError, ValueError, RecursionError):
        raise Refusal(
            "invalid", "This is not a Hitpool backup, or it was cut short. Try another copy."
        ) from None
    if version > FORMAT:
        raise Refusal("invalid", "This backup was made by a newer Hitpool. Upgrade the server to restore it.")
    try:
        file = msgspec.json.decode(data, type=_File)
        if version < 1 or len(file.log) > LOG_LINES or len(file.entities) > 5 * limits.CREATURES:
            raise ValueError("it holds what no room can")
        if file.sha256 != await _checksum([*file.entities, *file.log]):
            raise ValueError("it has been changed since it was saved")
        entities = {entity.id: entity for entity in map(codec.entity, file.entities)}
        backup = Backup(entities, [_action(action) for action in file.log])
        if len(entities) < len(file.entities):
            raise ValueError("an id is used twice")
        _check(backup)
    except (msgspec.MsgspecError, ValueError, RecursionError, Refusal) as error:
        cause = str(error)[:_CAUSE_CHARACTERS]
        raise Refusal(
            "invalid", f"This backup is damaged ({cause}). Nothing was restored; try another copy."
        ) from None
    return backup


def _check(backup: Backup) -> None:
    """Anybody can compute a checksum, so check that the content is what Hitpool could have written."""
    ids = {action.gm_line.id for action in backup.log if action.gm_line and action.gm_line.id}
    if len(ids) < len(backup.log) or any(
        a.table_line and a.gm_line and a.table_line.id != a.gm_line.id for a in backup.log
    ):
        raise ValueError("its log is out of order")
    undone = [
        (id, e) for a in backup.log if a.reversal for id, pair in a.reversal.swaps.items() for e in pair if e
    ]
    if any(
        isinstance(e, _NOT_SAVED) or id != e.id or id == ACCESS
        for id, e in [*backup.entities.items(), *undone]
    ):
        raise ValueError("it holds seats or secrets")
    if problem := integrity.first_problem(backup.entities):
        raise ValueError(problem)
    if sum(isinstance(entity, Being) for entity in backup.entities.values()) > 2 * limits.CREATURES:
        raise ValueError("it holds too many creatures")


async def _checksum(items: Sequence[Raw]) -> str:
    digest = hashlib.sha256()
    for count, item in enumerate(items, 1):
        digest.update(_canonical(_any_json(item)))
        if count % _ITEMS_PER_TURN == 0:
            await asyncio.sleep(0)
    return digest.hexdigest()
