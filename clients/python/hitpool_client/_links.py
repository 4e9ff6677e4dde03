"""Links and addresses. A link holds a secret, so no error or `repr` repeats one."""

import re
from dataclasses import dataclass, field
from typing import Literal, Self
from urllib.parse import SplitResult, parse_qs, quote, unquote, urlsplit

from hitpool_client._errors import HitpoolError

PAGES = {"token": "gm|play|watch", "invite": "join"}
EXAMPLES = {"token": "http://HOST/play/ROOM#token=...", "invite": "http://HOST/join/ROOM#invite=..."}


@dataclass(frozen=True)
class Link:
    server: str
    room: str
    secret: str = field(repr=False)

    @classmethod
    def parse(cls, link: str, key: Literal["token", "invite"]) -> Self:
        parts = _split(link)
        path = re.fullmatch(rf"(.*)/(?:{PAGES[key]})/([^/]+)/?", parts.path)
        secrets = parse_qs(parts.fragment).get(key)
        if not path or not secrets:
            raise HitpoolError("invalid", f"Give the whole link, which looks like {EXAMPLES[key]}")
        return cls(f"{parts.scheme}://{parts.netloc}{path[1]}", unquote(path[2]), secrets[0])

    @property
    def api(self) -> str:
        return f"{self.server}/api/v1/rooms/{quote(self.room, safe='')}"

    def to_play(self, token: str) -> str:
        return f"{self.server}/play/{quote(self.room, safe='')}#token={quote(token, safe='')}"


def base_url(server: str) -> str:
    """The server's address with any path prefix, and no final slash."""
    parts = _split(server)
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"


def _split(url: str) -> SplitResult:
    try:
        parts = urlsplit(url.strip())
        # Reading the port and encoding the host are what checks them.
        if parts.scheme in ("http", "https") and parts.port != 0 and (parts.hostname or "").encode("idna"):
            return parts
    except ValueError:
        pass
    raise HitpoolError("invalid", "That is not a web address. It should start like http://192.168.1.20:8726")
