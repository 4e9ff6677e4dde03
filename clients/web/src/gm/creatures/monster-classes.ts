/** The classes of monster that an encounter has, for adding more of one. */

import type { Creature } from "../room";

export type Monster = Extract<Creature, { kind: "monster" }>;

/** The server ignores case in a class's name. Upper case also makes "ß" and "ss" alike, as it does. */
function keyOf(name: string): string {
  return name.trim().toUpperCase();
}

/** The newest monster of each class, whose figures the server gives to any more of that class. */
export function newestOfEachClass(creatures: readonly Creature[]): Monster[] {
  const monsters = creatures.filter((creature) => creature.kind === "monster");
  return [...new Map(monsters.map((monster) => [keyOf(monster.class), monster])).values()];
}

export function classCalled(name: string, classes: readonly Monster[]): Monster | undefined {
  return classes.find((monster) => keyOf(monster.class) === keyOf(name));
}
