"""The web pages and their assets, from the build that ships inside the package."""

import gzip
from functools import lru_cache
from pathlib import Path

from aiohttp import web

from hitpool_rules.errors import Refusal

routes = web.RouteTableDef()

STATIC = Path(__file__).parent.parent / "static"

# Not `mimetypes`: on Windows that asks the registry, which often has .js wrong.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-src 'self'"
)


@routes.get("/")
@routes.get("/{page:gm|join|play|watch}/{room}")
async def page(request: web.Request) -> web.Response:
    return serve_file(request, f"{request.match_info.get('page', 'start')}.html")


@routes.get(r"/assets/{name:[\w-][\w.-]*}")
async def asset(request: web.Request) -> web.Response:
    return serve_file(request, f"assets/{request.match_info['name']}")


def serve_file(request: web.Request, name: str, framed_by: str = "'self'") -> web.Response:
    path = STATIC / name
    try:
        version = path.stat().st_mtime_ns
        plain, packed = _read(path, version)
    except OSError:
        if name.endswith(".html"):
            raise Refusal(
                "not_found", "The pages are not built. Run `npm ci && npm run build` in clients/."
            ) from None
        raise web.HTTPNotFound from None
    headers = {
        "Content-Type": _TYPES.get(path.suffix, "application/octet-stream"),
        "Content-Security-Policy": f"{_POLICY}; frame-ancestors {framed_by}",
        "Cache-Control": "no-cache",
        "ETag": f'W/"{version:x}-{len(plain):x}"',
        "Vary": "Accept-Encoding",
    }
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return web.Response(status=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return web.Response(body=packed, headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(body=plain, headers=headers)


@lru_cache(maxsize=64)
def _read(path: Path, version: int) -> tuple[bytes, bytes]:
    data = path.read_bytes()
    return data, gzip.compress(data)
