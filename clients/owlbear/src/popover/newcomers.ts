/** Tokens that are to become new creatures. Like ones share their maximum HP, or their worth. */
import { type Api, type EntryListing, withoutTokenNumber } from "@hitpool/sdk";

export interface LikeTokens {
  name: string;
  refs: string[];
}

/** "Rat", "rat" and "Rat 2" are alike, and go by the first one's name without its number. */
export function likeTokens(tokens: readonly { ref: string; name: string }[]): LikeTokens[] {
  const groups = new Map<string, LikeTokens>();
  for (const token of tokens) {
    const name = withoutTokenNumber(token.name) || token.name;
    const group = groups.get(name.toLowerCase()) ?? { name, refs: [] };
    group.refs.push(token.ref);
    groups.set(name.toLowerCase(), group);
  }
  return [...groups.values()];
}

/** The bestiary's entry of just that name. The room's own outranks one that came with the game. */
export async function entryNamed(api: Api, room: string, name: string): Promise<EntryListing | undefined> {
  const { entries } = await api.bestiary(room, { q: name });
  const named = entries.filter((entry) => entry.name.toLowerCase() === name.toLowerCase());
  return named.find(({ saved }) => saved) ?? named[0];
}
