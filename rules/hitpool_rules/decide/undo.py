"""Undo: a new action that leaves the room as if an old one had never happened.

Whatever the old action touched is taken back to before it, and the actions that still stand are played again
with their recorded amounts. Undoing an undo puts the old action back in its original place.
"""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hitpool_rules import integrity, limits, loose_ends, prompts
from hitpool_rules.commands import TURN_COMMANDS, Undo
from hitpool_rules.decide import lapsing
from hitpool_rules.decide.party import require_creature_limit
from hitpool_rules.draft import Draft
from hitpool_rules.errors import Refusal
from hitpool_rules.life import is_in_squad
from hitpool_rules.log import Line
from hitpool_rules.replay import CannotReplay, PastAction, Replay, Standing, moves_the_turn, rewind
from hitpool_rules.standing import HpChanges
from hitpool_rules.state import (
    GAME,
    Being,
    Encounter,
    Entity,
    Hit,
    Horror,
    Hunter,
    Monster,
    Prompt,
    Squad,
    Turn,
)
from hitpool_rules.summary import shortened

_MOST_CONSEQUENCES_TOLD = 3


class HistoryNeeded:
    """Finds how far back an undo must read. Give it the GM's actions, the newest first, until it is `met`.

    It needs the action that the undo names, and all that any undo since then has named.
    """

    def __init__(self, action: str) -> None:
        self._wanted = {action}
        self.met = False

    def read(self, line: Line) -> None:
        self._wanted.discard(line.id)
        self._wanted.update(line.undone or (), line.redone or ())
        self.met = not self._wanted


class _Plan(Struct, frozen=True):
    """The actions that an undo takes back, or else brings back. The first of them caused the others."""

    actions: list[PastAction]
    redoes: bool
    turns_kept: bool = False

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(action.line.id for action in self.actions)


def undo(draft: Draft, command: Undo) -> None:
    history = _checked_history(draft, command.action)
    named = next(action for action in history if action.line.id == command.action)
    standing = Standing(history)
    plan = _plan(named, history, standing)
    if plan.redoes:
        standing.follow((), plan.ids, turns_kept=False)
    else:
        standing.follow(plan.ids, (), plan.turns_kept)

    table_turn = _table_turn(draft)
    try:
        ids = _ids_to_replay(named, plan, history, draft)
        replay = Replay(rewind(draft.state.entities, ids, history), standing)
        replay.play(history)
        _adopt(draft, replay, plan, history, standing)
    except CannotReplay as failure:
        raise _in_the_way(draft, failure.action, plan, history) from None

    draft.gm_line = _retold(named.line, [action.line for action in plan.actions], plan.redoes)
    draft.gm_line |= {"revised": _revisions(replay, history), "turns_kept": plan.turns_kept}
    _tell_table(draft, named, plan, turn_moved=_table_turn(draft) != table_turn)
    asked = draft.state.prompts
    lapsed = [asked[id] for id in draft.puts if id in asked and _lapsed(draft, replay, id)]
    lapsing.tell_of_lapses(draft, [*lapsed, *lapsing.remove_the_excess(draft)])


def _lapsed(draft: Draft, replay: Replay, prompt: str) -> bool:
    """It has lost its point, as opposed to having been taken back with what raised it."""
    return draft.get(prompt) is None and replay.entities.get(prompt, prompt) is not None


def _checked_history(draft: Draft, id: str) -> list[PastAction]:
    named = next((action for action in draft.past if action.gm_line and action.gm_line.id == id), None)
    if named is None or (line := named.gm_line if draft.by_gm else named.table_line) is None:
        raise Refusal("not_found", "There is no such action in this room's log. It may be too old to undo.")
    if not draft.by_gm and not (line.undoable and line.by == draft.actor.id):
        raise Refusal("forbidden", "You can undo only your own changes to the party's numbers. Ask the GM.")
    if not line.undoable:
        raise Refusal("conflict", "Rolls, joins, roles, devices and links can't be undone.")
    if not draft.by_gm:
        _require_recent(draft, id)
    needed = HistoryNeeded(id)
    history = []
    for action in reversed(draft.past):
        if action.gm_line is None or action.is_too_old:
            break
        history.append(PastAction(action.gm_line, action.table_line, action.effects or {}))
        needed.read(action.gm_line)
        if needed.met:
            return history[::-1]
    raise Refusal("conflict", "That is too old to undo. Set it right by hand.")


