"""Stores a backup as a new room, in many small commits, because the store does one thing at a time.

The first commit only names the room as unfinished, so that the host can see and delete whatever a crash
leaves. The last brings its secrets and its GM, and nothing can open it before that.
"""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from hitpool_rules import limits
from hitpool_rules.change import Chance, Change
from hitpool_rules.decide import seats
from hitpool_rules.errors import Refusal
from hitpool_rules.state import ACCESS, ROOM, Access, Member, Room
from hitpool_server.backup.reading import Backup
from hitpool_server.host import FIRST_LABEL, Host, IssuedToken, NewRoom
from hitpool_server.long_work import off_loop
from hitpool_server.pieces import grouped, made_off_loop
from hitpool_server.rooms import codec
from hitpool_server.stores import Commit, Entry, Full, Unavailable

_log = logging.getLogger("hitpool")

_RESTORED_MARK = re.compile(r" \(restored( \d+)?\)$")
_RECORD_BYTES = 500  # what a store spends on any record, as the bytes that it could write in that time


async def restore(host: Host, backup: Backup) -> NewRoom:
    chance = host.chance
    id, secret = chance.new_id(), chance.new_secret()
    gm = Member(chance.new_id(), "GM", "gm", (host.token(FIRST_LABEL, secret),))
    opening = await off_loop(seats.reopen_room, backup.entities.values(), gm, chance)
    access = opening.puts[ACCESS]
    assert isinstance(access, Access)
    names = [codec.room_name(room) for room in (await host.store.rooms(ROOM)).values()]

    head = ""
    try:
        async for entries in made_off_loop(_commits(backup, opening, gm, chance, names)):
            commit = Commit(head, (), entries)
            if await host.store.commit(id, commit):
                raise Refusal("conflict", "The new room was deleted before it was whole. Restore it again.")
            head = commit.head
    except BaseException:
        with suppress(Unavailable, Full):  # then it stays in the host's list, as after a crash
            await host.store.delete(id)
        raise
    _log.info("Room %s was restored", id)
    return NewRoom(id, IssuedToken(gm.id, "gm", secret, gm.tokens[0].id), access)


def distinct_name(name: str, names_in_use: Iterable[str]) -> str:
    """The host's list knows a room by its name alone, so a copy must not have its original's."""
    taken = {each.casefold() for each in names_in_use}
    stem, number = _RESTORED_MARK.sub("", name), 1
    while name.casefold() in taken:
        mark = " (restored)" if number == 1 else f" (restored {number})"
        name = stem[: limits.NAME_CHARACTERS - len(mark)].rstrip() + mark
        number += 1
    return name


def _commits(
    backup: Backup, opening: Change, gm: Member, chance: Chance, names_in_use: Iterable[str]
) -> Iterator[list[Entry]]:
    puts = dict(opening.puts)
    last = {id: puts.pop(id) for id in (ROOM, ACCESS, gm.id)}
    room = last[ROOM]
    assert isinstance(room, Room)
    last[ROOM] = replace(room, name=distinct_name(room.name, names_in_use))

    unfinished = Room(ROOM, f"Unfinished restore of {room.name}"[: limits.NAME_CHARACTERS])
    yield [Entry(chance.new_id(), "", puts={ROOM: codec.text(unfinished)})]
    yield from grouped(backup.log, lambda entry: _cost(entry.gm_line, entry.table_line, entry.reversal))
    entities = ((id, codec.text(entity)) for id, entity in puts.items())
    for group in grouped(entities, lambda put: _cost(*put)):
        yield [Entry(chance.new_id(), "", puts=dict(group))]
    for group in grouped(backup.bestiary.items(), lambda put: _cost(*put)):
        yield [Entry(chance.new_id(), "", bestiary=dict(group))]
    yield [codec.to_entry(replace(opening, puts=last))]


def _cost(*texts: str) -> int:
    return _RECORD_BYTES + sum(len(text.encode()) for text in texts)
