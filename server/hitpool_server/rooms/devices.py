"""What kind of device uses each token, and when it was last connected.

This is kept beside the room and not in it. Connecting is not an action, and a table that reconnects all at
once must not queue a commit for each phone. Losing a note costs only a date.
"""

import time
from collections.abc import Iterable

import msgspec

_REPEAT_SECONDS = 300  # so that after a crash, a long connection doesn't look as old as its start
# The first that a User-Agent holds is the right one, since browsers also name those that they descend from.
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}
_BROWSERS = {
    "FoundryVirtualTabletop": "Foundry",
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}


class LastSeen(msgspec.Struct, frozen=True):
    kind: str
    at: int
    """Unix time in milliseconds."""


def kind_of(user_agent: str) -> str:
    """Such as "Safari on iPhone". It is made of our own words alone, whatever the header holds."""
    browser = next((name for word, name in _BROWSERS.items() if word in user_agent), None)
    system = next((name for word, name in _SYSTEMS.items() if word in user_agent), None)
    return " on ".join(filter(None, (browser, system))) or "A program"


class DeviceNotes:
    """One room's notes that have yet to be stored, by token id."""

    def __init__(self) -> None:
        self.unsaved: dict[str, LastSeen | None] = {}
        """None for a token that is gone."""
        self._repeated = time.monotonic()

    def see(self, token_id: str, kind: str) -> None:
        self.unsaved[token_id] = LastSeen(kind, time.time_ns() // 1_000_000)

    def forget(self, token_ids: Iterable[str]) -> None:
        self.unsaved |= dict.fromkeys(token_ids)

    def is_time_to_repeat(self) -> bool:
        """True once every few minutes, when those who are still connected should be noted again."""
        if time.monotonic() - self._repeated < _REPEAT_SECONDS:
            return False
        self._repeated = time.monotonic()
        return True
