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


def fingerprint(request: bytes) -> str:
    """Tells a resend from another request with the same id. Give it the request from `wire.encode`."""
    return hashlib.blake2b(request, digest_size=8).hexdigest()


def receipt_key(sender: str, command_id: str) -> str:
    return f"{sender} {command_id}"


def sender_of(receipt_key: str) -> str:
    return receipt_key.partition(" ")[0]


def from_puts(puts: dict[str, str]) -> Puts:
    return {id: entity(body) if body else None for id, body in puts.items()}


def to_entry(change: Change, key: str = "", receipt: Receipt | None = None) -> Entry:
    action = change.action
    return Entry(
        change.id,
        text(action.gm_line),
        text(action.table_line),
        text(action.effects),
        key,
        text(receipt),
        {id: text(value) for id, value in change.puts.items()},
        dict(change.bestiary or {}),
    )


def from_entry(entry: Entry) -> Action:
    return Action(
        line(entry.gm_line) if entry.gm_line else None,
        line(entry.table_line) if entry.table_line else None,
        _effects(entry.reversal) if entry.reversal else None,
    )


def from_saved(saved: Saved) -> tuple[State, dict[str, str]]:
    """The state, and each stored entity's JSON by id."""
    if saved.format > FORMAT:
        raise Refusal("conflict", "This room was saved by a newer Hitpool. Upgrade the server to open it.")
    entities = list(map(entity, saved.entities))
    state = State({found.id: found for found in (games.default_entity(), *entities)})
    if ACCESS not in state.entities:
        raise Refusal("conflict", "This room's restore has not finished. If it has stopped, delete the room.")
    state.gm_log.extend(map(line, saved.gm_log))
    state.table_log.extend(map(line, saved.table_log))
    return state, {found.id: body for found, body in zip(entities, saved.entities, strict=True)}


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
