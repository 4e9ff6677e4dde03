/** The fight screen's actions, each shared by its button and its keyboard shortcut. */

import { toast } from "../../ui";
import { EditDialog } from "../creatures/edit";
import { StatusDialog } from "../creatures/statuses";
import { openDialog } from "../navigation";
import { isHidden, type Room } from "../room";
import { lastUndoable, undoOf } from "../undo";
import { named } from "../words";
import { focusAmount, focusRoster } from "./focus";
import {
  amount,
  clearTargeting,
  pickFocusedIfNoTargets,
  scaleField,
  sourceIn,
  targetScales,
  targetsIn,
  uncredited,
} from "./targeting";

/**
 * Damages or heals the targets. The action bar empties at once, so that a second Enter cannot repeat the hit.
 * After a refusal it is filled in again, unless the GM has begun another action.
 */
export async function applyAmount(room: Room, type: "damage" | "heal"): Promise<void> {
  const targets = targetsIn(room).map(({ id }) => id);
  const [picked, typed, wasUncredited] = [targetScales.value, amount.value.trim(), uncredited.value];
  const source = sourceIn(room)?.id;
  if (targets.length === 0)
    return void toast("Pick a target first: click a creature, or press / and type its name.");
  if (!typed) return focusAmount();
  clearTargeting();
  focusRoster();
  const common = { targets, amount: /^\d{1,15}$/.test(typed) ? Number(typed) : typed };
  const scale = scaleField([...picked].filter(([id]) => targets.includes(id)));
  const answer = await room.act(type === "heal" ? { type, ...common } : { type, ...common, scale, source });
  if (!answer && targetScales.value.size === 0 && !amount.value) {
    targetScales.value = picked;
    amount.value = typed;
    uncredited.value = wasUncredited;
    focusAmount();
  }
}

export function statusTargets(room: Room): void {
  const ids = pickFocusedIfNoTargets(room).map(({ id }) => id);
  if (ids.length > 0) openDialog(<StatusDialog ids={ids} />);
  clearTargeting();
}

export function editTarget(room: Room): void {
  const [target, ...others] = pickFocusedIfNoTargets(room);
  if (!target || others.length > 0) return void toast("Pick one creature to edit.");
  openDialog(<EditDialog id={target.id} />);
  clearTargeting();
}

/** Reveals the enemies among the targets if any is hidden, and otherwise hides them. */
export function toggleHidden(room: Room): void {
  const enemies = pickFocusedIfNoTargets(room).filter(({ kind }) => kind !== "hunter");
  const hidden = !enemies.some(isHidden);
  for (const enemy of enemies) {
    if (isHidden(enemy) !== hidden) room.act({ type: "edit_creature", creature: enemy.id, hidden });
  }
  clearTargeting();
}

export function removeTargets(room: Room): void {
  const targets = pickFocusedIfNoTargets(room);
  if (targets.length === 0) return;
  room.actWithUndo(
    { type: "remove_creatures", creatures: targets.map(({ id }) => id) },
    `Removed ${named(targets)}.`,
  );
  clearTargeting();
}

/** Moves the turn on or back. With no turn order yet, moving on rolls Pace to make one. */
export function stepTurn({ fight, act }: Room, type: "next_turn" | "previous_turn"): void {
  if (fight?.turns) act({ type, round: fight.turns.round, creature: fight.turns.current });
  else if (fight && type === "next_turn") act({ type: "roll_pace" });
}

export function undoLast({ live, act }: Room): void {
  const line = lastUndoable(live.log.value);
  if (line) act(undoOf(line, live.log.value));
}
