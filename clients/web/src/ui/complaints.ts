/**
 * Messages that say why something didn't work. Each goes once the user has gone on: when an action succeeds
 * that they gave after it appeared. One that was given before proves nothing, as they had not yet been told.
 */

const standing = new Set<() => void>();

/** `withdraw` may be called when its message has gone already, and must then leave any newer one alone. */
export function untilUserGoesOn(withdraw: () => void): void {
  standing.add(withdraw);
}

/** Call it as an action is given, and what it returns once that has succeeded. */
export function complaintsSoFar(): () => void {
  const earlier = [...standing];
  return () => {
    for (const withdraw of earlier) if (standing.delete(withdraw)) withdraw();
  };
}
