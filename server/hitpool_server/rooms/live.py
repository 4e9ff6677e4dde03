"""One room in this process's memory, as a cache of the store.

Nothing is shown or answered, refusals included, until the store confirms that it was decided against the
current head. One task works through the room's requests in order. Quick ones that wait together are
decided one after the other (see `batch`) and stored as one commit. Any other is decided alone, on a thread.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar, TypeVarTuple

from hitpool_rules.change import Action
from hitpool_rules.commands import Undo
from hitpool_rules.errors import Refusal
from hitpool_rules.log import RECENT_LINES
from hitpool_rules.views import Views
from hitpool_server import metrics
from hitpool_server.long_work import off_loop
from hitpool_server.rooms import history, losses
from hitpool_server.rooms.batch import Batch, commit_of, decide_batch, note_receipts
from hitpool_server.rooms.bestiary import CachedBestiary
from hitpool_server.rooms.budget import RoomBudget
from hitpool_server.rooms.cache import RoomCache, Step, is_quick_to_load, steps_of
from hitpool_server.rooms.codec import Receipt
from hitpool_server.rooms.connections import STOP, TRY_AGAIN, RoomConnections
from hitpool_server.rooms.deciding import decide_write
from hitpool_server.rooms.peers import PeerCommits
from hitpool_server.rooms.player_shares import PlayerShares
from hitpool_server.rooms.requests import Decided, Outcome, Request, Write
from hitpool_server.rooms.snapshots import Snapshots
from hitpool_server.rooms.space import characters_of
from hitpool_server.rooms.tokens import TokenIndex
from hitpool_server.rooms.trimming import Trimmer
from hitpool_server.stores import FORMAT, Commit, Full, Saved, Store, Unavailable
from hitpool_server.upgrades.stored import upgrade_stored

_log = logging.getLogger("hitpool.rooms")

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

_FEED_SECONDS = 0.1  # how long to wait for pub/sub to bring missed commits, before loading the room again
_TURN_SECONDS = 0.02  # how long to wait for another process to take its turn
_QUICK_PEER_COMMIT_CHARACTERS = 32 * 1024


class NoSuchRoom(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "not_found", "There is no such room on this server. Check the link, or ask for a new one."
        )


class LiveRoom:
    cache: RoomCache
    views: Views
    """A thread may be changing them, so take single values, or a copy made in one call. Else use `read`."""
    tokens: TokenIndex
    bestiary: CachedBestiary

    def __init__(self, id: str, store: Store, budget: RoomBudget, shares: PlayerShares | None) -> None:
        self.id = id
        self.head = ""
        """Empty until the room has loaded, and once it is gone."""
        self.connections = RoomConnections(partial(store.share_presence, id))
        self.used = time.monotonic()
        self.reading = asyncio.Lock()
        """Held for any work that is not a command, so that a burst of it takes turns with other rooms."""
        self.trimmer = Trimmer(id, store, budget)
        self._store = store
        self._budget = budget
        self._shares = shares
        self._loop = asyncio.get_running_loop()
        self._requests: deque[Request] = deque()
        self._peers = PeerCommits()
        self._used_by_a_thread = asyncio.Lock()
        self._must_check_head = False
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    async def write(self, write: Write) -> Receipt:
        """Store what it makes of the room, or return the receipt that its key already has."""
        receipt = (await self._ask(write, (write.key,)))[write.key]
        if receipt.fingerprint != write.fingerprint:
            raise Refusal(
                "conflict", "That id was already used for something else. Give each command a new one.", "id"
            )
        return receipt

    async def refresh(self, keys: Sequence[str] = ()) -> dict[str, Receipt]:
        """Make sure that the room is current, and return the receipts that these keys have."""
        return await self._ask(None, keys)

    async def read(self, look: Callable[[Views], T]) -> T:
        """Run `look` on a thread, between two of the room's actions."""
        async with self.reading:
            return await self._on_thread(lambda: look(self.views))

    async def give_way(self) -> None:
        """For work that is not paced by the store as commands are, such as answering a ping.

        All who do such work in this room get one turn of the event loop between them.
        """
        async with self.reading:
            await asyncio.sleep(0)

    async def snapshots(self, for_gm: bool) -> Snapshots:
        """Quick to use for that view, and current until the caller next awaits."""
        cache, is_free = self.cache, not self._used_by_a_thread.locked()
        if not (is_free and (cache.has_quick_snapshots or cache.snapshots.is_prepared(for_gm))):
            async with self.reading, self._used_by_a_thread:
                if not self.cache.snapshots.is_prepared(for_gm):
                    await off_loop(self.cache.snapshots.prepare, for_gm)
        return self.cache.snapshots

    def receive_commit(self, commit: Commit) -> None:
        """Queue a commit that another process has stored, to be applied here."""
        self._peers.add(commit)
        self._start_working()

    def check_head_soon(self) -> None:
        """Compare our head with the store's, because we may have missed a commit or a deletion."""
        self._must_check_head = True
        self._start_working()

    async def _on_thread(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        async with self._used_by_a_thread:
            return await off_loop(work, *arguments)

    # Working

    def _ask(self, write: Write | None, keys: Sequence[str]) -> asyncio.Future[dict[str, Receipt]]:
        request = Request(write, keys, self._loop.create_future())
        self._requests.append(request)
        self.used = time.monotonic()
        self._start_working()
        return request.answer

    def _start_working(self) -> None:
        if self._task is None:
            self._task = self._loop.create_task(self._work())

    async def _work(self) -> None:
        try:
            while self._requests or self._peers.waiting or self._must_check_head:
                if not self.head:
                    await self._reload()
                if self._peers.waiting:
                    await self._apply_peer_commits()
                if self.trimmer.is_behind:
                    await self.trimmer.catch_up()
                if self._requests or self._must_check_head:
                    self._must_check_head = False
                    await self._commit_batch()
        except Exception as error:
            self._fail(error)
        finally:
            self._task = None

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, Unavailable | Refusal):
            _log.exception("Room %s failed, and will be loaded again", self.id)
        if isinstance(error, Unavailable):
            metrics.STORE_FAILURES.inc()
        else:
            self.head = ""
            self.connections.close(STOP if isinstance(error, NoSuchRoom) else TRY_AGAIN)
        while self._requests:
            self._requests.popleft().finish(error)

    # Writing

    async def _commit_batch(self) -> None:
        """Try to store the first requests. If the store rejects them, they stay queued to be decided again.

        With no requests, the commit is empty, and only checks our head against the store's.
        """
        first = self._requests[0] if self._requests else None
        if first and first.write and first.write.uses_bestiary:
            await self.bestiary.load()
        state, is_small = self.views.state, self.cache.space.is_small
        is_quick = first is None or (not self._used_by_a_thread.locked() and first.is_quick(state, is_small))
        if first and not is_quick:
            batch = [(first, await self._on_thread(self._decide, first, await self._history_for(first)))]
        elif first and len(self._requests) == 1:
            batch = [(first, self._decide(first))]
        else:
            batch = decide_batch(self._requests, state, is_small, self._decide)
        commit, steps = commit_of(batch, self.head)
        try:
            rejection = await self._store.commit(self.id, commit)
        except Full as full:
            self._refuse_for_lack_of_space(batch, full)
            return
        if rejection is None:
            await self._apply(commit, steps, is_quick, batch)
        elif rejection.receipts:
            # Some were stored before. Next time, those are answered with their receipts and not decided.
            note_receipts(batch, rejection.receipts)
        elif rejection.head == self.head:
            # Nothing has changed, but it is the turn of another process, which lost an earlier race.
            await self._peers.wait_for_one(_TURN_SECONDS)
        else:
            metrics.RACES_LOST.inc()
            await self._catch_up(rejection.head)

    async def _history_for(self, request: Request) -> list[Action]:
        write = request.write
        if not (write and write.is_long and isinstance(write.command, Undo)):
            return []
        return await history.needed_to_undo(
            self._store, self.id, write.command.action, self.views.state.gm_log
        )

    def _decide(self, request: Request, past: Sequence[Action] = ()) -> Outcome:
        if request.write is None or request.found:
            return None
        return decide_write(request.write, self.id, self.cache, self._shares, past)

    def _refuse_for_lack_of_space(self, batch: Batch, full: Full) -> None:
        _log.error("%s, so an action in room %s was refused", full, self.id)
        refusal = Refusal(
            "limit", f"{full}, so that was not saved. Ask the host to make space, then try again."
        )
        for _ in batch:
            request = self._requests.popleft()
            needs_space = request.write is not None and not request.found
            request.finish(refusal if needs_space else None)

    async def _apply(self, commit: Commit, steps: Sequence[Step], is_quick: bool, batch: Batch) -> None:
        """Take in a stored commit. `batch` is empty if it is another process's."""
        cache = self.cache
        try:
            if not steps:
                return
            if is_quick and cache.is_quick_to_apply(steps) and not self._used_by_a_thread.locked():
                frames = cache.apply(steps)
            else:
                frames = await self._on_thread(cache.apply, steps)
        finally:
            # The requests are finished before the updates are sent. Their senders then run before the
            # sockets are flushed, so an ack leaves in the same write as its update, and still comes after it.
            self._finish(batch)
        self.head = commit.head
        for entry in commit.entries:
            self.trimmer.count(entry)
            if entry.bestiary:
                self.bestiary.apply(entry.bestiary)
        self.connections.send(*frames)
        if cache.tokens is not self.tokens:
            had, self.tokens = self.tokens, cache.tokens
            self.connections.devices.forget(id for key, id in had.ids.items() if key not in self.tokens.ids)
            self.connections.reauthenticate(cache.snapshots, self.tokens)

    def _finish(self, batch: Batch) -> None:
        stored = 0
        for request, outcome in batch:
            self._requests.popleft().finish(outcome)
            if type(outcome) is Decided:
                stored += 1
                if self._shares and request.write and request.write.sender:
                    self._shares.count(self.id, request.write.sender, outcome.entry)
        metrics.ACTIONS.inc(stored)

    # Keeping up with other processes

    async def _apply_peer_commits(self, target: str | None = None) -> bool:
        """Apply the queued commits that follow on from our head. Returns whether one led to `target`."""
        reached = False
        while self._peers.waiting:
            commit = self._peers.waiting.popleft()
            if commit.parent == self.head:
                is_quick = sum(map(characters_of, commit.entries)) <= _QUICK_PEER_COMMIT_CHARACTERS
                steps = steps_of(commit.entries) if is_quick else await off_loop(steps_of, commit.entries)
                await self._apply(commit, steps, is_quick, [])
                reached |= commit.head == target
                if self._peers.waiting:
                    await asyncio.sleep(0)
            elif not self._peers.waiting and commit.head != self.head:
                # The newest commit doesn't follow on from ours, so pub/sub may have lost one in between.
                self._must_check_head = True
        return reached

    async def _catch_up(self, head: str) -> None:
        """Reach the store's head: with the commits that pub/sub brings if it can, or else by loading."""
        while not await self._apply_peer_commits(head):
            # An empty head means that the room has been deleted, so no commit will come.
            arrived = bool(head) and await self._peers.wait_for_one(_FEED_SECONDS)
            if not arrived or self._peers.waiting[0].parent != self.head:
                await self._reload()
                return

    async def _reload(self) -> None:
        self._peers.waiting.clear()
        while (saved := await self._load()).format < FORMAT:
            await upgrade_stored(self._store, self.id, saved)
        if is_quick_to_load(saved):
            cache = RoomCache(saved, self._budget)
        else:
            cache = await off_loop(RoomCache, saved, self._budget)
        if self.connections and not cache.has_quick_snapshots:
            await off_loop(cache.prepare_snapshots)
        last = self.views.state.gm_log[-1] if self.head else None
        if last and await losses.is_lost(self._store, self.id, last.id, last.at):
            _log.warning("The store has lost actions of room %s. Play goes on from what it kept.", self.id)
            metrics.LOSSES.inc()
            self.connections.lost = True
        async with self._used_by_a_thread:
            self.head, self.cache, self.views, self.tokens = saved.head, cache, cache.views, cache.tokens
        self.bestiary = CachedBestiary(self.id, self._store)
        self.connections.reauthenticate(cache.snapshots, self.tokens, everybody=True)

    async def _load(self) -> Saved:
        if (saved := await self._store.load(self.id, RECENT_LINES)) is None:
            raise NoSuchRoom
        return saved
