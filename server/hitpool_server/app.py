"""Wiring: from settings to a listening server, and back down."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from aiohttp import web
from msgspec import Struct

from hitpool_rules.change import Chance
from hitpool_server import metrics
from hitpool_server.api import (
    backups,
    bestiary,
    foundry,
    games,
    imports,
    middleware,
    online,
    owlbear,
    pages,
    quit,
    records,
    routes,
    seats,
    socket,
)
from hitpool_server.api.context import GUESSES, HOST, ONLINE, SETTINGS
from hitpool_server.api.guesses import Guesses
from hitpool_server.chance import RealChance
from hitpool_server.host import Host
from hitpool_server.listener import listening
from hitpool_server.online.supervisor import Online
from hitpool_server.settings import AlreadyRunning, Settings
from hitpool_server.settings import CannotStart as CannotStart
from hitpool_server.stores import CannotOpen, Full, InUse, Store, Unavailable
from hitpool_server.stores.sqlite import SqliteStore

_log = logging.getLogger("hitpool")

ROUTE_TABLES = [
    module.routes
    for module in (
        socket,
        routes,
        quit,
        online,
        games,
        seats,
        bestiary,
        backups,
        imports,
        records,
        pages,
        foundry,
        owlbear,
    )
]

_STORE_WARNINGS = web.AppKey("store_warnings", list[str])

_DRAIN_SECONDS = 5
_IDLE_SECONDS = 130  # for an HTTP connection: longer than a proxy keeps one, so that the proxy closes first


class Running(Struct, frozen=True):
    host: Host
    port: int
    stop: asyncio.Event
    """Set when the host asks the server to quit."""
    online: Online


def create_app(settings: Settings, chance: Chance | None = None) -> web.Application:
    """The application, not yet listening. Starting it opens the store, and may raise `CannotStart`."""
    app = web.Application(middlewares=[middleware.failures])
    app[SETTINGS] = settings
    app[ONLINE] = Online(settings)
    app[GUESSES] = Guesses(settings.trusted_proxies, app[ONLINE].port)
    app[quit.STOP] = asyncio.Event()
    app[socket.CONNECTIONS] = set()
    app[socket.AWAITING_HELLO] = {}
    for table in ROUTE_TABLES:
        app.add_routes(table)
    app.cleanup_ctx.append(partial(_run_host, chance=chance or RealChance()))
    app.on_response_prepare.append(middleware.add_headers)
    app.on_shutdown.append(_drain)
    return app


@asynccontextmanager
async def serving(settings: Settings, chance: Chance | None = None) -> AsyncIterator[Running]:
    """Listen for as long as the block runs, or raise `CannotStart`."""
    app = create_app(settings, chance)
    # No access log: it would be noise at a table, and a mistyped link could put a secret in it.
    runner = web.AppRunner(
        app, access_log=None, shutdown_timeout=_DRAIN_SECONDS, keepalive_timeout=_IDLE_SECONDS
    )
    await runner.setup()
    try:
        async with listening(runner, settings) as port:
            app[ONLINE].port.handler = runner.server
            # Logged only now, so that a server that cannot start prints nothing but the reason.
            for warning in app[_STORE_WARNINGS]:
                _log.warning("%s", warning)
            yield Running(app[HOST], port, app[quit.STOP], app[ONLINE])
            _log.info("Stopping. Clients will reconnect and resend.")
    finally:
        await runner.cleanup()


async def _run_host(app: web.Application, chance: Chance) -> AsyncIterator[None]:
    """aiohttp runs this up to its `yield` when the application starts, and the rest when it has stopped."""
    settings = app[SETTINGS]
    async with AsyncExitStack() as stack:
        try:
            store = _store(settings)
            stack.push_async_callback(store.close)
            host = app[HOST] = Host(store, chance, settings.rate_limit, settings.room_mib)
            app[_STORE_WARNINGS] = await store.open(host.rooms)
            host.key = settings.host_key or await store.host_key(chance.new_secret())
        except InUse as error:
            raise AlreadyRunning(str(error)) from None
        except CannotOpen as error:
            raise CannotStart(str(error)) from None
        except (Unavailable, Full) as error:
            raise CannotStart(f"Can't keep the host key ({error}). Check the store.") from None
        metrics.CONNECTIONS.set_function(lambda: len(app[socket.CONNECTIONS]))
        metrics.ROOMS.set_function(lambda: len(host.rooms))
        stack.push_async_callback(host.rooms.save_device_notes)
        maintenance = asyncio.create_task(host.rooms.maintain())
        stack.callback(maintenance.cancel)
        stack.callback(host.rooms.stop)
        stack.callback(app[ONLINE].port.close)
        stack.push_async_callback(app[ONLINE].stop)
        yield


def _store(settings: Settings) -> Store:
    if not settings.redis:
        return SqliteStore(settings.data_dir)
    from hitpool_server.stores.redis import RedisStore  # slow to import, and most tables go without

    return RedisStore(settings.redis)


async def _drain(app: web.Application) -> None:
    for connection in app[socket.CONNECTIONS]:
        connection.drain()
