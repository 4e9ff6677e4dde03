/** The fight screen's actions, each shared by its button and its keyboard shortcut. */

import { amountIn } from "../../live/amount";
import { lastUndoable, undoOf } from "../../live/undo";
import { toast } from "../../ui";
import { EditDialog } from "../creatures/edit";
import { StatusDialog } from "../creatures/statuses";
import { openDialog } from "../navigation";
import { isHidden, type Room } from "../room";
import { named } from "../words";
import { focusAmount, focusRoster, focusWasMovedByKeys } from "./focus";
import { dismissRoll, rollAmount } from "./roll";
import {
  amount,
  clearTargeting,
  isRollAtNobody,
  pickFocusedIfNoTargets,
  scaleField,
  sourceIn,
  targetScales,
  targetsIn,
  uncredited,
} from "./targeting";
import { giveTurn } from "./turns";

/**
 * Moves to the amount. A creature that the GM has reached with the keyboard becomes the target, but one that
 * only has the focus from an earlier click doesn't: dice typed now may be meant for nobody.
 */
export function startAmount(room: Room): void {
  if (focusWasMovedByKeys()) pickFocusedIfNoTargets(room);
  focusAmount();
}

/** What Enter does with the amount, or with `shift`, what Shift+Enter does. */
export function submitAmount(room: Room, shift: boolean): Promise<void> {
  return isRollAtNobody(room) ? rollAmount(room, shift) : applyAmount(room, shift ? "heal" : "damage");
}

/**
 * Damages or heals the targets. The action bar empties at once, so that a second Enter cannot repeat the hit.
 * After a refusal it is filled in again, unless the GM has begun another action.
 */
async function applyAmount(room: Room, type: "damage" | "heal"): Promise<void> {
  const targets = targetsIn(room).map(({ id }) => id);
  const [picked, typed, wasUncredited] = [targetScales.value, amount.value.trim(), uncredited.value];
  const source = sourceIn(room)?.id;
  if (targets.length === 0)
    return void toast("Pick a target first: click a creature, or press / and type its name.");
  if (!typed) return focusAmount();
  clearTargeting();
  dismissRoll();
  focusRoster();
  const common = { targets, amount: amountIn(typed) };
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

export function giveTurnToTarget(room: Room): void {
  const [target, ...others] = pickFocusedIfNoTargets(room);
  if (!target || others.length > 0) return void toast("Pick one creature to give the turn to.");
  giveTurn(room, target.id);
  clearTargeting();
}

export function undoLast({ live, act }: Room): void {
  const line = lastUndoable(live.log.value);
  if (line) act(undoOf(line.id, live.log.value));
}
