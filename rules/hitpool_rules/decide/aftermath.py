"""What follows any command but an undo, once its decider is done."""

from hitpool_rules.decide import lapsing, paces, squads, turn_prompts
from hitpool_rules.draft import Draft
from hitpool_rules.state import Horror, Hunter, Squad, TurnMove

_BRING_FIGHTERS = {
    "start_encounter",
    "add_hunter",
    "add_horrors",
    "add_monsters",
    "add_turn_row",
    "add_tokens",
    "sync_combat",
    "import",
    "set_game",
}


def follow(draft: Draft) -> None:
    touched_squads: dict[str, None] = {}
    for id in list(draft.versions):
        entity = draft.get(id)
        if isinstance(entity, Horror):
            if entity.squad:
                touched_squads[entity.squad] = None
        elif isinstance(entity, Hunter):
            # An action that the table isn't told of must not be what asks a player.
            if draft.room.encounter is None and draft.table_line:
                turn_prompts.ask_outside_a_fight(draft, entity)
        elif isinstance(entity, TurnMove) and id in draft.puts:
            turn_prompts.ask_for(draft, entity)
    for id in touched_squads:
        if isinstance(squad := draft.get(id), Squad):
            squads.follow_members(draft, squad)
    if draft.kind in _BRING_FIGHTERS:
        paces.enrol_newcomers(draft)
    lapsing.lapse_the_stale(draft)
