"""Several commands as one action: all of them or none, with one log line and one undo.

Each part is decided as it would be alone, permissions and all, on the room as the parts before it left it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

import msgspec
from msgspec.structs import replace

from hitpool_rules import limits
from hitpool_rules.change import Action, Change
from hitpool_rules.commands import AnyCommand, Batch, Command, Result
from hitpool_rules.effects import Effects
from hitpool_rules.errors import Refusal
from hitpool_rules.field_errors import refusal_for
from hitpool_rules.game.words import Words
from hitpool_rules.log import Line
from hitpool_rules.state import Actor, Entity, State
from hitpool_rules.summary import Summary, joined, shortened

_MOST_PARTS_TOLD = 6
_IN_PARTS = "Send it in parts."
_decode_part = msgspec.json.Decoder(AnyCommand).decode


def decide_parts(
    state: State, actor: Actor, batch: Batch, decide: Callable[[State, Command], Change]
) -> Change:
    """`decide` must give every part the same action id."""
    by_gm = actor.role == "gm"
    most_creatures = limits.BATCH_CREATURES if by_gm else limits.PLAYER_BATCH_CREATURES
    if not by_gm:
        limits.require_room(len(batch.commands), limits.PLAYER_BATCH_COMMANDS, "commands at once", _IN_PARTS)
    scratch = state.copy()
    changes = []
    creatures_named = history_bytes = 0
    for index, fields in enumerate(batch.commands):
        try:
            part = _part(batch, fields, state.game.words)
            changes.append(decide(scratch, part))
        except Refusal as refusal:
            path = f"commands[{index}]" + (f".{refusal.field}" if refusal.field else "")
            raise Refusal(refusal.code, refusal.message, path) from None
        scratch.put(changes[-1].puts)
        # A player is held only to what they named, or the refusal would tell them of secrets.
        creatures_named += len(getattr(part, "targets", None) or ()) + (getattr(part, "count", None) or 1)
        limits.require_room(creatures_named, most_creatures, "creatures at once", _IN_PARTS)
        if by_gm:
            # A short command may reach the whole room, as a rest does.
            history_bytes += len(msgspec.json.encode(changes[-1].action))
            if index > 0 and history_bytes > limits.BATCH_BYTES:
                raise Refusal("limit", f"That changes too much for one action. {_IN_PARTS}")
    return _as_one(changes)


def _part(batch: Batch, fields: dict[str, Any], words: Words) -> Command:
    try:
        part: Command = _decode_part(msgspec.json.encode(fields | {"id": batch.id}))
    except msgspec.ValidationError as error:
        raise refusal_for(error, words) from None
    return part


def _as_one(changes: Sequence[Change]) -> Change:
    puts: dict[str, Entity | None] = {}
    effects: Effects = {}
    for change in changes:
        puts |= change.puts
        for id, more in (change.action.effects or {}).items():
            effects[id] = effects.get(id, ()) + more
    actions = [change.action for change in changes]
    summaries = [change.summaries or (None, None) for change in changes]
    told = list(zip(actions, summaries, strict=True))
    gm_line = _one_line([(action.gm_line, summary) for action, (summary, _) in told if action.gm_line])
    table_line = _one_line(
        [(action.table_line, summary) for action, (_, summary) in told if action.table_line]
    )
    if table_line and not all(action.table_line and action.table_line.undoable for action in actions):
        table_line = replace(table_line, undoable=False)
    result = Result(results=[change.result for change in changes])
    return Change(changes[0].id, puts, Action(gm_line, table_line, effects), result)


def _one_line(told: list[tuple[Line, Summary | None]]) -> Line | None:
    """A lone part keeps its own line. Otherwise the table could tell that the batch had secret parts too."""
    parts = [line for line, _ in told]
    if len(parts) <= 1:
        return parts[0] if parts else None
    summaries = [summary for _, summary in told if summary]
    applied: dict[str, int] = {}
    for id, change in chain.from_iterable((part.applied or {}).items() for part in parts):
        applied[id] = applied.get(id, 0) + change
    first = parts[0]
    return Line(
        first.id,
        "batch",
        first.at,
        first.by,
        first.by_name,
        shortened(joined(summaries) if len(summaries) == len(parts) else _one_after_another(parts)),
        targets=tuple({id: None for part in parts for id in part.targets or ()}) or None,
        names={id: name for part in parts for id, name in (part.names or {}).items()} or None,
        undoable=first.undoable,
        applied=applied or None,
        parts=tuple(parts),
    )


def _one_after_another(parts: list[Line]) -> str:
    texts = list({part.text: None for part in parts})
    if len(texts) > _MOST_PARTS_TOLD:
        texts[_MOST_PARTS_TOLD - 1 :] = [f"And {len(texts) - _MOST_PARTS_TOLD + 1} more changes"]
    return ". ".join(texts)


def unbatched(log: Sequence[Line]) -> list[Line]:
    """The log as if each part of a batch had been an action of its own, and undone or redone with the rest.

    The first part keeps the batch's id, and the others get a number after it.
    """
    parts = {line.id: list(_numbered(line.parts)) for line in log if line.parts}

    def with_parts(actions: tuple[str, ...] | None) -> tuple[str, ...] | None:
        if actions is None:
            return None
        return tuple(
            id for action in actions for id in [part.id for part in parts.get(action, ())] or [action]
        )

    lines: list[Line] = []
    for line in log:
        if line.undoes:
            revised = _revised_by_part(line.revised or {}, parts)
            lines.append(
                replace(line, undone=with_parts(line.undone), redone=with_parts(line.redone), revised=revised)
            )
        else:
            lines += parts.get(line.id, [line])
    return lines


def _numbered(parts: Sequence[Line]) -> Iterator[Line]:
    for index, part in enumerate(parts):
        yield replace(part, id=f"{part.id}-{index + 1}") if index else part


def _revised_by_part(
    revised: dict[str, dict[str, int]], parts: dict[str, list[Line]]
) -> dict[str, dict[str, int]]:
    """An undo revises a batch's total for a creature. The last part about it takes the difference."""
    by_part: dict[str, dict[str, int]] = {}
    for action, totals in revised.items():
        if action not in parts:
            by_part[action] = totals
            continue
        for id, total in totals.items():
            about = [
                part for part in parts[action] if id in (part.applied or ()) or id in (part.targets or ())
            ]
            *earlier, last = about or parts[action]
            by_part.setdefault(last.id, {})[id] = total - sum(
                (part.applied or {}).get(id, 0) for part in earlier
            )
    return by_part
