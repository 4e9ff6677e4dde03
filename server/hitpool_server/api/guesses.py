"""Slows down guessing at the host key and at invites.

An address that has guessed wrong too often is refused even when it is right. Otherwise it could keep
guessing at full speed, and watch for the answer that differs.
Members' tokens are long and random, and are never held up by this.
"""

import logging
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Literal

from aiohttp import web

from hitpool_rules.errors import Refusal
from hitpool_server.online.port import TunnelPort
from hitpool_server.throttle import Throttle

_log = logging.getLogger("hitpool.http")

WRONG_AT_ONCE = 30
WRONG_PER_SECOND = 0.5

Secret = Literal["host key", "invite"]


class Guesses:
    def __init__(self, trusted_proxies: Sequence[IPv4Network | IPv6Network], tunnel_port: TunnelPort) -> None:
        self._tunnel_port = tunnel_port
        self._trusted = trusted_proxies
        self._wrong = Throttle(WRONG_PER_SECOND, WRONG_AT_ONCE)

    def count_try(self, request: web.Request, secret: Secret, right: bool) -> None:
        """Count a wrong try against the sender's address. Refuses any try from one that is over its limit."""
        key = f"{secret} from {self.address(request)}"
        if not self._wrong.allows(key):
            raise Refusal(
                "rate_limited", f"Too many wrong tries at the {secret}. Wait a minute, and check the link."
            )
        if not right and self._wrong.take(key) and not self._wrong.allows(key):
            _log.warning("Many wrong tries at the %s", key)

    def address(self, request: web.Request) -> str:
        """The nearest hop that is not a trusted proxy. That hop could have made up the earlier ones."""
        hops = ",".join(request.headers.getall("X-Forwarded-For", [])).split(",")
        if self._tunnel_port.received(request):
            # The tunnel's service writes the last hop. Whatever it says, it is counted apart from the
            # addresses of this network, so nobody outside can use up the tries of a host inside.
            return f"{_subscriber(_parse(hops[-1]))} through the tunnel"
        address = _parse(request.remote or "")
        while address and any(address in proxy for proxy in self._trusted) and hops:
            if (earlier := _parse(hops.pop())) is None:
                break
            address = earlier
        return _subscriber(address)


def _subscriber(address: IPv4Address | IPv6Address | None) -> str:
    if isinstance(address, IPv6Address):  # one subscriber has a whole /64, so that counts as one address
        return str(ip_network((address, 64), strict=False))
    return str(address)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
