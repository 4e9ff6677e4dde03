/** The classes of monster that an encounter has, for adding more of one. */

import type { Creature } from "../room";

type Monster = Extract<Creature, { kind: "monster" }>;

/** Monsters of one name, worth and rank, as on the class cards. The card is that of the newest. */
export interface MonsterClass {
  key: string;
  name: string;
  worth: number;
  boss: boolean;
  card: string;
  /** Whether every one of them is. */
  hidden: boolean;
  /** How late in the encounter's list its newest monster stands. */
  newest: number;
}

/** The server ignores case in a class's name. Upper case also makes "ß" and "ss" alike, as it does. */
function folded(name: string): string {
  return name.trim().toUpperCase();
}

function keyOf(monster: Monster): string {
  return JSON.stringify([folded(monster.class), monster.worth, !!monster.boss]);
}

export function classesAmong(creatures: readonly Creature[]): MonsterClass[] {
  const classes = new Map<string, MonsterClass>();
  for (const [newest, monster] of creatures.entries()) {
    if (monster.kind !== "monster") continue;
    const key = keyOf(monster);
    const hidden = monster.hidden && (classes.get(key)?.hidden ?? true);
    const { class: name, worth, boss = false, card = "" } = monster;
    classes.set(key, { key, name, worth, boss, card, hidden, newest });
  }
  return [...classes.values()];
}

function namesakes(name: string, classes: readonly MonsterClass[]): MonsterClass[] {
  return classes.filter((each) => folded(each.name) === folded(name));
}

/** Of the classes with this name, the one whose key was pressed, or else the one added to last. */
export function classCalled(
  name: string,
  classes: readonly MonsterClass[],
  pressed?: string,
): MonsterClass | undefined {
  const newestFirst = namesakes(name, classes).sort((a, b) => b.newest - a.newest);
  return newestFirst.find(({ key }) => key === pressed) ?? newestFirst[0];
}

/** What tells a class from others of its name, if there are any. */
export function distinction(one: MonsterClass, classes: readonly MonsterClass[]): string {
  if (namesakes(one.name, classes).length === 1) return "";
  return `worth ${one.worth}${one.boss ? ", boss" : ""}`;
}
