/** The action that the GM is preparing: its targets, their scales, the defences left out, and the amount as typed. */

import { type GameReference, isTurnMove, type SingleCommand } from "@hitpool/sdk";
import { batch, signal } from "@preact/signals";
import { amountIn, hasDice, hasWords } from "../../live/amount";
import { partsOf } from "../../live/prompts";
import { useSelected } from "../../ui";
import { untilUserGoesOn } from "../../ui/complaints";
import { type Creature, isDown, type Room, squadOf } from "../room";
import { focusedCreature } from "./focus";

export type Hit = Extract<SingleCommand, { type: "damage" }>;

/** By target, the keys of the defences that don't count against a hit. */
export type Ignored = Readonly<Record<string, string[]>>;

/** The scales that are wanted most often, which a press reaches first. */
const COMMON_SCALES = [0.5, 2];

const ATTACKER_IS_NO_TARGET = "That is the attacker. To hit it too, first press “From” and its name.";

/** Each target's scale, in the order picked. */
export const targetScales = signal<ReadonlyMap<string, number>>(new Map());
export const ignored = signal<Ignored>({});
export const amount = signal("");
export const search = signal("");
/** The creature from whose card the amount came. It is the hit's source, and can't be picked as a target. */
export const attacker = signal<string | undefined>(undefined);
/** The key of the attacker's counter that the hit uses up, such as a breath weapon's. */
export const attackCounter = signal<string | undefined>(undefined);
/** The GM has said that this damage is not from the creature whose turn it is. */
export const uncredited = signal(false);
/** Why the last attempt did nothing, and the id of the field to mend, if one is at fault. */
export const problem = signal<{ text: string; field?: string } | undefined>(undefined);

/** Says why an attempt did nothing, where no field is at fault. */
export function explain(text: string): void {
  const said = { text };
  problem.value = said;
  untilUserGoesOn(() => {
    if (problem.peek() === said) problem.value = undefined;
  });
}

/** Its scale if it is picked. The component is not redrawn when only others are picked or dropped. */
export function useScale(id: string): number | undefined {
  return useSelected(() => targetScales.value.get(id), [id]);
}

/** The same for several. Only those that are picked have an entry. */
export function useScales(ids: readonly string[]): Record<string, number> {
  const select = () => Object.fromEntries([...targetScales.value].filter(([id]) => ids.includes(id)));
  return useSelected(select, [ids.join()]);
}

/** Those picked that are still in the fight. */
export function targetsIn({ present }: Room): Creature[] {
  const picked = targetScales.value;
  return present.filter(({ id }) => picked.has(id));
}

/** Dice with no target are rolled at nobody. A plain number, or dice with a type, are a hit that lacks one. */
export function isRollAtNobody(room: Room): boolean {
  // Dice that were pasted from a chat may begin with its command, such as "/roll".
  const dice = amount.value.replace(/^\s*\/[a-z]+/i, "");
  return targetsIn(room).length === 0 && hasDice(dice) && !hasWords(dice);
}

/**
 * Who is credited with the damage: the attacker, or else the creature whose turn it is, if every target is on
 * the other side. In any doubt, such as on a shared turn or while a change of turn is on its way, nobody is.
 */
export function sourceIn(room: Room): Creature | undefined {
  if (attacker.value) return room.present.find(({ id }) => id === attacker.value);
  const current = room.present.find(({ id }) => id === room.fight?.turns?.current);
  const turnIsMoving = room.live.unsettled.value.some(isTurnMove);
  const isShared = current && (squadOf(current) || room.fight?.turns?.groups?.[current.id]);
  if (!current || isDown(current) || isShared || turnIsMoving || uncredited.value) return undefined;
  return targetsIn(room).every((target) => areOpposed(target, current)) ? current : undefined;
}

/** Puts one of a creature's actions in the bar. */
export function loadAttack(room: Room, creature: Creature, line: string, counter?: string): void {
  // If it is picked, that was to see its card, and the same goes for any others of its side.
  const wasPicked = targetScales.value.has(creature.id);
  const allies = wasPicked ? targetsIn(room).filter((target) => !areOpposed(target, creature)) : [];
  batch(() => {
    targetScales.value = new Map(
      [...targetScales.value].filter(([id]) => !allies.some((one) => one.id === id)),
    );
    attacker.value = creature.id;
    attackCounter.value = counter;
    amount.value = line;
    ignored.value = {};
    problem.value = undefined;
  });
}

