"""Turns a decided draft into a change: its entities, its effects, and a log line for each audience."""

from typing import Any

from hitpool_rules import facts
from hitpool_rules.change import Action, Change
from hitpool_rules.commands import Result
from hitpool_rules.draft import Draft
from hitpool_rules.effects import Effects, effects_of
from hitpool_rules.log import Line
from hitpool_rules.state import ROOM, Access, Link, Member, Writer

_PLAYERS_MAY_UNDO = ("damage", "heal", "answer_prompt", "adjust_counter", "spend_counter", "set_life")


def finish(draft: Draft, result: Result | None = None) -> Change:
    action = _action(draft) if draft.gm_line else Action(None, None, None)
    return Change(draft.action, draft.puts, action, result or Result(), draft.summaries)


def _action(draft: Draft) -> Action:
    effects, undoable = _effects(draft)
    id, kind, at, by, by_name = draft.action, draft.kind, draft.at, draft.actor.id, draft.actor.name
    for_gm = draft.gm_line | _gm_facts(draft, effects)
    gm_line = Line(id, kind, at, by, by_name, cause=draft.cause, undoable=undoable, **for_gm)
    table_line = None
    if draft.table_line is not None:
        for_table = {"kind": kind, "undoable": undoable and _author_may_undo(draft), **draft.table_line}
        table_line = Line(id=id, at=at, by=by, by_name=by_name, **for_table)
    return Action(gm_line, table_line, effects if effects or undoable else None)


def _effects(draft: Draft) -> tuple[Effects, bool]:
    """What undo needs, and whether this action can itself be undone.

    One that can't still records what it did to creatures, which undoing an earlier action must redo.
    """
    if ROOM not in draft.state.entities:  # it founds the room, so nothing came before it
        return {}, False
    effects: Effects = {}
    changes_seats = changes_links = False
    for id, versions in draft.versions.items():
        before = draft.state.entities.get(id)
        entity = before or versions[0][0]
        if isinstance(entity, (Member, Access)):
            changes_seats = True
        elif isinstance(entity, (Link, Writer)):  # they follow the tabletop, not the past
            changes_links = True
        elif entity_effects := effects_of(before, versions):
            effects[id] = entity_effects
    only_links = changes_links and not effects
    return effects, draft.undoable and not changes_seats and not only_links


def _gm_facts(draft: Draft, effects: Effects) -> dict[str, Any]:
    if not effects:
        return {}
    state, puts, line = draft.state, draft.puts, draft.gm_line
    if draft.kind == "start_encounter":
        found = facts.at_start(state, puts, draft.room, line["encounter"])
    else:
        found = facts.arrivals(state, puts, draft.room)
    found["applied"] = facts.hp_changes(state, puts, effects) or None
    if draft.kind in ("damage", "heal"):
        found["repeats"] = facts.repeated(
            state, draft.kind, draft.actor.id, draft.at, line["amount"], line["targets"]
        )
    return found


def _author_may_undo(draft: Draft) -> bool:
    """A player may take back what they did to the party's numbers. On enemies, that would show their HP."""
    if draft.by_gm:
        return False
    if draft.kind == "undo":  # they were allowed the undo, so they are allowed the redo
        return True
    return draft.kind in _PLAYERS_MAY_UNDO and set(draft.gm_line["targets"]).issubset(draft.room.party)
