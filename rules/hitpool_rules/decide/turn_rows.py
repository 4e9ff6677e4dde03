"""Rows of the turn list that have no HP, such as a lair action."""

from hitpool_rules.commands import AddTurnRow, Result
from hitpool_rules.decide import builder
from hitpool_rules.decide.roster import Roster
from hitpool_rules.draft import Draft
from hitpool_rules.state import Horror


def add_turn_row(draft: Draft, command: AddTurnRow) -> Result:
    return make_turn_row(draft, command, Roster(draft, command.encounter))


def make_turn_row(draft: Draft, command: AddTurnRow, roster: Roster) -> Result:
    encounter = draft.encounter(command.encounter)
    (name,) = roster.names_for(command.name, 1, command.hidden)
    row = Horror(
        draft.chance.new_id(),
        name=name,
        encounter=encounter.id,
        no_hp=True,
        fixed_pace=command.pace,
        hidden=command.hidden,
        notes=command.notes,
    )
    builder.enlist(draft, encounter, [row], roster)
    return Result(creature=row.id, creatures=[row.id])
