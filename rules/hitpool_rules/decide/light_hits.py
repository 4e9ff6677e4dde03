"""Telling beforehand whether damage or healing is quick to decide."""

from collections.abc import Collection

from hitpool_rules.state import Horror, Squad, State

_MOST_TARGETS = 8
_MOST_DETAILS = 50


def is_light(state: State, targets: Collection[str]) -> bool:
    """Whether a hit on these takes only a millisecond or two, in any room.

    Its work grows with what the targets have: statuses, defences, counters, prompts and squads.
    """
    if len(targets) > _MOST_TARGETS:
        return False
    details = 0
    for id in targets:
        if creature := state.creatures.get(id):
            details += len(creature.statuses) + len(creature.defenses) + len(creature.counters)
            squad = state.entities.get(creature.squad or "") if isinstance(creature, Horror) else None
            details += len(squad.members) if isinstance(squad, Squad) else 0
    if details + len(state.prompts) > _MOST_DETAILS:  # otherwise it doesn't matter whose they are
        struck = set(targets)
        details += len([prompt for prompt in state.prompts.values() if prompt.creature in struck])
    return details <= _MOST_DETAILS
