"""Limits how much of a room's history its players can write in an hour.

An undo needs every action since the one that it names, so a flood of actions would take the GM's undos with
it, and the log too. Like the rate limit, this is counted by each process, and is far above real play.
"""

import time
from collections import Counter, defaultdict
from math import ceil

from hitpool_rules.bestiary.entries import size_of
from hitpool_rules.errors import Refusal
from hitpool_rules.state import State
from hitpool_server import stores
from hitpool_server.rooms.budget import RoomBudget
from hitpool_server.stores import Entry

ACTIONS_FOR_EACH = 2_000
ACTIONS_FOR_ALL = 4_000
ACTIONS_ALWAYS_ALLOWED = 40
"""For each player, however many the others have used."""
_SECONDS = 3600


class PlayerShares:
    def __init__(self, budget: RoomBudget) -> None:
        self._budget = budget
        self._used = defaultdict[str, Counter[str]](Counter)
        """By room, then by sender."""
        self._ends = time.monotonic() + _SECONDS

    def require_share(self, room: str, sender: str, entry: Entry, state: State) -> None:
        member = state.members.get(sender)
        if member and member.role == "gm":
            return
        used, weight = self._used[room], self._weight(entry)
        if used[sender] + weight <= ACTIONS_ALWAYS_ALLOWED:
            return
        wait = f"Wait {max(1, ceil(self._seconds_left() / 60))} min"
        if used[sender] + weight > ACTIONS_FOR_EACH:
            raise Refusal(
                "limit", f"That is more than a player may do in an hour. {wait}, or ask the GM to do it."
            )
        # Those who have been removed no longer count, so that the GM can put an end to this.
        by_all = sum(used[id] for id, each in state.members.items() if each.role != "gm")
        if by_all + weight > ACTIONS_FOR_ALL:
            advice = f"{wait}, or ask the GM to remove whoever is flooding the log."
            raise Refusal("limit", f"That is more than a room's players may do in an hour. {advice}")

    def count(self, room: str, sender: str, entry: Entry) -> None:
        self._used[room][sender] += self._weight(entry)

    def start_new_hour_if_due(self) -> None:
        if self._seconds_left() <= 0:
            self._used.clear()
            self._ends = time.monotonic() + _SECONDS

    def _seconds_left(self) -> float:
        return self._ends - time.monotonic()

    def _weight(self, entry: Entry) -> int:
        """A large action counts as the number of ordinary ones that it pushes out of the history."""
        share = max(
            size_of(entry.gm_line) / self._budget["gm"],
            size_of(entry.table_line) / self._budget["table"],
            size_of(entry.reversal) / self._budget["reversals"],
        )
        return max(1, round(share * stores.LOG_LINES))
