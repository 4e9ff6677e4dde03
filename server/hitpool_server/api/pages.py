"""The web pages and their assets, from the build that ships inside the package."""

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
async def page(request: web.Request) -> web.FileResponse:
    return serve_file(f"{request.match_info.get('page', 'start')}.html")


@routes.get(r"/assets/{name:[\w-][\w.-]*}")
async def asset(request: web.Request) -> web.FileResponse:
    return serve_file(f"assets/{request.match_info['name']}")


@routes.get("/service-worker.js")
async def service_worker(request: web.Request) -> web.FileResponse:
    """It is not under /assets, because a service worker serves only the pages below its own address."""
    return serve_file("assets/service-worker.js")


def serve_file(name: str, framed_by: str = "'self'") -> web.FileResponse:
    """aiohttp sends the build's `.gz` copy of the file to browsers that accept it, and handles ETags."""
    path = STATIC / name
    try:
        path.stat()  # for a missing file, FileResponse would send a 404 with no explanation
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
        "Vary": "Accept-Encoding",
    }
    return web.FileResponse(path, headers=headers)
