"""Brings a room of an earlier format, with all of its history, to the present one.

A stored room is upgraded whole, in one step, when it is first opened; a backup as it is restored. So nothing
else ever reads an old shape. Each earlier format has a package here, whose `upgrade` goes all the way.
"""

from collections.abc import Callable

from hitpool_server.upgrades import format_1
from hitpool_server.upgrades.archive import OldRoom, UpgradedRoom

_UPGRADES: dict[int, Callable[[OldRoom], UpgradedRoom]] = {1: format_1.upgrade}


def upgrade(format: int, room: OldRoom) -> UpgradedRoom:
    return _UPGRADES[format](room)
