"""The Owlbear Rodeo extension: its manifest, and the only pages that another site may frame."""

from importlib.metadata import version

from aiohttp import web
from yarl import URL

from hitpool_server.api.links import base_url
from hitpool_server.api.pages import serve_file

routes = web.RouteTableDef()


@routes.get("/owlbear/manifest.json")
async def manifest(request: web.Request) -> web.Response:
    # Owlbear puts each path after the origin that it fetched the manifest from.
    root = URL(base_url(request)).raw_path.rstrip("/")
    icon = f"{root}/assets/owlbear.svg"
    return web.json_response(
        {
            "manifest_version": 1,
            "name": "Hitpool",
            "version": version("hitpool"),
            "description": "Live HP bars from your Hitpool table. Deal damage from the map, "
            "and keep enemies' HP secret.",
            "icon": icon,
            "background_url": f"{root}/owlbear/background",
            "action": {
                "title": "Hitpool",
                "icon": icon,
                "popover": f"{root}/owlbear/popover",
                "width": 360,
                "height": 560,
            },
        }
    )


@routes.get("/owlbear/{page:background|popover}")
async def page(request: web.Request) -> web.FileResponse:
    # Any site may frame these pages. They store their token under the framing site's origin, so another
    # site that frames them cannot use the token that was paired in Owlbear.
    return serve_file(f"owlbear-{request.match_info['page']}.html", framed_by="*")
