"""A room's bestiary in this process's memory. It is read from the store only once something needs it."""

import asyncio
import threading

from hitpool_rules import limits
from hitpool_rules.bestiary.entries import Catalog, Entries, EntryPuts
from hitpool_server.long_work import off_loop
from hitpool_server.stores import Store

_MOST_PUT_ON_LOOP = 10


class CachedBestiary:
    """A commit's entries are only set aside, and `load` puts them in.

    So a large import costs its commit nothing here, and one that arrives between two pages is put in last.
    """

    def __init__(self, room: str, store: Store) -> None:
        self.entries = Entries()
        """Whole and current from the end of a `load` until the next commit."""
        self.is_loaded = False
        self._room = room
        self._store = store
        self._loading = asyncio.Lock()
        self._committed: dict[str, str] = {}
        self._committed_lock = threading.Lock()

    def apply(self, puts: EntryPuts) -> None:
        """Give it those of every commit, in order, from any thread."""
        with self._committed_lock:
            if self.is_loaded or self._loading.locked():
                self._committed.update(puts)
            # If only other processes use the bestiary, the ids that they delete would pile up for ever.
            if len(self._committed) > limits.BESTIARY_ENTRIES and not self._loading.locked():
                self.is_loaded, self._committed = False, {}

    async def load(self) -> Entries:
        async with self._loading:
            await self._bring_up_to_date()
            return self.entries

    async def copy(self) -> Catalog:
        """The entries as they are now, for a thread to read while play goes on."""
        return (await self.load()).copy()

    async def _bring_up_to_date(self) -> None:
        with self._committed_lock:
            was_loaded = self.is_loaded
            if not was_loaded:
                self._committed = {}  # those from a try that was cut short may have been replaced since
        if not was_loaded:
            await self._read_pages()
        with self._committed_lock:
            self.is_loaded = True
            committed, self._committed = self._committed, {}
        await self._put(committed)

    async def _read_pages(self) -> None:
        self.entries = Entries()  # an earlier try may have been cut short
        cursor = ""
        while True:
            page, cursor = await self._store.bestiary_page(self._room, cursor)
            await self._put(page)
            if not cursor:
                return

    async def _put(self, puts: EntryPuts) -> None:
        if len(puts) <= _MOST_PUT_ON_LOOP:
            self.entries.put(puts)
        else:
            await off_loop(self.entries.put, puts)