def _require_recent(draft: Draft, id: str) -> None:
    """An undo costs as much as all that came after it. Only what the table was told of is counted."""
    told = (action.table_line for action in reversed(draft.past) if action.table_line)
    since = takewhile(lambda line: line.id != id, told)
    if sum(len(line.targets or ()) or 1 for line in since) > limits.PLAYER_UNDO_REACH:
        raise Refusal("limit", "Too much has happened since for you to undo that. Ask the GM.")


def _plan(named: PastAction, history: Sequence[PastAction], standing: Standing) -> _Plan:
    line = named.line
    first = line.redone[0] if line.redone else line.id
    if first in standing.undone or any(later.line.undoes == line.id for later in history):
        raise Refusal("conflict", "That has been undone already.")
    if line.undone:
        return _Plan([action for action in history if action.line.id in line.undone], redoes=True)

    taken_back: dict[str, PastAction] = {}
    turns_since = False
    for action in history:
        id = action.line.id
        if id == first or (_is_caused_by(action.line, taken_back) and id not in standing.undone):
            taken_back[id] = action
        elif taken_back and _moves_turn(action, standing):
            turns_since = True
    # Bringing back a creature that was removed on its turn doesn't take back the turns played since.
    cause = taken_back[first]
    turns_kept = turns_since and cause.line.kind not in TURN_COMMANDS and _moves_turn(cause, standing)
    return _Plan(list(taken_back.values()), redoes=False, turns_kept=turns_kept)


def _is_caused_by(line: Line, actions: Collection[str]) -> bool:
    return any(part.cause in actions for part in line.parts or [line])


def _moves_turn(action: PastAction, standing: Standing) -> bool:
    return any(moves_the_turn(id, effect) for id, effect in standing.effects(action))


def _ids_to_replay(named: PastAction, plan: _Plan, history: Sequence[PastAction], draft: Draft) -> set[str]:
    # If an undo is named, the prompts that lapsed with it are among its effects, and are asked again.
    ids = {id for action in (named, *plan.actions) for id in action.effects}
    if GAME in ids:  # everything since was worked out by that game's rules
        ids = {id for action in history for id in action.effects}
    elif not _is_only_damage_or_healing(plan):
        # An earlier undo may have tied up loose ends in these, which this one may loosen again.
        for action in history:
            for id, (effect, *_) in action.effects.items() if action.line.undoes else ():
                if isinstance(effect.added or effect.removed or draft.get(id), Hit | Encounter):
                    ids.add(id)
    return ids | _whole_squads(ids, history, draft) | {GAME}


def _whole_squads(ids: set[str], history: Sequence[PastAction], draft: Draft) -> set[str]:
    """A squad's pool and its members can only be played again together."""
    known = [draft.get(id) for id in ids]
    known += [
        effect.removed for action in history for effects in action.effects.values() for effect in effects
    ]
    members = [each for each in known if isinstance(each, Horror) and each.squad]
    squads = {each.squad for each in members if each.squad and (each.id in ids or each.squad in ids)}
    squads |= {each.id for each in known if isinstance(each, Squad) and each.id in ids}
    standing = [id for squad in map(draft.get, squads) if isinstance(squad, Squad) for id in squad.members]
    return {*squads, *standing, *(each.id for each in members if each.squad in squads)}


def _is_only_damage_or_healing(plan: _Plan) -> bool:
    return all(
        effect.is_damage_or_healing
        for action in plan.actions
        for effects in action.effects.values()
        for effect in effects
    )


def _adopt(
    draft: Draft, replay: Replay, plan: _Plan, history: Sequence[PastAction], standing: Standing
) -> None:
    """Write what the replay came to, if the room holds together with it."""
    results = dict(replay.entities)
    # Health keeps its own bounds, so undoing an ordinary hit needs no check of the whole room.
    if all(_only_health_differs(draft.get(id), new) for id, new in results.items()):
        results |= dict.fromkeys(_prompts_with_no_point(draft, results))
    else:
        room = _room_with(draft, results)
        results |= loose_ends.tie_up(room)
        if integrity.first_problem(room):
            raise CannotReplay(_first_to_break_the_room(draft, history, standing))
        creatures = sum(isinstance(entity, Being) for entity in room.values())
        if creatures > len(draft.state.creatures):
            require_creature_limit(draft, creatures)
    for id, entity in sorted(results.items()):
        if entity is None and draft.get(id):
            draft.remove(id)
        elif entity is not None and entity != draft.get(id):
            draft.put(entity)


