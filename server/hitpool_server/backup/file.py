"""What writing a backup and reading one must agree on: its limits, what it leaves out, and its checksum."""

import hashlib

import msgspec
from msgspec import Raw, Struct

from hitpool_rules import limits
from hitpool_rules.commands import Id
from hitpool_rules.state import Access, Member, Writer
from hitpool_server.pieces import PIECE_BYTES

ROOM_BYTES = 128 << 20
"""For all but the bestiary. The entities of a room from before rooms had a size can take 80 MB."""
HISTORY_BYTES = 40 << 20
"""The most of that which goes to the logs and undos. It is all that a room of the default size has."""
_BYTES_AROUND_AN_ENTRY = 100  # for its id
BESTIARY_BYTES = limits.BESTIARY_BYTES + limits.BESTIARY_ENTRIES * _BYTES_AROUND_AN_ENTRY

_OTHERS_PER_CREATURE = 10  # more than its share of turn moves, links, squads, hits and encounters
MOST_ENTITIES = limits.CREATURES * (1 + 2 * limits.PROMPTS_PER_CREATURE + _OTHERS_PER_CREATURE)

NOT_SAVED = Member | Access | Writer

_DEEPEST_SPLIT = 3  # an action, its undo record, and in format 1 a part of that
_sorted_json = msgspec.json.Encoder(order="sorted").encode
# For the checksum, 2.0 counts as 2: a JavaScript program that reads and saves the file writes it as 2.
_any_json = msgspec.json.Decoder(
    float_hook=lambda text: int(n) if (n := float(text)).is_integer() else n
).decode
_fields = msgspec.json.Decoder(dict[str, Raw]).decode


def most_bytes() -> int:
    """No file that is written is larger, and any up to this size is read."""
    return ROOM_BYTES + BESTIARY_BYTES


class SavedAction(Struct):
    """An `Action`, with its parts still as JSON."""

    gm_line: Raw
    table_line: Raw
    effects: Raw


class SavedEntry(Struct):
    id: Id
    entry: Raw


NULL = Raw(b"null")


class Checksum:
    """Of each entity, each action and each of the bestiary's entries, as compact JSON with sorted keys.

    So laying the file out differently doesn't change it.
    """

    def __init__(self) -> None:
        self._digest = hashlib.sha256()

    def add(self, item: bytes | Raw, depth: int = 0) -> None:
        # An action's effects can be megabytes. They go a field at a time, so that other threads can run.
        if len(item) > PIECE_BYTES and depth < _DEEPEST_SPLIT and memoryview(item)[0] == ord("{"):
            self._digest.update(b"{")
            for index, (name, value) in enumerate(sorted(_fields(item).items())):
                self._digest.update((b"," if index else b"") + _sorted_json(name) + b":")
                self.add(value, depth + 1)
            self._digest.update(b"}")
        else:
            self._digest.update(_sorted_json(_any_json(item)))

    def text(self) -> str:
        return self._digest.hexdigest()
