"""Turn order, as both deciding and the views read it."""

from collections.abc import Callable

from hitpool_rules import statuses
from hitpool_rules.state import Being, Creature, Encounter, Entity, Room, Turn, is_down, on_table

PACE_DICE = (10, 10)


def order(room: Room, encounter: Encounter) -> list[str]:
    """Highest Pace first. On a tie the party goes first, then the order added."""
    paces = encounter.paces
    return sorted((id for id in room.party + encounter.creatures if id in paces), key=lambda id: -paces[id])


def table_turn(room: Room, encounter: Encounter, get: Callable[[str], Entity | None]) -> Turn | None:
    """The turn that the table sees marked."""
    if (
        encounter.turn
        and isinstance(current := get(encounter.turn.creature), Being)
        and on_table(current, room)
    ):
        return encounter.turn
    return encounter.last_seen


def mark(turn: Turn, status: str) -> str:
    """Stands for one status's damage on one turn."""
    return f"{turn.round} {turn.creature} {status}"


def round_of(mark: str) -> int:
    return int(mark.partition(" ")[0])


def due(encounter: Encounter, current: Creature) -> list[str]:
    """The damaging statuses that have not been dealt or skipped on this turn."""
    if encounter.turn is None or is_down(current):
        return []
    return [
        status.name
        for status in statuses.active(current.statuses)
        if status.name in statuses.DAMAGE_DIE and mark(encounter.turn, status.name) not in encounter.dealt
    ]
