"""A bestiary's entries. They stay JSON until one is wanted, as 10,000 decoded ones would be a great deal."""

import unicodedata
from collections.abc import Iterator, Mapping

import msgspec
from msgspec import Struct

from hitpool_rules.commands import Sheet
from hitpool_rules.game.levels import level_number

EntryPuts = Mapping[str, str]
"""Entries as JSON by id, and empty for those that are gone."""


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    sheet: Sheet
    source: str = ""
    """The name of the file or book that it came from."""
    remembered: bool = False
    """It only records an enemy that the GM typed in, so the next of that name and level may replace it."""


class Heading(Struct, frozen=True, gc=False):
    """What an entry is searched and filtered by."""

    name: str
    """Like `creature_type`, as `search_key` spells it."""
    creature_type: str
    level: str | None
    is_collective: bool
    source: str
    place: tuple[int, int, float, str]
    """Among equal matches: the shortest first word, the fewest words, and the lowest level come first."""


class _SheetHead(Struct):
    name: str
    creature_type: str = ""
    level: str | None = None
    worth: int | None = None


class _EntryHead(Struct):
    sheet: _SheetHead
    source: str = ""


_decode = msgspec.json.Decoder(Entry).decode
_decode_head = msgspec.json.Decoder(_EntryHead).decode


def as_json(entry: Entry) -> str:
    return msgspec.json.encode(entry).decode()


def size_of(body: str) -> int:
    return len(body.encode())


def search_key(text: str) -> str:
    """In lower case, without accents, and with one space for any run of punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    kept = (each if each.isalnum() else " " for each in letters if not unicodedata.combining(each))
    return " ".join("".join(kept).split())


def _heading_of(body: str) -> Heading:
    entry = _decode_head(body)
    sheet = entry.sheet
    name, creature_type = search_key(sheet.name), search_key(sheet.creature_type)
    place = (len(name.partition(" ")[0]), name.count(" "), float(level_number(sheet.level or "")), name)
    return Heading(name, creature_type, sheet.level, sheet.worth is not None, entry.source, place)


class Catalog:
    """Entries to search and read."""

    def __init__(self, bodies: dict[str, str], headings: dict[str, Heading]) -> None:
        self.bodies = bodies
        self.headings = headings

    def get(self, id: str) -> Entry | None:
        return _decode(self.bodies[id]) if id in self.bodies else None

    def copy(self) -> "Catalog":
        return Catalog(self.bodies.copy(), self.headings.copy())


class Entries(Catalog):
    """Those that one room has saved, or those that come with one game."""

    def __init__(self) -> None:
        super().__init__({}, {})
        self.size = 0
        """Of the bodies, in bytes."""
        self._ids_by_name: dict[str, dict[str, None]] = {}

    def ids_called(self, name: str) -> Iterator[str]:
        return iter(self._ids_by_name.get(search_key(name), ()))

    def put(self, puts: EntryPuts) -> None:
        for id, body in puts.items():
            if id in self.bodies:
                self._remove(id)
            if body:
                self.bodies[id], self.headings[id] = body, _heading_of(body)
                self.size += size_of(body)
                self._ids_by_name.setdefault(self.headings[id].name, {})[id] = None

    def _remove(self, id: str) -> None:
        self.size -= size_of(self.bodies.pop(id))
        name = self.headings.pop(id).name
        del self._ids_by_name[name][id]
        if not self._ids_by_name[name]:
            del self._ids_by_name[name]
