/** What has happened, and the way to take back one's own slip. */
import type { Command, HitpoolError, Line } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Live, useLive } from "../live";
import { playerMayUndo, undoOf } from "../live/undo";
import { Button, IconButton, LogLines, toast, undoneIn } from "../ui";

const FEW_LINES = 5;

function canUndo(live: Live, line: Line): boolean {
  return playerMayUndo(live.you.value?.member, line, live.log.value);
}

function undo(live: Live, line: Line): void {
  live.act(undoOf(line.id, live.log.value));
}

let dismissLast: (() => void) | undefined;

/** Sends a command, then shows what came of it (dice, for one) with an offer to undo it. */
export async function actAndToast(
  live: Live,
  command: Command,
  onError?: (error: HitpoolError) => void,
): Promise<void> {
  const answer = await live.act(command, onError);
  const line = live.log.value.find(({ id }) => id === answer?.action);
  if (!line) return;
  const offer = { label: "Undo", run: () => undo(live, line) };
  dismissLast?.();
  dismissLast = toast(line.text, { icon: "check", action: canUndo(live, line) ? offer : undefined });
}

export function Log(): JSX.Element | null {
  const live = useLive();
  const [all, setAll] = useState(false);
  const lines = live.log.value;
  const undone = undoneIn(lines);
  if (lines.length === 0) return null;
  return (
    <section class="stack tight">
      <h2 class="eyebrow">Log</h2>
      <LogLines
        lines={all ? lines : lines.slice(-FEW_LINES)}
        action={(line) =>
          canUndo(live, line) &&
          !undone.has(line.id) && (
            <IconButton icon="undo" label={`Undo: ${line.text}`} onClick={() => undo(live, line)} />
          )
        }
      />
      {lines.length > FEW_LINES && (
        <Button variant="quiet" icon={all ? "up" : "down"} onClick={() => setAll(!all)}>
          {all ? "Show less" : "Show more"}
        </Button>
      )}
    </section>
  );
}
