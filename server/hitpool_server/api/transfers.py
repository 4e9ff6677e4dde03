"""Uploads and downloads that are too large to handle whole. A client that stalls is given up on."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncGenerator
from contextlib import aclosing

from aiohttp import web

from hitpool_rules.errors import Refusal
from hitpool_server.api.context import TooLarge, download
from hitpool_server.pieces import PIECE_BYTES
from hitpool_server.stores import Unavailable

_log = logging.getLogger("hitpool.http")

STALL_SECONDS = 10
_STEP_BYTES = 64 << 10  # what a client must send or take in that time


async def receive(request: web.Request, limit: int, advice: str) -> deque[bytes]:
    """The request's body, in pieces."""
    too_large = TooLarge(f"That is larger than the limit of {limit >> 20} MiB. {advice}")
    if (request.content_length or 0) > limit:
        raise too_large
    pieces: deque[bytes] = deque()
    size = 0
    while piece := await _next_piece(request):
        pieces.append(piece)
        size += len(piece)
        if size > limit:
            raise too_large
    return pieces


async def _next_piece(request: web.Request) -> bytes:
    try:
        async with asyncio.timeout(STALL_SECONDS):
            return await request.content.readexactly(_STEP_BYTES)
    except asyncio.IncompleteReadError as end:
        return end.partial
    except TimeoutError:
        raise Refusal("invalid", "The request's body took too long to arrive. Send it again.") from None


async def send(
    request: web.Request, pieces: AsyncGenerator[bytes], content_type: str, name: str
) -> web.StreamResponse:
    """Sends a file as it is made. A short one goes as an ordinary answer, as does an early failure."""
    async with aclosing(pieces):
        start = b""
        async for piece in pieces:
            start += piece
            if len(start) > PIECE_BYTES:
                break
        else:
            return download(start, content_type, name)
        response = web.StreamResponse(headers=download(b"", content_type, name).headers)
        if request.method == "HEAD":
            return response
        try:
            await response.prepare(request)
            await _write(response, start)
            async for piece in pieces:
                await _write(response, piece)
            async with asyncio.timeout(STALL_SECONDS):
                await response.write_eof()
        except Exception as error:
            if not isinstance(error, ConnectionError | TimeoutError | Unavailable | Refusal):
                _log.exception("A download failed")
            # The status has been sent. Without its last chunk, the client knows that the file is not whole.
            if request.transport:
                request.transport.abort()
        return response


async def _write(response: web.StreamResponse, piece: bytes) -> None:
    for start in range(0, len(piece), _STEP_BYTES):
        async with asyncio.timeout(STALL_SECONDS):
            await response.write(piece[start : start + _STEP_BYTES])
