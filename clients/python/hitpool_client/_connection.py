"""A seat in a room: the server's view of it, kept current, and commands that count exactly once.

Nothing is applied ahead of the server's answer. `view` and `log` are replaced and never changed, so one
that a program has kept stays as it was.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any
from weakref import WeakSet

from hitpool_client import _http
from hitpool_client._errors import HitpoolError
from hitpool_client._http import Json
from hitpool_client._links import Link, base_url
from hitpool_client._outbox import Outbox, encode
from hitpool_client._wire import Wire

MOST_LOG_LINES = 2_000
PATIENCE_SECONDS = 10.0

# Each frame with the view as it left it. None ends the feed.
Feed = asyncio.Queue[tuple[Json, Json] | None]


@asynccontextmanager
async def connect(
    url: str, room: str | None = None, token: str | None = None, *, patience: float | None = PATIENCE_SECONDS
) -> AsyncIterator["Connection"]:
    """Opens a GM, play or watch link, or else a server's address with `room` and `token`.

    The block starts once the view is there, or `unreachable` is raised after `patience` seconds (None waits
    for ever). From then on the connection comes back by itself, however long that takes.
    """
    if room is None and token is None:
        link = Link.parse(url, "token")
    elif room and token:
        link = Link(base_url(url), room, token)
    else:
        raise HitpoolError("invalid", "Give a link alone, or the server's address, a room and a token.")
    connection = Connection(link)
    running = asyncio.create_task(connection._run())
    try:
        try:
            await asyncio.wait_for(connection.wait_for(bool), patience)
        except TimeoutError:
            raise _http.unreachable(link.server, connection._wire.trouble) from None
        yield connection
    finally:
        running.cancel()
        await asyncio.wait([running])


class Connection:
    """Made by `connect`."""

    def __init__(self, link: Link) -> None:
        self.you: Json = {}
        """`role`, and `member` for all but a spectator."""
        self.view: Json = {}
        self.log: list[Json] = []
        """The last snapshot's lines and those since, oldest first."""
        self.online: list[str] = []
        self._link = link
        self._wire = Wire(f"ws{link.api.removeprefix('http')}/ws", self._hello, self._receive)
        self._outbox = Outbox()
        self._feeds: WeakSet[Feed] = WeakSet()
        self._ended: HitpoolError | None = None

    @property
    def live(self) -> bool:
        """False while the connection is down, when `view` may be out of date."""
        return self._wire.live and not self._ended

    async def send(self, command: str, /, **fields: Any) -> Json:
        """Returns the `ack` once the command is stored and `view` shows it. A refusal is raised.

        Commands apply in the order of the calls. Cancelling ends the wait, but the command may still count:
        pass an `id` of your own, and it is safe to send again later.
        """
        encoded = encode(command, fields)
        await self._outbox.add(encoded)
        if self.live:
            self._wire.send(encoded.text)
        return await encoded.answer

    async def wait_for(self, condition: Callable[[Json], object]) -> Json:
        """Returns the first view, from the present one on, for which `condition` is true."""
        if condition(self.view):
            return self.view
        async for _, view in self._follow(self._subscribe()):
            if condition(view):
                return view
        raise _closed()

    def frames(self) -> AsyncIterator[Json]:
        """A snapshot and the presence as of this call, then every frame, until the connection is closed."""
        feed = self._subscribe(
            {"type": "snapshot", "you": self.you, "view": self.view, "log": self.log},
            {"type": "presence", "online": self.online},
        )
        return (frame async for frame, _ in self._follow(feed))

    async def request(self, method: str, path: str, body: Json | bytes | None = None) -> Json:
        """Calls one of the room's HTTP routes, such as `log` or `tokens`, once. Bytes go as they are."""
        return await _http.request(method, self._url_of(path), self._link.secret, body)

    async def download(self, path: str) -> bytes:
        """Fetches one of the room's files that is not JSON, such as `game.toml`."""
        return await _http.download(self._url_of(path), self._link.secret)

    def _url_of(self, path: str) -> str:
        return f"{self._link.api}/{path.lstrip('/')}".removesuffix("/")

    async def _run(self) -> None:
        ended = _closed()
        try:
            await self._wire.run()
        except HitpoolError as error:
            ended = error
        except Exception as error:
            ended = HitpoolError("invalid", f"The server sent a frame that cannot be read: {error!r}")
            ended.__cause__ = error
        finally:
            self._ended = ended
            self._outbox.close(ended)
            for feed in self._feeds:
                feed.put_nowait(None)

    def _hello(self) -> Json:
        hello = {"type": "hello", "token": self._link.secret}
        return {**hello, "last": self.log[-1]["id"], "last_at": self.log[-1]["at"]} if self.log else hello

    def _receive(self, frame: Json) -> None:
        match frame.get("type"):
            case "snapshot":
                self.you, self.view, self.log = frame["you"], frame["view"], frame["log"]
                if not self._wire.live:
                    for command in self._outbox.commands.values():
                        self._wire.send(command.text)
            case "update":
                self.view = _merge(self.view, frame["changes"])
                self.log = [*self.log, *frame["log"]][-MOST_LOG_LINES:]
            case "presence":
                self.online = frame["online"]
            case "ack":
                self._outbox.settle(frame["id"], frame)
            case "error" if "id" in frame:
                self._outbox.settle(
                    frame["id"], HitpoolError(frame["code"], frame["message"], frame.get("field"))
                )
        for feed in self._feeds:
            feed.put_nowait((frame, self.view))

    def _subscribe(self, *first: Json) -> Feed:
        feed: Feed = asyncio.Queue()
        for frame in first:
            feed.put_nowait((frame, self.view))
        if self._ended:
            feed.put_nowait(None)
        self._feeds.add(feed)
        return feed

    async def _follow(self, feed: Feed) -> AsyncIterator[tuple[Json, Json]]:
        while item := await feed.get():
            yield item
        if self._ended and self._ended.code != "closed":
            raise self._ended


def _closed() -> HitpoolError:
    return HitpoolError("closed", "The connection was closed before the answer came.")


def _merge(view: Json, changes: Json) -> Json:
    """Every object but `room` is a collection, including those that a newer server has added."""
    merged = dict(view)
    for name, change in changes.items():
        if name == "room":
            merged[name] = change
        elif isinstance(change, dict):
            entities = view.get(name, {}) | change
            merged[name] = {id_: entity for id_, entity in entities.items() if entity is not None}
    return merged
