"""Reading a whole log, a page at a time, so that a long one does not hold up other rooms."""

from collections.abc import AsyncIterator

from hitpool_rules.log import Line
from hitpool_server.rooms import codec
from hitpool_server.stores import LogName, Store

_PAGE_LINES = 500


async def pages(store: Store, room: str, log: LogName, last: Line) -> AsyncIterator[list[Line]]:
    """From `last` back to the start, whatever is added meanwhile. Each page is oldest first."""
    page = [last]
    while page:
        yield page
        page = list(map(codec.line, await store.page(room, log, page[0].id, _PAGE_LINES) or ()))


async def whole(store: Store, room: str, log: LogName, last: Line | None) -> list[Line]:
    found = [page async for page in pages(store, room, log, last)] if last else []
    return [line for page in reversed(found) for line in page]
