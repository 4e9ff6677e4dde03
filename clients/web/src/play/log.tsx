/** What has happened, and the way to take back one's own slip. */
import type { Command, Line } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Live, useLive } from "../live";
import { Button, IconButton, LogLines, toast, undoneIn } from "../ui";

const FEW_LINES = 5;

function canUndo(live: Live, line: Line): boolean {
  return !!line.undoable && line.by === live.you.value?.member;
}

let dismissLast: (() => void) | undefined;

/** Sends a command, then shows what came of it (dice, for one) with an offer to undo it. */
export async function actAndToast(live: Live, command: Command): Promise<void> {
  const answer = await live.act(command);
  const line = live.log.value.find(({ id }) => id === answer?.action);
  if (!line) return;
  const undo = { label: "Undo", run: () => live.act({ type: "undo", action: line.id }) };
  dismissLast?.();
  dismissLast = toast(line.text, { icon: "check", action: canUndo(live, line) ? undo : undefined });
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
            <IconButton
              icon="undo"
              label={`Undo: ${line.text}`}
              onClick={() => live.act({ type: "undo", action: line.id })}
            />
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
