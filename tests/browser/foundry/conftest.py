"""A stand-in for Foundry's server, with the module installed from Hitpool's own zip.

It is on another origin than Hitpool, over plain http and off loopback by name, as Foundry on a LAN is.
All tests share one browser context, each in a world of its own.
"""

import io
import ssl
import zipfile
from collections import defaultdict
from pathlib import Path

import pytest
import trustme
from aiohttp import web

from tests.browser.conftest import DEVICES, LAN_HOST, PATIENCE_MS
from tests.browser.foundry.tab import Tab
from tests.support.servers import call


def foundry_server(module):
    """Puts a world's changes in one order for all of its tabs, and replays them to a tab that opens."""
    changes, tabs = defaultdict(list), defaultdict(set)

    async def join(request):
        world, tab = request.match_info["world"], web.WebSocketResponse()
        await tab.prepare(request)
        for change in [*changes[world], '{"kind": "ready"}']:
            await tab.send_str(change)
        tabs[world].add(tab)
        async for message in tab:
            changes[world].append(message.data)
            for each in [each for each in tabs[world] if not each.closed]:
                await each.send_str(message.data)
        return tab

    app = web.Application()
    app.router.add_get("/worlds/{world}", join)
    app.router.add_static("/modules/hitpool", module)
    app.router.add_static("/", Path(__file__).parent / "double")
    return app


@pytest.fixture(scope="session")
async def foundry_origins(server, tmp_path_factory):
    module = tmp_path_factory.mktemp("module")
    status, archive = await call(server.url, "GET", "/foundry/module.zip")
    assert status == 200, archive
    zipfile.ZipFile(io.BytesIO(archive)).extractall(module)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert(LAN_HOST).configure_cert(tls)
    runner = web.AppRunner(foundry_server(module), shutdown_timeout=0.1)
    await runner.setup()
    origins = {}
    for scheme, context in {"http": None, "https": tls}.items():
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
        origins[scheme] = f"{scheme}://{LAN_HOST}:{runner.addresses[-1][1]}"
    yield origins
    await runner.cleanup()


@pytest.fixture(scope="session")
async def first_page(browser):
    context = await browser.new_context(**DEVICES["laptop"], ignore_https_errors=True)
    context.set_default_timeout(PATIENCE_MS)
    yield await context.new_page()
    await context.close()


@pytest.fixture
async def open_foundry(first_page, foundry_origins, table):
    """Opens a tab on this test's world. Any page that throws fails the test."""
    context, pages, faults = first_page.context, [], []

    def note(raised):
        faults.append(raised.error.stack or raised.error.message)

    async def open_(system="dnd5e", user="gm", scheme="http"):
        pages.append(await context.new_page() if pages else first_page)
        tab = Tab(pages[-1], table)
        await tab.load(
            f"{foundry_origins[scheme]}/index.html?world=w{table.made['room']}&system={system}&user={user}"
        )
        return tab

    context.on("weberror", note)
    yield open_
    context.remove_listener("weberror", note)
    for page in pages[1:]:
        await page.close()
    assert not faults


@pytest.fixture
async def foundry(open_foundry):
    """A GM's paired tab, in a dnd5e world."""
    tab = await open_foundry()
    await tab.pair()
    return tab
