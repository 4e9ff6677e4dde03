"""Reading a log back from its end, a page at a time, so that a long one does not hold up other rooms."""

from collections.abc import AsyncIterator, Sequence

from hitpool_rules.change import Action
from hitpool_rules.decide.undo import HistoryNeeded
from hitpool_rules.log import Line
from hitpool_server.rooms import codec
from hitpool_server.stores import LogName, Store

_PAGE_LINES = 500


async def pages(store: Store, room: str, log: LogName, recent: Sequence[Line]) -> AsyncIterator[list[Line]]:
    """The `recent` lines, then all before them, whatever is added meanwhile. Each page is oldest first."""
    page = list(recent)
    while page:
        yield page
        page = list(map(codec.line, await store.page(room, log, page[0].id, _PAGE_LINES) or ()))


async def whole(store: Store, room: str, log: LogName, recent: Sequence[Line]) -> list[Line]:
    found = [page async for page in pages(store, room, log, recent)]
    return [line for page in reversed(found) for line in page]


async def needed_to_undo(store: Store, room: str, action: str, recent: Sequence[Line]) -> list[Action]:
    """The newest actions, oldest first, back to where undoing this one must start from."""
    named = await store.entries(room, [action])
    if not (named and named[0].reversal):
        return list(map(codec.from_entry, named))  # which is enough to say why it can't be undone
    needed = HistoryNeeded(action)
    actions: list[Action] = []
    async for page in pages(store, room, "gm", recent):
        ids = []
        for line in reversed(page):
            ids.append(line.id)
            needed.read(line)
            if needed.met:
                break
        found = list(map(codec.from_entry, await store.entries(room, ids)))
        actions += found
        if needed.met or any(each.is_too_old for each in found):
            break
    return actions[::-1]
