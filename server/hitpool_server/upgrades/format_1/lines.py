"""Gives format 1's log lines the facts that today's have, from the room as it was at each."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from hitpool_rules import facts
from hitpool_rules.log import Line
from hitpool_rules.state import ROOM, Entity, Hit, Hunter, Puts, Room, State

_ANSWERS = ("approve_hit", "resolve_hit", "dismiss_hit")


class Lines:
    """One of the two logs, as it is upgraded from its oldest line on."""

    def __init__(self) -> None:
        self.by_action: dict[str, Line] = {}

    def add(self, line: Line, find: Callable[[str], Entity | None], **known: Any) -> None:
        """`find` gives a creature or encounter as this log's audience knew it."""
        if line.undoes:
            known |= self._undo_facts(line.undoes)
        line = replace(line, **known)
        if line.names is None:
            ids = [*(line.targets or ()), *(line.waiting or ()), line.source, line.encounter]
            names = {id: name for id in ids if id and (name := getattr(find(id), "name", None))}
            line = replace(line, names=names or None)
        self.by_action[line.id] = line

    def _undo_facts(self, action: str) -> dict[str, Any]:
        named = self.by_action.get(action)
        if named is None:
            return {"undone": (action,)}
        if named.undone:
            return {"redone": named.undone, "names": named.names}
        return {"undone": named.redone or (action,), "names": named.names}


def hit_facts(line: Line, state: State, puts: Puts, for_gm: bool) -> dict[str, Any]:
    """About a hit that the action left waiting, or answered. `state` is as it was before."""
    if line.waiting_for:
        opened = [hit for id, hit in puts.items() if isinstance(hit, Hit) and id not in state.hits]
        return {"waiting": opened[0].targets if opened else line.targets}
    # A sacrifice may have emptied other hits too. The one that was answered was removed first.
    closed = [state.hits[id] for id, entity in puts.items() if entity is None and id in state.hits]
    if line.kind not in _ANSWERS or not closed:
        return {}
    hit = closed[0]
    found: dict[str, Any] = {"cause": hit.action} if for_gm else {}
    if line.kind == "resolve_hit":
        is_known = for_gm or isinstance(state.creatures.get(hit.source or ""), Hunter)
        found |= {"amount": hit.amount, "waiting": hit.targets, "source": hit.source if is_known else None}
    return found


def arrivals(line: Line, state: State, puts: Mapping[str, Entity | None]) -> dict[str, Any]:
    """The line's `party` and `horrors`. `state` is as it was before."""
    room = puts.get(ROOM) or state.entities.get(ROOM)
    if not isinstance(room, Room):
        return {}
    if line.kind == "start_encounter":
        return facts.at_start(state, puts, room, line.encounter or "")
    return facts.arrivals(state, puts, room)
