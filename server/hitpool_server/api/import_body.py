"""Decodes the body of `POST /import`. A large one goes a row at a time, so that other threads can run."""

from collections import deque

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from hitpool_rules import limits
from hitpool_rules.commands import Import, Row
from hitpool_rules.errors import Refusal
from hitpool_server import json_parts
from hitpool_server.pieces import PIECE_BYTES
from hitpool_server.protocol import decode

ROW_BYTES = 512 << 10  # ten times what an entry can hold
_PARTS_BESIDE_ROWS = 2 * len(Import.__struct_fields__) + 2  # each field's name and value, and its `type`


def decoded(pieces: deque[bytes]) -> Import:
    if sum(map(len, pieces)) <= PIECE_BYTES:
        return decode.body(b"".join(pieces), Import)
    try:
        parts = json_parts.split(pieces, limits.CREATURES + _PARTS_BESIDE_ROWS, ROW_BYTES)
    except json_parts.Malformed as error:
        raise Refusal("invalid", f"Send one JSON object in UTF-8. This can't be read: {error}.") from None
    except json_parts.Oversized:
        raise _too_much() from None
    rows = parts.get("rows")
    if isinstance(rows, list) and len(rows) > limits.CREATURES:
        raise _too_much()
    decoded_rows = tuple(map(_row, range(len(rows)), rows)) if isinstance(rows, list) else ()
    # The other fields are checked as those of an import of the first row alone.
    fields = {
        name: Raw(part) if isinstance(part, bytes) else [*map(Raw, part[:1])] for name, part in parts.items()
    }
    return replace(decode.body(msgspec.json.encode(fields), Import), rows=decoded_rows)


def _row(index: int, text: bytes) -> Row:
    try:
        return decode.body(text, Row)
    except Refusal as refusal:
        path = f"rows[{index}]" + (f".{refusal.field}" if refusal.field else "")
        raise Refusal(refusal.code, refusal.message, path) from None


def _too_much() -> Refusal:
    most = f"{limits.CREATURES:,} entries, of {ROW_BYTES >> 10} KiB each"
    return Refusal("invalid", f"The list of rows can have at most {most}.", "rows")
