"""Converts between the rules' values and the JSON text that stores hold."""

import hashlib

import msgspec

from hitpool_rules.change import Action, Change
from hitpool_rules.commands import Result
from hitpool_rules.effects import Effects
from hitpool_rules.errors import Refusal
from hitpool_rules.log import Line
from hitpool_rules.state import ACCESS, Entity, Puts, State
from hitpool_server import games
from hitpool_server.protocol import wire
from hitpool_server.rooms.devices import LastSeen
from hitpool_server.stores import FORMAT, Entry, Saved


class Receipt(msgspec.Struct, frozen=True, array_like=True):
    """What a resent command is answered with."""

    fingerprint: str
    action: str
    result: Result


_encode = msgspec.json.Encoder().encode
_effects = msgspec.json.Decoder(Effects).decode
entity = msgspec.json.Decoder(Entity).decode
line = msgspec.json.Decoder(Line).decode
last_seen = msgspec.json.Decoder(LastSeen).decode
receipt = msgspec.json.Decoder(Receipt).decode


def text(value: object) -> str:
    return "" if value is None else _encode(value).decode()


def fingerprint(request: object) -> str:
    """A hash that tells a resend from another request with the same id. JSON layout doesn't affect it."""
    return hashlib.blake2b(wire.encode(request), digest_size=8).hexdigest()


def from_puts(puts: dict[str, str]) -> Puts:
    return {id: entity(body) if body else None for id, body in puts.items()}


def to_entry(change: Change, key: str = "", fingerprint: str = "") -> Entry:
    action = change.action
    return Entry(
        change.id,
        text(action.gm_line),
        text(action.table_line),
        text(action.effects),
        key,
        text(Receipt(fingerprint, change.id, change.result)) if key else "",
        {id: text(value) for id, value in change.puts.items()},
        dict(change.bestiary or {}),
    )


def from_entry(entry: Entry) -> Action:
    return Action(
        line(entry.gm_line) if entry.gm_line else None,
        line(entry.table_line) if entry.table_line else None,
        _effects(entry.reversal) if entry.reversal else None,
    )


def from_saved(saved: Saved) -> State:
    if saved.format > FORMAT:
        raise Refusal("conflict", "This room was saved by a newer Hitpool. Upgrade the server to open it.")
    state = State({found.id: found for found in (games.default_entity(), *map(entity, saved.entities))})
    if ACCESS not in state.entities:
        raise Refusal("conflict", "This room's restore has not finished. If it has stopped, delete the room.")
    state.gm_log.extend(map(line, saved.gm_log))
    state.table_log.extend(map(line, saved.table_log))
    return state


class _Identified(msgspec.Struct):
    id: str


def id_of(entity_or_line: str | msgspec.Raw) -> str:
    """Reads nothing else, so it works in any format."""
    return msgspec.json.decode(entity_or_line, type=_Identified).id


class _Named(msgspec.Struct):
    name: str


class _Timed(msgspec.Struct):
    at: int


def time_of(line: str) -> int | None:
    """Reads only the time, for the same reason as `room_name`."""
    try:
        return msgspec.json.decode(line, type=_Timed).at
    except msgspec.MsgspecError:
        return None


def room_name(room: str) -> str:
    """Decodes only the name, so a room that is damaged or of a newer format can still be listed."""
    try:
        return msgspec.json.decode(room, type=_Named).name
    except msgspec.MsgspecError:
        return "Unreadable room"
