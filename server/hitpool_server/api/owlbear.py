"""The Owlbear Rodeo extension."""

from aiohttp import web

routes = web.RouteTableDef()
