/** The action that the GM is preparing: its targets, their scales, and the amount as typed. */

import { isTurnMove } from "@hitpool/sdk";
import { batch, signal } from "@preact/signals";
import { hasDice } from "../../live/amount";
import { type Creature, isDown, type Room } from "../room";
import { focusedCreature } from "./focus";

/** Each target's scale, in the order picked. */
export const targetScales = signal<ReadonlyMap<string, number>>(new Map());
export const amount = signal("");
export const search = signal("");
/** The GM has said that this damage is not from the creature whose turn it is. */
export const uncredited = signal(false);
/** Why the last attempt did nothing, and the id of the field to mend, if one is at fault. */
export const problem = signal<{ text: string; field?: string } | undefined>(undefined);

/** Those picked that are still in the fight. */
export function targetsIn({ present }: Room): Creature[] {
  return present.filter(({ id }) => targetScales.value.has(id));
}

/** Dice with no target are rolled at nobody. A plain number with no target is a hit that lacks one. */
export function isRollAtNobody(room: Room): boolean {
  return targetsIn(room).length === 0 && hasDice(amount.value);
}

/**
 * Who is credited with the damage: the creature whose turn it is, if every target is on the other side. In
 * any doubt, such as while a change of turn is on its way, nobody is.
 */
export function sourceIn(room: Room): Creature | undefined {
  const current = room.present.find(({ id }) => id === room.fight?.turns?.current);
  const turnIsMoving = room.live.unsettled.value.some(isTurnMove);
  if (!current || isDown(current) || turnIsMoving || uncredited.value) return undefined;
  const opposed = targetsIn(room).every(({ kind }) => (kind === "hunter") !== (current.kind === "hunter"));
  return opposed ? current : undefined;
}

export function pickAll(creatures: readonly { id: string }[]): void {
  problem.value = undefined;
  targetScales.value = new Map([...creatures.map(({ id }) => [id, 1] as const), ...targetScales.value]);
}

export function togglePick(id: string): void {
  const next = new Map(targetScales.value);
  if (!next.delete(id)) next.set(id, 1);
  targetScales.value = next;
  problem.value = undefined;
}

export function clearTargeting(): void {
  batch(() => {
    targetScales.value = new Map();
    amount.value = "";
    search.value = "";
    uncredited.value = false;
    problem.value = undefined;
  });
}

/** The targets; with none picked, the creature that has the keyboard's focus becomes one. */
export function pickFocusedIfNoTargets(room: Room): Creature[] {
  const id = focusedCreature();
  if (id && targetsIn(room).length === 0) togglePick(id);
  return targetsIn(room);
}

/** A scale steps from full to half, then to double, then back to full. */
export function nextScale(scale: number): number {
  return scale === 1 ? 0.5 : scale === 0.5 ? 2 : 1;
}

export function cycleScale(id: string): void {
  targetScales.value = new Map(targetScales.value).set(id, nextScale(targetScales.value.get(id) ?? 1));
}

/** Steps the scale of the creature that has the keyboard's focus, or else of every target. */
export function cycleScales(room: Room): void {
  const id = focusedCreature();
  for (const creature of id ? room.creatures([id]) : targetsIn(room)) {
    if (creature.kind !== "monster") cycleScale(creature.id);
  }
}

/** A command's `scale`, which lists only the targets that don't take the full amount. */
export function scaleField(scales: Iterable<readonly [string, number]>): Record<string, number> {
  return Object.fromEntries([...scales].filter(([, scale]) => scale !== 1));
}
