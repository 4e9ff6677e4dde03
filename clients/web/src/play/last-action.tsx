/** What the player has just done, and how to put it right if it was a slip. */
import type { Answer, Command, HitpoolError, Line } from "@hitpool/sdk";
import type { JSX } from "preact";
import { type Live, useLive } from "../live";
import { playerMayUndo, undoButton } from "../live/undo";
import { Button, toast, undoneIn } from "../ui";

const ASK_THE_GM = "Wrong? Ask the GM to undo it.";

/** A player's hit on an enemy is the GM's alone to undo. */
function isHitForGmToUndo(live: Live, line: Line): boolean {
  const lines = live.log.value;
  return (
    line.kind === "damage" &&
    !playerMayUndo(live.you.value?.member, line, lines) &&
    !undoneIn(lines).has(line.id)
  );
}

let dismissLast: (() => void) | undefined;

/** Sends a command, then shows what came of it (dice, for one) with an offer to undo it. */
export async function actAndToast(
  live: Live,
  command: Command,
  onError?: (error: HitpoolError) => unknown,
): Promise<Answer | undefined> {
  // The last toast's Undo would otherwise still be on offer, for an action that is no longer the newest.
  dismissLast?.();
  const answer = await live.act(command, onError);
  const line = live.log.value.find(({ id }) => id === answer?.action);
  if (!line) return answer;
  const isNewest = live.unsettled.value.length === 0;
  const canUndo = isNewest && playerMayUndo(live.you.value?.member, line, live.log.value);
  const text = isHitForGmToUndo(live, line) ? `${line.text}. ${ASK_THE_GM}` : line.text;
  dismissLast?.();
  dismissLast = toast(text, { icon: "check", action: canUndo ? undoButton(live, line.id) : undefined });
  return answer;
}

/** Unlike a toast it stays, and it also covers an action that has not been sent yet. */
export function LastAction(): JSX.Element {
  const live = useLive();
  const last = live.lastAction.value;
  const member = live.you.value?.member;
  const ownLine = live.log.value.filter(({ by }) => by === member).at(-1);
  // Offering Undo here would take back an older action than the one that the player has in mind.
  if (!last?.waiting && ownLine && isHitForGmToUndo(live, ownLine)) {
    return (
      <div class="last-action muted small">
        <p class="truncate">{ownLine.text}</p>
        <p>{ASK_THE_GM}</p>
      </div>
    );
  }
  const undo = () => {
    dismissLast?.();
    return live.undoLast();
  };
  return (
    <div class="last-action row muted small">
      {last && (
        <>
          <p class="grow truncate">
            {last.waiting ? "Waiting" : "Last"}: {last.text}
          </p>
          <Button
            variant="quiet"
            icon="undo"
            aria-label={`Undo the last action: ${last.text}`}
            onClick={undo}
          >
            Undo
          </Button>
        </>
      )}
    </div>
  );
}
