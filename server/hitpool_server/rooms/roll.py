"""Who is connected to a room, on any process.

Nothing is stored. Each process keeps repeating who it has, and one that falls silent is forgotten.
"""

import time
from collections.abc import Callable

_PEER_SECONDS = 9
_TAB = "tab "  # sets a tab's id apart from a member's


class Roll:
    def __init__(self, share: Callable[[list[str]], None]) -> None:
        self.online: list[str] = []
        self.tabs: list[str] = []
        self._share = share
        self._peers: dict[str, tuple[list[str], float]] = {}

    def hear(self, process: str, names: list[str]) -> bool:
        """Returns whether that process is new to the room, and so needs to hear from us."""
        newcomer = process not in self._peers
        self._peers[process] = names, time.monotonic() + _PEER_SECONDS
        return newcomer

    def call(self, members: set[str], tabs: set[str], share: bool) -> None:
        """Work out `online` and `tabs`, given who is connected to this process."""
        here = members | {_TAB + tab for tab in tabs}
        if share:
            self._share(list(here))
        now = time.monotonic()
        self._peers = {process: peer for process, peer in self._peers.items() if peer[1] > now}
        names = sorted(here.union(*(names for names, _ in self._peers.values())))
        self.online = [name for name in names if not name.startswith(_TAB)]
        self.tabs = [name.removeprefix(_TAB) for name in names if name.startswith(_TAB)]
