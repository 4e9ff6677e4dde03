"""Frames as WebSocket bytes. Each is built once, and the same bytes go to everybody who shares a view."""

import struct
from typing import Any

import msgspec

from hitpool_server.protocol.frames import Frame

# Keys are sorted. A dict keeps the order of insertion, which could show players that a creature was there,
# hidden, before the others.
encode = msgspec.json.Encoder(order="deterministic").encode

_MOST_ITEMS_IN_ONE_CALL = 100
_FINAL_TEXT = 0x81  # RFC 6455, section 5.2
_SHORT, _MEDIUM, _LONG = (struct.Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))


def pack(frame: Frame) -> bytes:
    payload = encode(frame)
    return header(len(payload)) + payload


def header(size: int) -> bytes:
    """What goes before a frame's JSON of this many bytes."""
    if size < 126:
        return _SHORT(_FINAL_TEXT, size)
    if size < 65536:
        return _MEDIUM(_FINAL_TEXT, 126, size)
    return _LONG(_FINAL_TEXT, 127, size)


def encode_items(value: Any) -> Any:
    """A long dict with its items encoded already, or any other value as it is.

    No other thread can run during a call to `encode`, so a large view is encoded in many short calls.
    """
    if not isinstance(value, dict) or len(value) <= _MOST_ITEMS_IN_ONE_CALL:
        return value
    return {key: msgspec.Raw(encode(item)) for key, item in value.items()}
