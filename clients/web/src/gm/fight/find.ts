/** Finding creatures by name. */

import { type Creature, isDown } from "../room";

export interface Found {
  creatures: Creature[];
  /** The parts of the query that found nobody, as they were typed. */
  missed: string[];
  /** Says why, when any part found nobody. */
  problem: string;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\d+|[^\s\d]+/g) ?? [];
}

function called(typed: string, creatures: readonly Creature[]): Creature[] {
  const wanted = wordsOf(typed);
  const exact = creatures.filter(({ name }) => wordsOf(name).join() === wanted.join());
  if (exact.length > 0) return exact;
  return creatures.filter(({ name }) =>
    wanted.every((word) =>
      wordsOf(name).some((own) => (/^\d/.test(word) ? own === word : own.startsWith(word))),
    ),
  );
}

/**
 * "gh 2, amy" finds Ghoul 2 and Amy: words match the starts of words, and numbers match whole. A creature that
 * is down is found only by a name that fits nobody else, as when it is to be healed.
 */
export function findByName(query: string, creatures: readonly Creature[]): Found {
  const found = new Set<Creature>();
  const missed: string[] = [];
  const problems: string[] = [];
  for (const typed of query.split(",").map((part) => part.trim())) {
    if (!typed) continue;
    const matches = called(typed, creatures);
    const meant = matches.length > 1 ? matches.filter((one) => !isDown(one)) : matches;
    for (const creature of meant) found.add(creature);
    if (meant.length > 0) continue;
    missed.push(typed);
    problems.push(
      matches.length > 0
        ? `Everybody called “${typed}” is down. Name just one to pick it.`
        : `Nobody here is called “${typed}”.`,
    );
  }
  return { creatures: [...found], missed, problem: problems.join(" ") };
}
