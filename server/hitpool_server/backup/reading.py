"""Checks a backup file. It takes seconds for a large one, so it is for a thread."""

from collections import deque
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Raw, Struct

from hitpool_rules import integrity, limits
from hitpool_rules.bestiary.draft import BestiaryDraft
from hitpool_rules.bestiary.entries import Entries, Entry
from hitpool_rules.change import Action
from hitpool_rules.effects import Effects
from hitpool_rules.errors import Refusal
from hitpool_rules.state import ACCESS, GAME, Being, Entity
from hitpool_server import games, json_parts, stores
from hitpool_server.backup import file
from hitpool_server.backup.file import NULL, Checksum, SavedAction, SavedEntry
from hitpool_server.json_parts import Parts
from hitpool_server.rooms import codec, history
from hitpool_server.upgrades import upgrade
from hitpool_server.upgrades.archive import OldRoom

_CAUSE_CHARACTERS = 200
_PARTS_OF_WRAPPER = 100  # its fields' names and values, with room for any that a later format has
_BEYOND_ANY_ROOM = "it holds what no room can"


class _OldAction(Struct):
    gm_line: Raw
    table_line: Raw
    reversal: Raw


class Backup(Struct, frozen=True):
    entities: dict[str, Entity]
    log: list[stores.Entry]
    """Ready to store. Decoded, a long log would take several times the memory."""
    bestiary: dict[str, str]


def read(pieces: deque[bytes]) -> Backup:
    """Returns the whole backup, or raises an `invalid` refusal. A part of one is never restored."""
    most_parts = file.MOST_ENTITIES + stores.LOG_LINES + limits.BESTIARY_ENTRIES + _PARTS_OF_WRAPPER
    try:
        parts = json_parts.split(pieces, most_parts, file.HISTORY_BYTES)
        version = msgspec.json.decode(_field(parts, "hitpool_backup"), type=int)
    except json_parts.Oversized:
        raise _damaged(_BEYOND_ANY_ROOM) from None
    except (msgspec.MsgspecError, ValueError):
        raise Refusal(
            "invalid", "This is not a Hitpool backup, or it was cut short. Try another copy."
        ) from None
    if version > stores.FORMAT:
        raise Refusal("invalid", "This backup was made by a newer Hitpool. Upgrade the server to restore it.")
    try:
        return _checked(version, parts)
    except (msgspec.MsgspecError, LookupError, ValueError, RecursionError, Refusal) as error:
        raise _damaged(str(error)[:_CAUSE_CHARACTERS]) from None


def _damaged(cause: str) -> Refusal:
    return Refusal("invalid", f"This backup is damaged ({cause}). Nothing was restored; try another copy.")


def _field(parts: Parts, name: str) -> bytes:
    if not isinstance(value := parts.get(name), bytes):
        raise ValueError(f"“{name}” is missing")
    return value


def _items(parts: Parts, name: str) -> list[bytes]:
    if not isinstance(items := parts.get(name), list):
        raise ValueError(f"“{name}” is missing")
    return items


def _taken_from(items: list[bytes]) -> Iterator[bytes]:
    """In order, letting go of each, so that the file and what is made of it are not both in memory."""
    items.reverse()
    while items:
        yield items.pop()


def _checked(version: int, parts: Parts) -> Backup:
    """Anybody can compute a checksum, so this also checks that Hitpool could have written the content."""
    parts.setdefault("bestiary", [])
    saved, log, bestiary = (_items(parts, name) for name in ("entities", "log", "bestiary"))
    if version < 1 or len(log) > stores.LOG_LINES or len(saved) > file.MOST_ENTITIES:
        raise ValueError(_BEYOND_ANY_ROOM)
    limits.require_room(len(bestiary), limits.BESTIARY_ENTRIES, "entries a bestiary", "")
    if msgspec.json.decode(_field(parts, "sha256"), type=str) != checksum_of([*saved, *log, *bestiary]):
        raise ValueError("it has been changed since it was saved")
    actions: Iterable[Action]
    if version < stores.FORMAT:
        entities, actions = _upgraded(version, saved, log)
    else:
        entities, actions = list(map(codec.entity, _taken_from(saved))), map(_action, _taken_from(log))
    return Backup(_checked_entities(entities), _checked_log(actions), _checked_bestiary(bestiary))


def checksum_of(items: Iterable[bytes]) -> str:
    checksum = Checksum()
    for item in items:
        checksum.add(item)
    return checksum.text()


def _action(item: bytes) -> Action:
    saved = msgspec.json.decode(item, type=SavedAction)
    return Action(
        codec.line(saved.gm_line),
        None if saved.table_line == NULL else codec.line(saved.table_line),
        None if saved.effects == NULL else history.effects_in(saved.effects),
    )


def _upgraded(version: int, entities: list[bytes], log: list[bytes]) -> tuple[list[Entity], list[Action]]:
    actions = [msgspec.json.decode(item, type=_OldAction) for item in log]
    ids = [codec.id_of(action.gm_line) for action in actions]
    old_entities = [Raw(entity) for entity in entities]
    if len(set(ids)) < len(ids) or len(set(map(codec.id_of, old_entities))) < len(entities):
        raise ValueError("an id is used twice")
    old = OldRoom(
        old_entities,
        [action.gm_line for action in actions],
        [action.table_line for action in actions if action.table_line != NULL],
        {id: action.reversal for id, action in zip(ids, actions, strict=True) if action.reversal != NULL},
    )
    new = upgrade(version, old)
    table_lines = {line.id: line for line in new.table_log}
    return new.entities, [
        Action(line, table_lines.get(line.id), new.effects.get(line.id)) for line in new.gm_log
    ]


def _checked_entities(listed: list[Entity]) -> dict[str, Entity]:
    entities = {entity.id: entity for entity in listed}
    if len(entities) < len(listed):
        raise ValueError("an id is used twice")
    entities.setdefault(GAME, games.default_entity())
    _require_no_seats(entities, listed)
    if problem := integrity.first_problem(entities):
        raise ValueError(problem)
    if sum(isinstance(entity, Being) for entity in listed) > 2 * limits.CREATURES:
        raise ValueError("it holds too many creatures")
    return entities


def _checked_log(actions: Iterable[Action]) -> list[stores.Entry]:
    entries: dict[str, stores.Entry] = {}
    for action in actions:
        line, told, effects = action.gm_line, action.table_line, action.effects
        if not (line and line.id) or line.id in entries or (told and told.id != line.id):
            raise ValueError("its log is out of order")
        for id, each in (effects or {}).items():
            _require_no_seats([id], [entity for effect in each for entity in (effect.added, effect.removed)])
        entries[line.id] = stores.Entry(line.id, codec.text(line), codec.text(told), _reversal(effects))
    return list(entries.values())


def _reversal(effects: Effects | None) -> str:
    """Encodes an entity's at a time, so that other threads can run in between."""
    if effects is None:
        return ""
    return codec.text({id: Raw(msgspec.json.encode(each)) for id, each in effects.items()})


def _require_no_seats(ids: Iterable[str], entities: Iterable[Entity | None]) -> None:
    if ACCESS in ids or any(isinstance(entity, file.NOT_SAVED) for entity in entities):
        raise ValueError("it holds seats or secrets")


def _checked_bestiary(items: list[bytes]) -> dict[str, str]:
    restored = BestiaryDraft(Entries(), Entries())
    for item in _taken_from(items):
        saved = msgspec.json.decode(item, type=SavedEntry)
        if saved.id in restored.puts:
            raise ValueError("an id is used twice")
        restored.save(saved.id, msgspec.json.decode(saved.entry, type=Entry))
    return restored.puts
