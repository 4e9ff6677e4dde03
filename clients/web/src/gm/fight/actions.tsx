/** The fight screen's actions, each shared by its button and its keyboard shortcut. */

import { toast } from "../../ui";
import { EditDialog } from "../creatures/edit";
import { StatusDialog } from "../creatures/statuses";
import { openDialog, screen } from "../navigation";
import { type Creature, isHidden, type Room } from "../room";
import { named } from "../words";
import { StatCardDialog } from "./card/card";
import { forgetLastAttack } from "./card/subject";
import { findByName } from "./find";
import {
  FIND_ID,
  focusAmount,
  focusCard,
  focusNobody,
  focusRoster,
  focusWasMovedByKeys,
  scrollToFirst,
} from "./focus";
import { refillAfter } from "./refill";
import { dismissRoll, rollAmount } from "./roll";
import {
  clearTargeting,
  counterSpending,
  explain,
  isRollAtNobody,
  pickAll,
  pickFocusedIfNoTargets,
  preparedHit,
  problem,
  search,
  targetsIn,
} from "./targeting";
import { refuseIfFixed } from "./turn-list/led";
import { focusTurnList } from "./turn-list/list";
import { needsOpeningRoll, nextToRoll, rollFor } from "./turn-list/rolling";
import { moveByOne, rowsIn } from "./turn-list/rows";
import { giveTurn, soleTurnHolder, stepTurn } from "./turns";

const PLUS_IS_UNCLEAR = "To heal, press Heal or Shift+Enter. For damage, leave out the +.";
const NO_TARGET = "Pick a target first: click a creature, or press / and type its name.";

/** Picks a group. No one creature keeps the focus, so the next key acts on them all. */
export function pickGroup(creatures: readonly Creature[]): void {
  pickAll(creatures);
  focusNobody();
}

/** Names that found nobody stay in Find with the focus, so that no hit goes out short of a target. */
export function pickFound({ present }: Room): void {
  const found = findByName(search.value, present);
  search.value = found.missed.join(", ");
  scrollToFirst(found.creatures);
  if (found.missed.length > 0) {
    pickAll(found.creatures);
    problem.value = { text: found.problem, field: FIND_ID };
  } else {
    pickGroup(found.creatures);
  }
}

export function dropTargets(): void {
  forgetLastAttack();
  clearTargeting();
  dismissRoll();
  focusNobody();
}

/**
 * The targets of something that happens with no dialog. A creature that the GM has reached with the keyboard
 * becomes one, but not one that only has the focus from an earlier click: nothing shows it to be in line.
 */
function pickReachedIfNoTargets(room: Room): Creature[] {
  return focusWasMovedByKeys() ? pickFocusedIfNoTargets(room) : targetsIn(room);
}

export function startAmount(room: Room): void {
  pickReachedIfNoTargets(room);
  focusAmount();
}

/**
 * What Enter does with the amount, or with `shift`, what Shift+Enter does. It doesn't wait for the answer,
 * because the next hit may be entered before that comes.
 */
export function submitAmount(room: Room, shift: boolean): void {
  if (isRollAtNobody(room)) rollAmount(room, shift);
  else applyAmount(room, shift ? "heal" : "damage");
}

/** Damages or heals the targets. The action bar empties at once, so that a second Enter cannot repeat the hit. */
function applyAmount(room: Room, type: "damage" | "heal"): void {
  if (targetsIn(room).length === 0) return void explain(NO_TARGET);
  const hit = preparedHit(room);
  if (!hit) return void focusAmount();
  // Many trackers take "+5" for healing, and a GM who is used to that would hurt whom they meant to heal.
  if (type === "damage" && String(hit.amount).startsWith("+")) return void explain(PLUS_IS_UNCLEAR);
  const commands =
    type === "heal" ? [{ type, targets: hit.targets, amount: hit.amount }] : [hit, ...counterSpending(room)];
  const refill = refillAfter("amount");
  clearTargeting();
  dismissRoll();
  focusRoster();
  room.live.actAll(commands, refill);
}

export function statusTargets(room: Room): void {
  const ids = pickFocusedIfNoTargets(room).map(({ id }) => id);
  if (ids.length === 0) return void explain(NO_TARGET);
  openDialog(<StatusDialog ids={ids} />);
  clearTargeting();
}

export function editTarget(room: Room): void {
  const [target, ...others] = pickFocusedIfNoTargets(room);
  if (!target || others.length > 0) return void explain("Pick one creature to edit.");
  openDialog(<EditDialog id={target.id} />);
  clearTargeting();
}

/** Goes to the stat card, or opens it where it is not in sight. */
export function showCard({ fight }: Room): void {
  if (fight && !focusCard()) openDialog(<StatCardDialog />);
}

export function wouldReveal(targets: readonly Creature[]): boolean {
  return targets.some(isHidden);
}

/** Reveals the enemies among the targets if any is hidden, and otherwise hides them, as one action. */
export function toggleHidden(room: Room): void {
  const enemies = pickReachedIfNoTargets(room).filter(({ kind }) => kind !== "hunter");
  if (enemies.length === 0) return void explain("Pick the enemies to hide or reveal.");
  const hidden = !wouldReveal(enemies);
  const changing = enemies.filter((enemy) => isHidden(enemy) !== hidden);
  room.live.actAll(changing.map(({ id }) => ({ type: "edit_creature", creature: id, hidden })));
  clearTargeting();
}

export function removeTargets(room: Room): void {
  const targets = pickReachedIfNoTargets(room);
  if (targets.length === 0) return void explain(NO_TARGET);
  room.actWithUndo(
    { type: "remove_creatures", creatures: targets.map(({ id }) => id) },
    `Removed ${named(targets)}.`,
  );
  clearTargeting();
}

/** With no turn order yet, this makes one: by rolling, or where the game has no dice for it, by asking. */
export function startOrNextTurn(room: Room): void {
  if (!room.fight) return;
  if (!needsOpeningRoll(room)) stepTurn(room, "next_turn");
  else if (room.game.pace_dice) rollFor(room, nextToRoll(room), true);
  else focusTurnList();
}

export function delayTurn(room: Room): void {
  if (!refuseIfFixed(room, room.fight?.turns?.current)) stepTurn(room, "delay_turn");
}

/** The target stays picked, so that the key can be pressed again. */
export function moveTargetInOrder(room: Room, key: string): void {
  const holder = soleTurnHolder(room, pickReachedIfNoTargets(room));
  if (!holder) return void explain("Pick one creature to move in the turn order.");
  if (refuseIfFixed(room, holder.id)) return;
  const move = moveByOne(rowsIn(room), holder.id, key === "ArrowUp" ? -1 : 1);
  if (move) void room.act(move);
}

export function giveTurnToTarget(room: Room): void {
  const target = soleTurnHolder(room, pickReachedIfNoTargets(room));
  if (!target) return void explain("Pick one creature to give the turn to.");
  giveTurn(room, target.id);
  clearTargeting();
}

/**
 * Says what was undone where the GM may have expected something else: a player's action that came in just
 * before, or anything at all on a screen that doesn't show the last action.
 */
export async function undoAndSayWhat({ live }: Room): Promise<void> {
  const last = live.lastAction.value;
  if (!(await live.undoLast()) || !last) return;
  if (last.byOther) toast(`Undid ${last.byOther}’s action: ${last.text}`, { tone: "accent" });
  else if (screen.value !== "fight") toast(`Undone: ${last.text}`);
}
