"""A bad network between a client and a server on loopback, for any protocol over TCP.

    async with Proxy(server_url) as proxy:
        ...  # connect to proxy.url, or to proxy.through(link)
        proxy.drop_replies()

A fault strikes the open connections and all new ones until `heal`. A stream that has lost bytes is of no
more use, so one that was struck stays so until it is cut or its client gives up.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle
from urllib.parse import urlsplit

CHUNK_BYTES = 64 * 1024
REQUESTS, REPLIES = "requests", "replies"


@dataclass(eq=False)
class Passage:
    """One connection, and the directions in which it loses all that is sent."""

    losing: set[str]
    ends: list[asyncio.StreamWriter] = field(default_factory=list)


class Proxy:
    def __init__(self, url, *more):
        """Given several servers, it takes them in turn, like a load balancer with no sticky sessions."""
        self.accepted = 0
        """Connections so far, refused ones included."""
        self.delay = 0
        """Seconds for which each piece of a reply is held."""
        self._target = urlsplit(url)
        self._ports = cycle([urlsplit(each).port for each in (url, *more)])
        self._passages = {}
        self._losing = set()
        self._refusing = False

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = self.through(self._target.geturl())
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.refuse()
        await asyncio.gather(*self._passages.values(), return_exceptions=True)

    def through(self, link):
        """The same link, by way of the proxy."""
        return urlsplit(link)._replace(netloc=f"127.0.0.1:{self.port}").geturl()

    def cut(self):
        """Breaks every open connection, at both ends. New ones are let through."""
        for passage, carrying in self._passages.items():
            passage.losing |= {REQUESTS, REPLIES}
            carrying.cancel()

    def refuse(self):
        """Breaks every open connection, and each new one at once."""
        self._refusing = True
        self.cut()

    def blackhole(self):
        """Loses everything, both ways, and tells neither end."""
        self._lose(REQUESTS, REPLIES)

    def drop_replies(self):
        """The server still hears the client, which hears nothing."""
        self._lose(REPLIES)

    def heal(self):
        """New connections work again."""
        self._losing.clear()
        self._refusing = False

    def _lose(self, *directions):
        for losing in [self._losing, *(passage.losing for passage in self._passages)]:
            losing.update(directions)

    async def _carry(self, from_client, to_client):
        self.accepted += 1
        passage = Passage(set(self._losing), [to_client])
        self._passages[passage] = asyncio.current_task()
        try:
            with suppress(OSError, asyncio.CancelledError):
                if self._refusing:
                    return
                from_server, to_server = await asyncio.open_connection("127.0.0.1", next(self._ports))
                passage.ends.append(to_server)
                await asyncio.gather(
                    self._pump(from_client, to_server, passage, REQUESTS),
                    self._pump(from_server, to_client, passage, REPLIES),
                )
        finally:
            del self._passages[passage]
            for end in passage.ends:
                end.transport.abort()

    async def _pump(self, reader, writer, passage, direction):
        with suppress(OSError):
            while chunk := await reader.read(CHUNK_BYTES):
                if self.delay and direction == REPLIES:
                    await asyncio.sleep(self.delay)
                if direction not in passage.losing:
                    writer.write(chunk)
                    await writer.drain()
        if direction not in passage.losing:
            writer.close()
