"""How a room's size is shared out. Each kind of thing has bytes of its own, so none can crowd out another.

Sizes are those of the JSON in UTF-8. The shares leave a little over. It is for members, encounters and turn
moves, which the rules limit by count, and for history that is about to be trimmed.
"""

from typing import Literal

from hitpool_server.stores import Part

Contents = Literal["party", "enemies", "waiting"]
Share = Contents | Literal["bestiary"] | Part

_SIXTY_FOURTHS: dict[Share, int] = {
    "party": 4,
    "enemies": 9,
    "waiting": 2,
    "bestiary": 20,
    "gm": 10,
    "table": 6,
    "reversals": 6,
    "receipts": 3,
}

RoomBudget = dict[Share, int]
"""In bytes."""


def room_budget(mib: float) -> RoomBudget:
    return {kind: int(mib * 2**20 * share / 64) for kind, share in _SIXTY_FOURTHS.items()}
