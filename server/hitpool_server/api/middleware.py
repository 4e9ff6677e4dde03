"""What every HTTP answer has in common: failures as `error` frames, and the headers that browsers need."""

import logging

from aiohttp import web
from aiohttp.typedefs import Handler

from hitpool_rules.errors import Code, Refusal
from hitpool_server import metrics
from hitpool_server.api.context import TooLarge, answer
from hitpool_server.protocol.frames import Error
from hitpool_server.stores import Full, Unavailable

_log = logging.getLogger("hitpool.http")

COMMAND_ID = web.RequestKey("command_id", str)

_STATUS: dict[Code, int] = {
    "invalid": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "conflict": 409,
    "rule": 409,
    "limit": 409,
    "rate_limited": 429,
    "unavailable": 503,
}
_UNKNOWN_OUTCOME = (
    "The server can't reach its store, so this may or may not have happened. Send it again, same id."
)
# Tabletops call the API from their own origins. Allowing any origin is safe because there are no cookies:
# a page can do nothing without a token.
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, ngrok-skip-browser-warning",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "7200",
}


@web.middleware
async def failures(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.method == "OPTIONS":
        return web.Response(status=204, headers=_PREFLIGHT)
    try:
        return await handler(request)
    except Refusal as raised:
        # A variable that outlived this block would make a cycle with the traceback, and keep the request.
        return _refuse(request, raised, 413 if isinstance(raised, TooLarge) else None)
    except web.HTTPNotFound:
        refusal = Refusal("not_found", "There is nothing at this address. Check the link.")
    except web.HTTPClientError as error:
        refusal = Refusal("invalid", f"{error.reason}. Check the method and headers.")
        return _refuse(request, refusal, error.status)
    except (web.RequestPayloadError, ConnectionError):
        refusal = Refusal("invalid", "The request's body was cut short or garbled. Send it again.")
    except Full as full:
        refusal = Refusal("limit", f"{full}, so that was not saved. Make space, then try again.")
    except Exception as error:
        if not isinstance(error, Unavailable):
            _log.exception("A request failed")
        refusal = Refusal("unavailable", _UNKNOWN_OUTCOME)
    return _refuse(request, refusal)


def _refuse(request: web.Request, refusal: Refusal, status: int | None = None) -> web.Response:
    metrics.REFUSALS.labels(refusal.code).inc()
    return answer(
        Error(refusal.code, refusal.message, request.get(COMMAND_ID), refusal.field),
        status or _STATUS[refusal.code],
    )


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
