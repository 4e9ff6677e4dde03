"""How a room's size is shared out. Each kind of thing has bytes of its own, so none can crowd out another.

Sizes are those of the JSON in UTF-8.
"""

from typing import Literal

from hitpool_server.stores import Part

Contents = Literal["party", "enemies", "waiting"]
Share = Contents | Literal["bestiary"] | Part

_WAITING_MIB = 3
"""The same in any room. The rules' counts keep within it, unless a GM's own game has very long prompts."""
_UNCOUNTED_MIB = 4
"""For members, encounters and turn moves, which the rules limit by count, and history about to be trimmed."""
_PROPORTIONS: dict[Share, int] = {
    "party": 3,
    "enemies": 8,
    "bestiary": 20,
    "gm": 9,
    "table": 6,
    "reversals": 8,  # no less than the enemies, so that deleting all of them can be undone
    "receipts": 3,
}

RoomBudget = dict[Share, int]
"""In bytes."""


def room_budget(mib: float) -> RoomBudget:
    unit = (mib - _WAITING_MIB - _UNCOUNTED_MIB) * 2**20 / sum(_PROPORTIONS.values())
    budget = {share: int(unit * parts) for share, parts in _PROPORTIONS.items()}
    budget["waiting"] = _WAITING_MIB * 2**20
    return budget
