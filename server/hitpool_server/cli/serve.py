"""`hitpool serve`."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import click
import platformdirs
from click.core import ParameterSource
from yarl import URL

from hitpool_server.cli import desktop, process, share
from hitpool_server.settings import (
    ALL_INTERFACES,
    DEFAULT_PORT,
    DEFAULT_ROOM_MIB,
    AlreadyRunning,
    CannotStart,
    Settings,
)

if TYPE_CHECKING:
    from hitpool_server.app import Running
    from hitpool_server.protocol.bodies import GoOnline


def _option(name: str, **details: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    variable = "HITPOOL_" + name.upper().replace("-", "_")
    return click.option(f"--{name}", envvar=variable, show_envvar=True, show_default=True, **details)


def _web_address(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    if not value:
        return None
    with suppress(ValueError):
        url = URL(value.strip())
        if url.scheme in ("http", "https") and url.host and not (url.query or url.fragment):
            return str(url).rstrip("/")
    raise click.BadParameter("write the whole address, like https://table.example.org")


def _networks(
    context: click.Context, option: click.Parameter, value: str | None
) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(part, strict=False) for part in (value or "").replace(",", " ").split())
    except ValueError:
        raise click.BadParameter("list addresses or networks, like 127.0.0.1,10.0.0.0/8") from None


@click.command()
@_option("host", default=ALL_INTERFACES, help="The address to listen on.")
@_option("port", default=DEFAULT_PORT, type=click.IntRange(0, 65535), help="0 picks a free one.")
@_option(
    "data-dir",
    default=platformdirs.user_data_path("hitpool", appauthor=False),
    type=click.Path(path_type=Path),
    help="Where SQLite keeps the rooms.",
)
@_option("redis", metavar="URL", help="Keep the rooms in Redis instead, such as redis://localhost:6379.")
@_option(
    "public-url", metavar="URL", callback=_web_address, help="The address that links and QR codes carry."
)
@_option(
    "rate-limit", default=50, type=click.FloatRange(0), help="Commands a second per member; 0 for no limit."
)
@_option(
    "room-mib", default=DEFAULT_ROOM_MIB, type=click.IntRange(16, 128), help="The most that a room stores."
)
@_option(
    "trusted-proxies", metavar="LIST", callback=_networks, help="Addresses whose X-Forwarded-For is believed."
)
@click.option(
    "--desktop/--no-desktop",
    "on_desktop",
    envvar="HITPOOL_DESKTOP",
    show_envvar=True,
    help="Open the host's page in a browser, if there is a screen, and let that page quit the server.",
)
@_option("share", is_flag=True, help="Go online: get a public https address for links and QR codes.")
@_option("demo", is_flag=True, help="Also make a room for each game, ready to play.")
def serve(demo: bool, **options: Any) -> None:
    """Run the server.

    The host key, which allows making rooms, comes from HITPOOL_HOST_KEY, or is made at first start and kept.
    """
    process.set_up_logging()
    process.allow_many_sockets()
    process.switch_threads_often()
    port_is_chosen = click.get_current_context().get_parameter_source("port") is not ParameterSource.DEFAULT
    spare_ports = desktop.SPARE_PORTS if options["on_desktop"] and not port_is_chosen else 0
    settings = Settings(
        **options, spare_ports=spare_ports, host_key=os.environ.get("HITPOOL_HOST_KEY", "").strip() or None
    )
    wish = share.choose_route(settings) if settings.share else None
    try:
        from uvloop import new_event_loop
    except ImportError:
        from asyncio import new_event_loop  # type: ignore[assignment]
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(_run(settings, demo, wish))


async def _run(settings: Settings, with_demo: bool, wish: "GoOnline | None") -> None:
    from hitpool_server import app  # imported here so that the other commands start quickly

    try:
        async with app.serving(settings) as server:
            with share.sharing(server.online, wish) if wish else nullcontext():
                await _serve_until_stopped(server, settings, with_demo)
    except CannotStart as error:
        is_second_start = settings.on_desktop and isinstance(error, AlreadyRunning)
        if not (is_second_start and (link := desktop.link_left_in(settings.data_dir))):
            raise click.ClickException(str(error)) from None
        click.echo(f"Hitpool is running already. Its page, which can also quit it, is at:\n  {link}")
        desktop.open_in_browser(link)


async def _serve_until_stopped(server: "Running", settings: Settings, with_demo: bool) -> None:
    from hitpool_server.api import links

    with suppress(NotImplementedError):  # Windows has no such signal
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, server.stop.set)
    name = "localhost" if settings.host in (ALL_INTERFACES, "::", "") else settings.host
    here = str(URL.build(scheme="http", host=name, port=server.port))
    base = settings.public_url or here
    first_page = host_page = f"{base}/#key={quote(server.host.key, safe='')}"
    kept = "Redis" if settings.redis else settings.data_dir
    lines = [f"Hitpool is running at {here}, and keeps its rooms in {kept}."]
    if not settings.public_url and (lan := links.lan_address(settings)):
        lines.append(f"Phones on this network reach it at http://{lan}:{server.port}.")
    lines += ["", "Make a room here. The link holds the host key, so keep it to yourself:", f"  {host_page}"]
    if with_demo:
        first_page, demo_lines = await _prepare_demo(server, base)
        lines += demo_lines
    process.collect_garbage_less_often()
    with nullcontext() if settings.redis else desktop.leaving_link(settings.data_dir, host_page):
        click.echo("\n".join([*lines, "", "Press Ctrl+C to stop."]))
        if settings.on_desktop or (with_demo and sys.stdout.isatty()):
            # Some browsers' commands don't return until the browser is closed.
            Thread(target=desktop.open_in_browser, args=[first_page], daemon=True).start()
        await server.stop.wait()


async def _prepare_demo(server: "Running", base: str) -> tuple[str, list[str]]:
    """The link to the first demo room's console, and the lines that tell of them all."""
    from hitpool_server import demo, games
    from hitpool_server.api import links

    others = await demo.prepare(server.host)
    room = others.pop(games.DEFAULT)
    console = links.seat(base, room.id, "gm", await demo.gm_token(server.host, room))
    lines = ["", "The demo room's GM console:", f"  {console}"]
    lines += ["", "The first link lists a demo room for each of the other games too:"]
    lines += [f"  {games.shipped()[game].name}: {other.name}" for game, other in others.items()]
    return console, lines
