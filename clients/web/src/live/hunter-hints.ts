/** Warnings about what is being typed for a new Hunter. The server allows both, so neither stops the form. */
import type { View } from "@hitpool/sdk";
import { party } from "./table";

/** Scores are commonly this or more, and modifiers hardly ever. */
const LOWEST_LIKELY_SCORE = 8;

export function warningAboutName(typed: string, view: View): string | undefined {
  const namesake = party(view).find(({ name }) => name.toLowerCase() === typed.trim().toLowerCase());
  return namesake && `${namesake.name} is already in the party.`;
}

export function warningAboutDurability(typed: string): string | undefined {
  if (Number(typed) < LOWEST_LIKELY_SCORE) return undefined;
  return `${typed} looks like a score. Durability is the modifier, such as +2.`;
}
