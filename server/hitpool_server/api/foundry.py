"""The Foundry VTT module, made out to this server's address."""

from aiohttp import web

routes = web.RouteTableDef()
