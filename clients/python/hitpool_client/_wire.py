"""A socket that comes back by itself. Text that was not sent when one drops is forgotten with it."""

import asyncio
import json
import random
from collections.abc import Callable
from contextlib import suppress

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from hitpool_client._errors import HitpoolError
from hitpool_client._http import Json

TURNED_AWAY = 4401
PING = '{"type":"ping"}'
PING_AFTER_SECONDS = 4.0
SILENCE_SECONDS = 12.0
OPEN_SECONDS = 5.0
CLOSE_SECONDS = 1.0
FIRST_PAUSE_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 3.0


class Wire:
    def __init__(self, url: str, hello: Callable[[], Json], receive: Callable[[Json], None]) -> None:
        self.live = False
        """Whether the present socket has had its snapshot. `receive` sees it turn true after that frame."""
        self.trouble: Exception | None = None
        """What ended the last attempt."""
        self._url = url
        self._hello = hello
        self._receive = receive
        self._unsent: asyncio.Queue[str] = asyncio.Queue()

    def send(self, text: str) -> None:
        self._unsent.put_nowait(text)

    async def run(self) -> None:
        """Goes on until it is cancelled, or raises `unauthorized`."""
        pause = FIRST_PAUSE_SECONDS
        while True:
            try:
                await self._attend()
            except (OSError, WebSocketException, json.JSONDecodeError) as error:
                if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code == TURNED_AWAY:
                    message = "This link no longer works. Ask the GM for a new one."
                    raise HitpoolError("unauthorized", message) from None
                self.trouble = error
            pause = FIRST_PAUSE_SECONDS if self.live else min(pause * 2, LONGEST_PAUSE_SECONDS)
            self.live = False
            # Spread out, so that a restarted server doesn't meet all its clients at once.
            await asyncio.sleep(random.uniform(pause / 2, pause))

    async def _attend(self) -> None:
        # The library's own pings would wait behind a full buffer, just when the line is dead.
        socket = await connect(
            self._url,
            proxy=None,
            compression=None,
            max_size=None,
            ping_interval=None,
            open_timeout=OPEN_SECONDS,
        )
        self._unsent = asyncio.Queue()
        self.send(json.dumps(self._hello()))
        speaking = asyncio.create_task(self._speak(socket))
        try:
            await self._listen(socket)
        except asyncio.CancelledError:
            with suppress(TimeoutError):
                await asyncio.wait_for(socket.close(), CLOSE_SECONDS)
            raise
        finally:
            speaking.cancel()
            socket.transport.abort()

    async def _speak(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                try:
                    async with asyncio.timeout(PING_AFTER_SECONDS):
                        text = await self._unsent.get()
                except TimeoutError:
                    text = PING
                await socket.send(text)

    async def _listen(self, socket: ClientConnection) -> None:
        while True:
            async with asyncio.timeout(SILENCE_SECONDS):
                text = await socket.recv()
            frame = json.loads(text)
            if isinstance(frame, dict) and frame.get("type") != "pong":
                self._receive(frame)
                self.live = self.live or frame.get("type") == "snapshot"
