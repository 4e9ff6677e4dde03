/** Passes on that a token was hidden, revealed or deleted. Only the syncing tab does so. */
import { actorAt } from "./actors";
import { messageOf, notify } from "./notify";
import { currentPairing, onSession, type Pairing, viewOf } from "./session";

/**
 * Whether each ref was hidden or revealed, until Hitpool shows the same. Every GM's tab keeps this, because
 * any of them may become the one that syncs.
 */
const unsentHidden = new Map<string, boolean>();
/** Whether something may have been deleted since this tab last looked. */
let deletionsUnchecked = true;

export function forwardTokenChanges(): void {
  Hooks.on("updateToken", (token, changed) => {
    if ("hidden" in changed) noteHidden(token.actor, token.hidden);
    if ("actorLink" in changed || "actorId" in changed) checkDeletionsSoon();
  });
  Hooks.on("updateCombatant", (combatant, changed) => {
    if ("hidden" in changed)
      noteHidden(combatant.actor, combatant.hidden || Boolean(combatant.token?.hidden));
  });
  for (const hook of ["deleteToken", "deleteActor", "deleteScene"] as const)
    Hooks.on(hook, checkDeletionsSoon);
  onSession(sendTokenChanges);
}

function noteHidden(actor: Actor | null, hidden: boolean): void {
  if (actor?.uuid && currentPairing()) unsentHidden.set(actor.uuid, hidden);
  sendTokenChanges();
}

function checkDeletionsSoon(): void {
  deletionsUnchecked = true;
  // Deleting many tokens fires a hook for each. Waiting for them all unlinks them in one command.
  queueMicrotask(sendTokenChanges);
}

function sendTokenChanges(): void {
  const pairing = currentPairing();
  if (!pairing?.sync.writing) deletionsUnchecked = true;
  if (pairing?.sync.connection.state.status !== "live") return;
  sendHidden(pairing);
  if (!deletionsUnchecked || !pairing.sync.writing) return;
  deletionsUnchecked = false;
  pairing.sync.unlink(pairing.sync.links.flatMap(([, { ref }]) => (actorAt(ref) ? [] : ref))).catch(warn);
}

function sendHidden(pairing: Pairing): void {
  const { links, writing, connection } = pairing.sync;
  for (const [ref, hidden] of unsentHidden) {
    const id = links.find(([, link]) => link.ref === ref)?.[1].creature ?? "";
    const creature = viewOf(pairing)?.creatures[id];
    // While an earlier edit is unanswered, the view may be about to change, so comparing with it could miss a
    // token that was toggled twice. The answer to that edit calls this again.
    if (connection.state.unanswered.some(({ command }) => command.type === "edit_creature")) return;
    const differs = creature && creature.kind !== "hunter" && creature.hidden !== hidden;
    if (!differs || writing) unsentHidden.delete(ref);
    if (differs && writing) connection.send({ type: "edit_creature", creature: id, hidden }).catch(warn);
  }
}

function warn(error: unknown): void {
  notify("warn", messageOf(error));
}
