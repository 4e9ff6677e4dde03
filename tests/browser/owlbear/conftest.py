from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.browser.owlbear.rodeo import Rodeo
from tests.support.servers import call


@pytest.fixture(scope="session")
async def host():
    """The address of the stand-in for Owlbear Rodeo, on an origin of its own."""
    app = web.Application()
    app.router.add_static("/", Path(__file__).parent / "host")
    async with TestServer(app) as started:
        yield str(started.make_url("/index.html"))


@pytest.fixture
async def open_rodeo(open_page, host, server):
    """A room at `url` with the extension installed from `origin`."""
    _, manifest = await call(server.url, "GET", "/owlbear/manifest.json")

    async def open_(origin=server.url, url=host, **options):
        return Rodeo(await open_page(url, **options), manifest | {"origin": origin})

    return open_


@pytest.fixture
async def rodeo(open_rodeo):
    return await open_rodeo()


@pytest.fixture
async def owl(rodeo, table):
    """The GM's tab, paired."""
    return await rodeo.join("gm", "GM", table.links["gm"])
