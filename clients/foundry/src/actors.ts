/**
 * Finding actors and their tokens. A ref is an actor's uuid. Its id would not do, because all unlinked tokens
 * of one monster share that. Nor would the actor object, because Foundry may rebuild it at any time.
 */

export function actorAt(ref: string): Actor | undefined {
  const [kind, id = "", , tokenId = ""] = ref.split(".");
  const actor = kind === "Actor" ? game.actors.get(id) : game.scenes.get(id)?.tokens.get(tokenId)?.actor;
  return actor?.uuid === ref ? actor : undefined;
}

export function combatantsOf(ref: string): Combatant[] {
  return game.combats.contents.flatMap(({ combatants }) =>
    combatants.filter(({ actor }) => actor?.uuid === ref),
  );
}

/** The token of this actor on the scene in view. */
export function tokenInView(ref: string): TokenDocument | undefined {
  return canvas.scene?.tokens.find(({ actor }) => actor?.uuid === ref);
}

/** An actor that the GM has picked out, under the name that it has on the map. */
export interface Candidate {
  ref: string;
  name: string;
  actor: Actor;
  hidden: boolean;
}

export function selectedTokens(): Candidate[] {
  return candidates((canvas.tokens?.controlled ?? []).map(({ document }) => document));
}

export function currentCombat(): Candidate[] {
  return candidates(game.combat?.combatants.contents.map((each) => each.token ?? each) ?? []);
}

/** Linked tokens of one actor share its HP, so they are one candidate. */
function candidates(pieces: readonly (TokenDocument | Combatant)[]): Candidate[] {
  const found = new Map<string, Candidate>();
  for (const { actor, name, hidden } of pieces) {
    const ref = actor?.uuid;
    if (!ref) continue;
    const secret = hidden || combatantsOf(ref).some((combatant) => combatant.hidden);
    found.set(ref, {
      ref,
      actor,
      name: name || actor.name,
      hidden: secret && found.get(ref)?.hidden !== false,
    });
  }
  return [...found.values()];
}
