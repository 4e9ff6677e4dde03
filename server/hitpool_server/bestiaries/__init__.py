"""The entries that come with a game, and the file that any bestiary is exported as.

    {"hitpool_bestiary": 1, "game": "dnd5e", "notice": "...", "sheets": [...]}

A shipped bestiary is such a file too.
"""

from collections.abc import Iterable, Iterator
from importlib.resources import files

import msgspec
from msgspec import Raw, Struct

from hitpool_rules.bestiary.entries import Entries, Entry, as_json, search_key
from hitpool_rules.commands import Sheet
from hitpool_rules.game.definition import Game
from hitpool_server.long_work import off_loop
from hitpool_server.pieces import grouped

FILE_FORMAT = 1


class File(Struct, omit_defaults=True, kw_only=True):
    hitpool_bestiary: int
    game: str
    source: str = ""
    notice: str = ""
    sheets: list[Raw]


class Shipped(Struct, frozen=True):
    entries: Entries
    notice: str = ""


class _StoredEntry(Struct):
    sheet: Raw


_loaded: dict[str | None, Shipped] = {}


def of_game(game: Game) -> Shipped:
    if game.bestiary not in _loaded:
        _loaded[game.bestiary] = _read(game.bestiary)
    return _loaded[game.bestiary]


async def load(game: Game) -> Shipped:
    """As `of_game`, but the first time, its file is read off the event loop."""
    return _loaded.get(game.bestiary) or await off_loop(of_game, game)


def _read(name: str | None) -> Shipped:
    if name is None:
        return Shipped(Entries())
    file = msgspec.json.decode((files(__name__) / f"{name}.json").read_bytes(), type=File)
    sheets = [msgspec.json.decode(sheet, type=Sheet) for sheet in file.sheets]
    # Enemies store their entry's id, so it follows from the name, and not from a place in the file.
    bodies = {
        f"{name}-{search_key(sheet.name).replace(' ', '-')}": as_json(Entry(sheet, file.source))
        for sheet in sheets
    }
    entries = Entries()
    entries.put(bodies)
    return Shipped(entries, file.notice)


def as_file(bodies: Iterable[str], game: Game, notice: str) -> Iterator[bytes]:
    """In pieces."""
    empty = msgspec.json.encode(File(hitpool_bestiary=FILE_FORMAT, game=game.id, notice=notice, sheets=[]))
    yield empty.removesuffix(b"]}")
    sheets = (bytes(msgspec.json.decode(body, type=_StoredEntry).sheet) for body in bodies)
    for index, group in enumerate(grouped(sheets, len)):
        yield b",".join([b"", *group] if index else group)
    yield b"]}"
