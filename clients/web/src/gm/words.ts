/** Counts and lists, as the console says them. */

import type { GameReference } from "@hitpool/sdk";
import { stemOf } from "../live/words";

const SHORT_NAME = 30;
const MOST_KINDS = 10;

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString()} ${count === 1 ? one : many}`;
}

/** Names up to three, and counts more. */
export function named(creatures: readonly { name: string }[]): string {
  return creatures.length > 3
    ? counted(creatures.length, "creature")
    : creatures.map(({ name }) => name).join(", ");
}

/** Such as "Full, half or double". */
export function scaleChoices({ scales }: GameReference): string {
  const names = ["Full", ...scales.map(({ name }) => name.toLowerCase())];
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
}

/** For a toast, which has little room. */
export function shortened(name: string): string {
  const letters = [...name.trim()];
  return letters.length > SHORT_NAME ? `${letters.slice(0, SHORT_NAME - 1).join("")}…` : name.trim();
}

/** Folds numbered copies together: "Abbot, 3 × Ghoul". After several kinds, it only counts the rest. */
export function tallied(creatures: readonly { name: string }[]): string {
  const kinds = new Map<string, string[]>();
  for (const { name } of creatures) {
    const kind = stemOf(name);
    kinds.set(kind, [...(kinds.get(kind) ?? []), name]);
  }
  const told = [...kinds].slice(0, MOST_KINDS);
  const untold = [...kinds.values()].slice(MOST_KINDS).flat().length;
  const list = told.map(([kind, names]) =>
    names.length > 1 ? `${names.length}\u00a0×\u00a0${kind}` : names[0],
  );
  return list.join(", ") + (untold > 0 ? ` and ${untold} more` : "");
}