def _prompts_with_no_point(draft: Draft, results: dict[str, Entity | None]) -> list[str]:
    def replayed(id: str) -> Entity | None:
        return results.get(id, draft.get(id))

    ids = {*results, *(prompt.id for prompt in draft.prompts_of(results))}
    return [
        prompt.id
        for prompt in map(replayed, ids)
        if isinstance(prompt, Prompt)
        and not prompts.is_open(prompt, replayed(prompt.creature), draft.room, draft.game)
    ]


def _only_health_differs(now: Entity | None, replayed: Entity | None) -> bool:
    """Prompts come and go with hits, and nothing else refers to one."""
    if isinstance(now or replayed, Prompt):
        return True
    if not (isinstance(now, Hunter | Horror) and isinstance(replayed, Hunter | Horror)):
        return now is replayed
    same_health = replace(replayed, hp=now.hp, temp_hp=now.temp_hp, life_at_zero=now.life_at_zero)
    return same_health == now and not is_in_squad(now)


def _room_with(draft: Draft, results: dict[str, Entity | None]) -> dict[str, Entity]:
    return {id: entity for id, entity in (draft.state.entities | results).items() if entity}


def _first_to_break_the_room(draft: Draft, history: Sequence[PastAction], standing: Standing) -> PastAction:
    start = rewind(
        draft.state.entities, {GAME, *(id for action in history for id in action.effects)}, history
    )

    def is_broken_after(last: int) -> bool:
        replay = Replay(start, standing)
        replay.play(history[: last + 1])
        room = _room_with(draft, replay.entities)
        loose_ends.tie_up(room)
        return integrity.first_problem(room) is not None

    return history[bisect_left(range(len(history) - 1), True, key=is_broken_after)]


def _in_the_way(draft: Draft, action: PastAction, plan: _Plan, history: Sequence[PastAction]) -> Refusal:
    if action.line.id in plan.ids:
        # What is being brought back can't stand where it did, so another undo has taken its ground away.
        later = [each for each in history[history.index(action) :] if each.line.undoes]
        others = [
            each for each in later if set(each.line.undone or each.line.redone or ()).isdisjoint(plan.ids)
        ]
        action = others[-1] if others else action
    line = action.line if draft.by_gm else action.table_line
    which = f"“{line.text}”" if line else "a later action"
    return Refusal("conflict", f"That can't be undone while {which} stands. Undo that first.")


def _revisions(replay: Replay, history: Sequence[PastAction]) -> dict[str, dict[str, int]] | None:
    known = HpChanges(action.line for action in history)
    revisions = {}
    for action, changes in replay.hp_changes.items():
        before = known.last_known(action)
        if revised := {id: change for id, change in changes.items() if change != before.get(id, 0)}:
            revisions[action] = revised
    return revisions or None


# Telling


def _retold(named: Line, lines: Sequence[Line], redoes: bool) -> dict[str, Any]:
    first, *consequences = lines
    text = f"{'Redid' if redoes else 'Undid'}: {first.text}"
    if len(consequences) > _MOST_CONSEQUENCES_TOLD:
        text += f". With it: {len(consequences)} later actions"
    elif consequences:
        text += f". With it: {'; '.join(line.text for line in consequences)}"
    return {
        "text": shortened(text),
        "targets": first.targets,
        "names": first.names,
        "undoes": named.id,
        "redone" if redoes else "undone": tuple(line.id for line in lines),
    }


def _tell_table(draft: Draft, named: PastAction, plan: _Plan, turn_moved: bool) -> None:
    """The table is told of the actions that it was told of, unless they have become a secret since."""
    if named.line.undoes and named.table_line is None:
        return
    lines = [
        line
        for action in plan.actions
        if (line := action.table_line)
        and not _is_about_secrets(draft, line)
        and (turn_moved or line.kind not in TURN_COMMANDS)
    ]
    if lines:
        draft.table_line = _retold(named.table_line or lines[0], lines, plan.redoes)


def _is_about_secrets(draft: Draft, line: Line) -> bool:
    """Whether all of its targets are kept from the table, both before this undo and after."""

    def is_secret(entity: Entity | None) -> bool:
        if not isinstance(entity, Horror | Monster):
            return False
        encounter = draft.get(entity.encounter)
        return entity.hidden or (isinstance(encounter, Encounter) and encounter.status == "prepared")

    targets = line.targets or ()
    versions = [
        version for id in targets for version in (draft.state.entities.get(id), draft.get(id)) if version
    ]
    return bool(versions) and all(map(is_secret, versions))


def _table_turn(draft: Draft) -> Turn | None:
    moves = draft.turn_moves()
    return max(moves, key=lambda move: move.number).shown if moves else None
