"""The Horrors of an encounter that draw on its budget."""

from collections.abc import Callable

from hitpool_rules.budget import Contender
from hitpool_rules.state import Encounter, Entity, Horror


def cast_of(encounter: Encounter, get: Callable[[str], Entity | None]) -> list[Contender]:
    return [
        Contender(horror.id, horror.level, horror.role, horror.cm)
        for horror in map(get, encounter.creatures)
        if isinstance(horror, Horror) and not horror.typed and horror.level and horror.role
    ]


def allocation_of(encounter: Encounter, get: Callable[[str], Entity | None]) -> dict[str, int] | None:
    """Each one's maximum HP once the budget is allocated, which is its share unless it has been edited."""
    if encounter.budget is None or encounter.budget.shares is None:
        return None
    horrors = (get(contender.id) for contender in cast_of(encounter, get))
    return {horror.id: horror.max_hp for horror in horrors if isinstance(horror, Horror)}
