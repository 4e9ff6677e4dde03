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
from hitpool_server.rooms.audience import STOP, TRY_AGAIN, Audience
from hitpool_server.rooms.codec import Receipt
from hitpool_server.rooms.door import Door, changes_who_is_let_in
from hitpool_server.stores import Commit, Full, Store, Unavailable

_log = logging.getLogger("hitpool.rooms")

_BATCH_REQUESTS = 32
_INBOX_COMMITS = 256  # past that, a reload is cheaper
_FEED_SECONDS = 0.1  # how long to wait for pub/sub to bring what we missed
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
    door: Door

    def __init__(self, id: str, store: Store) -> None:
        self.id = id
        self.head = ""
        """Empty until the room has loaded, and once it is gone."""
        self.audience = Audience(partial(store.share_presence, id))
        self.used = time.monotonic()
        self._store = store
        self._loop = asyncio.get_running_loop()
        self._requests: deque[Request] = deque()
        self._inbox: deque[Commit] = deque(maxlen=_INBOX_COMMITS)
        self._mail = asyncio.Event()
        self._doubt = False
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
        receipt = (await self._ask(decide, [key], fingerprint, undoes))[key]
        if receipt.fingerprint != fingerprint:
            raise Refusal(
                "conflict", "That id was already used for something else. Give each command a new one."
            )
        return receipt

    async def refresh(self, keys: Sequence[str] = ()) -> dict[str, Receipt]:
        """Make sure that the room is current, and return the receipts that these keys have."""
        return await self._ask(None, keys, "", None)

    def hear(self, commit: Commit) -> None:
        """Another process has stored this."""
        self._inbox.append(commit)
        self._mail.set()
        self._wake()

    def doubt(self) -> None:
        """Check the head soon."""
        self._doubt = True
        self._wake()

    def _ask(
        self,
        decide: Callable[[State, Action | None], Change] | None,
        keys: Sequence[str],
        fingerprint: str,
        undoes: str | None,
    ) -> asyncio.Future[dict[str, Receipt]]:
        answer: asyncio.Future[dict[str, Receipt]] = self._loop.create_future()
        self._requests.append(Request(decide, keys, fingerprint, undoes, answer, {}))
        self.used = time.monotonic()
        self._wake()
        return answer

    def _wake(self) -> None:
        if self._task is None:
            self._task = self._loop.create_task(self._work())

    async def _work(self) -> None:
        try:
            while self._requests or self._inbox or self._doubt:
                if not self.head:
                    await self._reload()
                self._read_inbox()
                if self._requests or self._doubt:
                    self._doubt = False
                    await self._commit_batch()
        except Exception as error:
            if not isinstance(error, Unavailable | Refusal):
                _log.exception("Room %s failed, and will be loaded again", self.id)
            if isinstance(error, Unavailable):
                metrics.STORE_FAILURES.inc()
            else:
                self.head = ""
                self.audience.close(STOP if isinstance(error, NoSuchRoom) else TRY_AGAIN)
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
            setback = await self._store.commit(self.id, commit)
        except Full as full:
            _log.error("%s, so an action in room %s was refused", full, self.id)
            refusal = Refusal(
                "limit", f"{full}, so that was not saved. Ask the host to make space, then try again."
            )
            for request, _ in batch:
                _answer(self._requests.popleft(), None if request.found or not request.decide else refusal)
            return
        if setback is None:
            metrics.ACTIONS.inc(len(changes))
            # Answering first lets an ack leave in the same write as its update. It is still sent after it.
            for _, outcome in batch:
                _answer(self._requests.popleft(), outcome)
            self._apply(commit.head, [(change.puts, change.action) for change in changes])
        elif setback.receipts:
            for request, _ in batch:
                request.found |= {
                    k: codec.receipt(setback.receipts[k]) for k in request.keys if k in setback.receipts
                }
        elif setback.head == self.head:
            await self._await_mail(_TURN_SECONDS)
        else:
            metrics.RACES_LOST.inc()
            await self._catch_up(setback.head)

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
                if changes_who_is_let_in(outcome.puts, state):  # the door must see that first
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
            new_door = changes_who_is_let_in(steps[-1][0], self.views.state)
            self.audience.show(self.views, steps)
            if new_door:
                self.door = Door(self.views.state)
                self.audience.reseat(self.views, self.door)

    # Keeping up with other processes

    def _read_inbox(self, target: str | None = None) -> bool:
        """Apply what follows on from our head. Returns whether that passed through `target`."""
        reached = False
        while self._inbox:
            commit = self._inbox.popleft()
            if commit.parent == self.head:
                steps = [(codec.from_puts(entry.puts), codec.from_entry(entry)) for entry in commit.entries]
                self._apply(commit.head, steps)
                reached |= commit.head == target
            self._doubt |= not self._inbox and commit.head != self.head
        return reached

    async def _catch_up(self, head: str) -> None:
        while not self._read_inbox(head):
            if not head or not await self._await_mail(_FEED_SECONDS) or self._inbox[0].parent != self.head:
                return await self._reload()
        return None

    async def _await_mail(self, seconds: float) -> bool:
        self._mail.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._mail.wait(), 0 if self._inbox else seconds)
        return bool(self._inbox)

    async def _reload(self) -> None:
        self._inbox.clear()
        if (saved := await self._store.load(self.id, RECENT_LINES)) is None:
            raise NoSuchRoom
        views = Views(codec.from_saved(saved))
        if self.head and not await self._store.entries(self.id, [self.views.state.gm_log[-1].id]):
            _log.warning("The store has lost actions of room %s. Play goes on from what it kept.", self.id)
            metrics.LOSSES.inc()
            self.audience.lost = True
        self.head, self.views, self.door = saved.head, views, Door(views.state)
        self.audience.reseat(views, self.door, everybody=True)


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
    if request.answer.done():  # its sender has gone
        return
    if isinstance(outcome, Exception):
        request.answer.set_exception(outcome)
    elif outcome is None:
        request.answer.set_result(request.found)
    else:
        request.answer.set_result({request.keys[0]: Receipt(request.fingerprint, outcome.id, outcome.result)})
