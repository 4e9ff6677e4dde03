"""Frames as WebSocket bytes. Each is built once, and the same bytes go to everybody who shares a view."""

import struct

import msgspec

from hitpool_server.protocol.frames import Frame

# Keys are sorted. A dict keeps the order of insertion, which could show players that a creature was there,
# hidden, before the others.
encode = msgspec.json.Encoder(order="deterministic").encode

_FINAL_TEXT = 0x81  # RFC 6455, section 5.2
_SHORT, _MEDIUM, _LONG = (struct.Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))


def pack(frame: Frame) -> bytes:
    payload = encode(frame)
    size = len(payload)
    if size < 126:
        return _SHORT(_FINAL_TEXT, size) + payload
    if size < 65536:
        return _MEDIUM(_FINAL_TEXT, 126, size) + payload
    return _LONG(_FINAL_TEXT, 127, size) + payload