function areOpposed(one: Creature, other: Creature): boolean {
  return (one.kind === "hunter") !== (other.kind === "hunter");
}

export function pickAll(creatures: readonly { id: string }[]): void {
  const others = creatures.filter(({ id }) => id !== attacker.value);
  problem.value = undefined;
  targetScales.value = new Map([...others.map(({ id }) => [id, 1] as const), ...targetScales.value]);
}

/** Picks them all, unless they all are picked, and then drops them. */
export function togglePick(...pressed: string[]): void {
  const ids = pressed.filter((id) => id !== attacker.value);
  if (ids.length === 0) {
    explain(ATTACKER_IS_NO_TARGET);
    return;
  }
  const next = new Map(targetScales.value);
  const arePicked = ids.every((id) => next.has(id));
  for (const id of ids) {
    if (arePicked) next.delete(id);
    else next.set(id, next.get(id) ?? 1);
  }
  targetScales.value = next;
  problem.value = undefined;
}

export function clearTargeting(): void {
  batch(() => {
    targetScales.value = new Map();
    ignored.value = {};
    amount.value = "";
    search.value = "";
    attacker.value = undefined;
    attackCounter.value = undefined;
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

/** A scale steps from full to half and double, through any others that the game has, and back to full. */
export function nextScale(scale: number, game: Pick<GameReference, "scales">): number {
  const scales = game.scales.map((entry) => entry.scale);
  const common = COMMON_SCALES.filter((each) => scales.includes(each));
  const steps = [...new Set([1, ...common, ...scales.sort((one, other) => other - one)])];
  return steps[steps.indexOf(scale) + 1] ?? 1;
}

export function scaleName(scale: number, game: GameReference): string {
  return scale === 1 ? "Full" : (game.scales.find((entry) => entry.scale === scale)?.name ?? `×${scale}`);
}

export function cycleScale(id: string, game: Pick<GameReference, "scales">): void {
  targetScales.value = new Map(targetScales.value).set(id, nextScale(targetScales.value.get(id) ?? 1, game));
}

/** Steps the scale of the creature that has the keyboard's focus, or else of every target. */
export function cycleScales(room: Room): void {
  const id = focusedCreature();
  for (const creature of id ? room.creatures([id]) : targetsIn(room)) {
    if (creature.kind !== "monster") cycleScale(creature.id, room.game);
  }
}

/** A command's `scale`, which lists only the targets that don't take the full amount. */
export function scaleField(scales: Iterable<readonly [string, number]>): Record<string, number> {
  return Object.fromEntries([...scales].filter(([, scale]) => scale !== 1));
}

export function withDefenseSwitched(
  before: Ignored,
  ids: readonly string[],
  key: string,
  counts: boolean,
): Ignored {
  const after = { ...before };
  for (const id of ids) {
    const others = (before[id] ?? []).filter((each) => each !== key);
    after[id] = counts ? others : [...others, key];
  }
  return after;
}

/** A command's `ignore`, which may name only its targets. */
export function ignoreField(all: Ignored, targets: readonly string[]): Ignored | undefined {
  const entries = Object.entries(all).filter(([id, keys]) => targets.includes(id) && keys.length > 0);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** The hit that Enter would deal, once it has a target and an amount. The preview is of this very command. */
export function preparedHit(room: Room): Hit | undefined {
  const targets = targetsIn(room).map(({ id }) => id);
  if (targets.length === 0 || !amount.value.trim()) return undefined;
  return {
    type: "damage",
    targets,
    amount: amountIn(amount.value),
    scale: scaleField([...targetScales.value].filter(([id]) => targets.includes(id))),
    ignore: ignoreField(ignored.value, targets),
    source: sourceIn(room)?.id,
  };
}

/**
 * What goes with the hit to spend its counter. One that is spent already, if only by a hit that is still on its
 * way, is left alone: the server would refuse the hit along with it, and the GM may be overruling the recharge.
 */
export function counterSpending({ present, live }: Room): SingleCommand[] {
  const [creature, counter] = [attacker.value, attackCounter.value];
  if (!creature || !counter) return [];
  let left = present.find(({ id }) => id === creature)?.counters?.[counter]?.value ?? 0;
  for (const part of live.unsettled.value.flatMap(partsOf)) {
    if (part.type === "adjust_counter" && part.creature === creature && part.counter === counter)
      left += part.by;
  }
  return left > 0 ? [{ type: "adjust_counter", creature, counter, by: -1 }] : [];
}
