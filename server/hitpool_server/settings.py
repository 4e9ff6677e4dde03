"""How a server is set up."""

from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from msgspec import Struct

DEFAULT_PORT = 8726
DEFAULT_ROOM_MIB = 64
ALL_INTERFACES = "0.0.0.0"
CLOUDFLARED_RELEASE = "https://api.github.com/repos/cloudflare/cloudflared/releases/latest"


class CannotStart(Exception):
    """The message is one plain line that says what to do."""


class AlreadyRunning(CannotStart):
    """Another server has the data folder."""


class Settings(Struct, frozen=True, kw_only=True):
    data_dir: Path
    host: str = ALL_INTERFACES
    port: int = DEFAULT_PORT
    spare_ports: int = 0
    """How many of the ports above `port` to try, if another program has it."""
    redis: str | None = None
    public_url: str | None = None
    rate_limit: float = 50
    """Commands a second for each member. 0 turns off this limit, and all the others that go by time."""
    room_mib: float = DEFAULT_ROOM_MIB
    """The most that one room may store."""
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    """The addresses whose `X-Forwarded-For` header is believed."""
    host_key: str | None = None
    share: bool = False
    """`hitpool serve` goes online as soon as it has started."""
    cloudflared_release: str = CLOUDFLARED_RELEASE
    """Where the release of cloudflared to download is described, in the form of GitHub's API."""
    on_desktop: bool = False
    """Started by a person on their own computer, so it opens the host's page, and that can quit it."""
