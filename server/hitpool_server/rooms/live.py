"""One room in this process's memory, as a cache of the store.

Nothing is shown or answered, refusals included, until the store confirms that it was decided against the
current head. One task works through the room's requests in order. Those that wait together are decided one
after the other and stored as one commit.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from msgspec import Struct

from hitpool_rules.change import Action, Change
from hitpool_rules.errors import Refusal
from hitpool_rules.log import RECENT_LINES
from hitpool_rules.state import Entity, Puts, State
from hitpool_rules.views import Views
from hitpool_server import metrics
from hitpool_server.rooms import codec
from hitpool_server.rooms.codec import Receipt
from hitpool_server.rooms.connections import STOP, TRY_AGAIN, RoomConnections
from hitpool_server.rooms.tokens import TokenIndex, affects_token_index
from hitpool_server.stores import Commit, Full, Store, Unavailable

_log = logging.getLogger("hitpool.rooms")

_BATCH_REQUESTS = 32
_MOST_PEER_COMMITS = 256  # when more than this wait to be applied, loading the room again is cheaper
_FEED_SECONDS = 0.1  # how long to wait for pub/sub to bring missed commits, before loading the room again
_TURN_SECONDS = 0.02  # how long to wait for another process to take its turn


class NoSuchRoom(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "not_found", "There is no such room on this server. Check the link, or ask for a new one."
        )


class Request(Struct):
    decide: Callable[[State, Action | None], Change] | None
    """Gets the state and the action named by `undoes`. It may run several times. None only reads."""
    keys: Sequence[str]
    """The receipts to look for. A change is stored with a receipt under the first."""
    fingerprint: str
    undoes: str | None
    answer: asyncio.Future[dict[str, Receipt]]
    found: dict[str, Receipt]


Outcome = Change | Exception | None


class LiveRoom:
    views: Views
    tokens: TokenIndex

    def __init__(self, id: str, store: Store) -> None:
        self.id = id
        self.head = ""
        """Empty until the room has loaded, and once it is gone."""
        self.connections = RoomConnections(partial(store.share_presence, id))
        self.used = time.monotonic()
        self._store = store
        self._loop = asyncio.get_running_loop()
        self._requests: deque[Request] = deque()
        self._peer_commits: deque[Commit] = deque(maxlen=_MOST_PEER_COMMITS)
        self._peer_commit_arrived = asyncio.Event()
        self._must_check_head = False
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    async def write(
        self,
        decide: Callable[[State, Action | None], Change],
        key: str,
        fingerprint: str = "",
        undoes: str | None = None,
    ) -> Receipt:
        """Store what `decide` makes of the room, or return the receipt that `key` already has."""
        receipt = (await self._submit(decide, [key], fingerprint, undoes))[key]
        if receipt.fingerprint != fingerprint:
            raise Refusal(
                "conflict", "That id was already used for something else. Give each command a new one."
            )
        return receipt

    async def refresh(self, keys: Sequence[str] = ()) -> dict[str, Receipt]:
        """Make sure that the room is current, and return the receipts that these keys have."""
        return await self._submit(None, keys, "", None)

    def receive_commit(self, commit: Commit) -> None:
        """Queue a commit that another process has stored, to be applied here."""
        self._peer_commits.append(commit)
        self._peer_commit_arrived.set()
        self._start_working()

    def check_head_soon(self) -> None:
        """Compare our head with the store's, because we may have missed a commit or a deletion."""
        self._must_check_head = True
        self._start_working()

    def _submit(
        self,
        decide: Callable[[State, Action | None], Change] | None,
        keys: Sequence[str],
        fingerprint: str,
        undoes: str | None,
    ) -> asyncio.Future[dict[str, Receipt]]:
        answer: asyncio.Future[dict[str, Receipt]] = self._loop.create_future()
        self._requests.append(Request(decide, keys, fingerprint, undoes, answer, {}))
        self.used = time.monotonic()
        self._start_working()
        return answer

    def _start_working(self) -> None:
        if self._task is None:
            self._task = self._loop.create_task(self._work())

    async def _work(self) -> None:
        try:
            while self._requests or self._peer_commits or self._must_check_head:
                if not self.head:
                    await self._reload()
                self._apply_peer_commits()
                if self._requests or self._must_check_head:
                    self._must_check_head = False
                    await self._commit_batch()
        except Exception as error:
            if not isinstance(error, Unavailable | Refusal):
                _log.exception("Room %s failed, and will be loaded again", self.id)
            if isinstance(error, Unavailable):
                metrics.STORE_FAILURES.inc()
            else:
                self.head = ""
                self.connections.close(STOP if isinstance(error, NoSuchRoom) else TRY_AGAIN)
            while self._requests:
                _answer(self._requests.popleft(), error)
        finally:
            self._task = None

    # Writing

    async def _commit_batch(self) -> None:
        past = None
        if self._requests and (undoes := self._requests[0].undoes):
            past = next(map(codec.from_entry, await self._store.entries(self.id, [undoes])), None)
        batch = self._decide_batch(past)
        changes, entries = [], []
        for request, outcome in batch:
            if isinstance(outcome, Change):
                entries.append(codec.to_entry(outcome, request.keys[0], request.fingerprint))
                changes.append(outcome)
        keys = [key for request, _ in batch for key in request.keys if key not in request.found]
        commit = Commit(self.head, keys, entries)
        try:
            rejection = await self._store.commit(self.id, commit)
        except Full as full:
            _log.error("%s, so an action in room %s was refused", full, self.id)
            refusal = Refusal(
                "limit", f"{full}, so that was not saved. Ask the host to make space, then try again."
            )
            for request, _ in batch:
                _answer(self._requests.popleft(), None if request.found or not request.decide else refusal)
            return
        if rejection is None:
            metrics.ACTIONS.inc(len(changes))
            # Answering first lets an ack leave in the same write as its update. It is still sent after it.
            for _, outcome in batch:
                _answer(self._requests.popleft(), outcome)
            self._apply(commit.head, [(change.puts, change.action) for change in changes])
        elif rejection.receipts:
            for request, _ in batch:
                request.found |= {
                    k: codec.receipt(rejection.receipts[k]) for k in request.keys if k in rejection.receipts
                }
        elif rejection.head == self.head:
            await self._wait_for_peer_commit(_TURN_SECONDS)
        else:
            metrics.RACES_LOST.inc()
            await self._catch_up(rejection.head)

    def _decide_batch(self, past: Action | None) -> list[tuple[Request, Outcome]]:
        """Decide the first requests, each on top of the last, and leave the state as it was."""
        state = self.views.state
        batch: list[tuple[Request, Outcome]] = []
        original: dict[str, Entity | None] = {}
        keys: set[str] = set()
        lines = state.gm_log
        outcome: Outcome = None
        for request in islice(self._requests, _BATCH_REQUESTS):
            # An undo reads the stored history, and a resend must find its twin's receipt there.
            if batch and (request.undoes or not keys.isdisjoint(request.keys)):
                break
            if isinstance(outcome, Change):
                if affects_token_index(outcome.puts, state):  # later requests need the new tokens
                    break
                for id in outcome.puts:
                    original.setdefault(id, state.entities.get(id))
                state.put(outcome.puts)
                if outcome.action.gm_line:
                    state.gm_log = state.gm_log.copy()
                    state.gm_log.append(outcome.action.gm_line)
            keys.update(request.keys)
            batch.append((request, outcome := _decide(request, state, past)))
        state.put(original)
        state.gm_log = lines
        return batch

    def _apply(self, head: str, steps: Sequence[tuple[Puts, Action]]) -> None:
        self.head = head
        if steps:
            tokens_changed = affects_token_index(steps[-1][0], self.views.state)
            self.connections.apply_and_send(self.views, steps)
            if tokens_changed:
                self.tokens = TokenIndex(self.views.state)
                self.connections.reauthenticate(self.views, self.tokens)

    # Keeping up with other processes

    def _apply_peer_commits(self, target: str | None = None) -> bool:
        """Apply the queued commits that follow on from our head. Returns whether one led to `target`."""
        reached = False
        while self._peer_commits:
            commit = self._peer_commits.popleft()
            if commit.parent == self.head:
                steps = [(codec.from_puts(entry.puts), codec.from_entry(entry)) for entry in commit.entries]
                self._apply(commit.head, steps)
                reached |= commit.head == target
            elif not self._peer_commits and commit.head != self.head:
                # The newest commit doesn't follow on from ours, so pub/sub may have lost one in between.
                self._must_check_head = True
        return reached

    async def _catch_up(self, head: str) -> None:
        """Reach the store's head: with the commits that pub/sub brings if it can, or else by loading."""
        while not self._apply_peer_commits(head):
            # An empty head means that the room has been deleted, so no commit will come.
            arrived = bool(head) and await self._wait_for_peer_commit(_FEED_SECONDS)
            if not arrived or self._peer_commits[0].parent != self.head:
                await self._reload()
                return

    async def _wait_for_peer_commit(self, seconds: float) -> bool:
        """Returns whether one is queued."""
        self._peer_commit_arrived.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._peer_commit_arrived.wait(), 0 if self._peer_commits else seconds)
        return bool(self._peer_commits)

    async def _reload(self) -> None:
        self._peer_commits.clear()
        if (saved := await self._store.load(self.id, RECENT_LINES)) is None:
            raise NoSuchRoom
        views = Views(codec.from_saved(saved))
        if self.head and not await self._store.entries(self.id, [self.views.state.gm_log[-1].id]):
            _log.warning("The store has lost actions of room %s. Play goes on from what it kept.", self.id)
            metrics.LOSSES.inc()
            self.connections.lost = True
        self.head, self.views, self.tokens = saved.head, views, TokenIndex(views.state)
        self.connections.reauthenticate(views, self.tokens, everybody=True)


def _decide(request: Request, state: State, past: Action | None) -> Outcome:
    if request.decide is None or request.found:
        return None
    try:
        return request.decide(state, past)
    except Refusal as refusal:
        return refusal
    except Exception:
        # Closing the socket would only bring the same command back, for ever.
        _log.exception("A command could not be decided")
        return Refusal("invalid", "The server couldn't handle that, and changed nothing. Please report it.")


def _answer(request: Request, outcome: Outcome) -> None:
    if request.answer.done():  # cancelled, because its sender has disconnected
        return
    if isinstance(outcome, Exception):
        request.answer.set_exception(outcome)
    elif outcome is None:
        request.answer.set_result(request.found)
    else:
        request.answer.set_result({request.keys[0]: Receipt(request.fingerprint, outcome.id, outcome.result)})
