"""How many bytes a room's entities take, and whether a change still fits.

What shrinks a room is never refused, and nor is a hit or a turn. Building stops well before play does, so
that a full room has space left for its statuses.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from hitpool_rules.bestiary.entries import size_of
from hitpool_rules.change import Change
from hitpool_rules.errors import Refusal
from hitpool_rules.state import Being, Entity, Hit, Horror, Hunter, Link, Monster, Prompt, State, Writer
from hitpool_server.rooms.budget import Contents, RoomBudget
from hitpool_server.stores import Entry

ACTION_BYTES = 4 * 2**20
"""The most that one action writes. While a store writes, it serves no other room."""

_SMALL_ROOM_BYTES = 32 * 1024  # over a hundred plain creatures, which take a few milliseconds to draw
_SHARE_FOR_BUILDING = 0.75
_GROWTH_BY_A_HIT = 40  # more digits of HP, or a creature's `life_at_zero`
_MOST_BYTES_A_CHARACTER = 4
_KINDS: dict[type, Contents] = {
    Hunter: "party",
    Horror: "enemies",
    Monster: "enemies",
    Link: "enemies",
    Writer: "enemies",
    Hit: "waiting",
    Prompt: "waiting",
}
_ADVICE: dict[Contents, str] = {
    "party": "The room has no more space for the party. Remove statuses or characters, or ask the GM to.",
    "enemies": "The room has no more space for enemies. Delete old encounters, or shorten notes.",
    "waiting": "Too much is waiting in this room. The GM can answer or dismiss some hits and questions.",
}


class Space:
    def __init__(self, budget: RoomBudget) -> None:
        self.is_small = True
        """Whether anything but a long command is quick here."""
        self._budget = budget
        self._used: dict[Contents, int] = dict.fromkeys(_KINDS.values(), 0)
        self._entities: dict[str, tuple[Contents, int]] = {}
        """The kind and size of each that is counted."""
        self._surely_free = 0.0
        """An action of this many bytes fits, whatever it holds."""

    def count(self, puts: Mapping[str, Entity | None], bodies: Mapping[str, str]) -> None:
        """Give it each stored action's entities, and their JSON."""
        for id, entity in puts.items():
            kind, old_size = self._counted(id, entity)
            size = size_of(bodies[id]) if kind else 0
            if kind and size != old_size:
                self._add(kind, size - old_size)
                self._entities[id] = kind, size
            if entity is None:
                self._entities.pop(id, None)

    def _counted(self, id: str, new: Entity | None) -> tuple[Contents | None, int]:
        """The kind that it counts as, if any, and its size so far."""
        return self._entities.get(id) or (_KINDS.get(type(new)), 0)

    def _add(self, kind: Contents, growth: int) -> None:
        used, budget = self._used, self._budget
        used[kind] += growth
        self.is_small = sum(used.values()) <= _SMALL_ROOM_BYTES
        self._surely_free = min(
            ACTION_BYTES, *(budget[each] * _SHARE_FOR_BUILDING - used[each] for each in used)
        )

    def fitted(self, change: Change, entry: Entry, state: State) -> Entry:
        """What to store for this change, which is not yet applied to `state`. Raises a `Refusal`."""
        if characters_of(entry) * _MOST_BYTES_A_CHARACTER <= self._surely_free:
            return entry
        growth = self._growth(change, entry)
        for kind, added in growth.items():
            if added > _GROWTH_BY_A_HIT * len(change.puts):
                share = _SHARE_FOR_BUILDING if _builds(change, state) else 1
                if self._used[kind] + added > self._budget[kind] * share:
                    raise Refusal("limit", _ADVICE[kind])
        if _bytes_of(entry) > ACTION_BYTES and sum(growth.values()) < 0:
            # Clearing out must always work, even when what it removes is too much to keep for an undo.
            entry = replace(entry, reversal="")
        if _bytes_of(entry) > ACTION_BYTES:
            raise Refusal("limit", "That changes too much at once. Do it in parts, with fewer in each.")
        return entry

    def _growth(self, change: Change, entry: Entry) -> dict[Contents, int]:
        growth: dict[Contents, int] = {}
        for id, entity in change.puts.items():
            kind, size = self._counted(id, entity)
            if kind:
                growth[kind] = growth.get(kind, 0) + size_of(entry.puts[id]) - size
        return growth


def characters_of(entry: Entry) -> int:
    characters = len(entry.gm_line) + len(entry.table_line) + len(entry.reversal)
    for body in (*entry.puts.values(), *entry.bestiary.values()):
        characters += len(body)
    return characters


def _bytes_of(entry: Entry) -> int:
    history = (entry.gm_line, entry.table_line, entry.reversal)
    return sum(map(size_of, (*history, *entry.puts.values(), *entry.bestiary.values())))


def _builds(change: Change, state: State) -> bool:
    """Whether it adds a creature or lengthens one's notes. An undo only brings back what the room had."""
    if change.action.gm_line and change.action.gm_line.undoes:
        return False
    return any(
        id not in state.creatures or len(new.notes) > len(state.creatures[id].notes)
        for id, new in change.puts.items()
        if isinstance(new, Being)
    )
