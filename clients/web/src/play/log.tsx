/** What has happened, and the way to take back one's own slip. */
import type { Line } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useLive } from "../live";
import { playerMayUndo, undoOf } from "../live/undo";
import { Button, IconButton, LogLines, undoneIn } from "../ui";

const FEW_LINES = 5;

export function Log(): JSX.Element | null {
  const live = useLive();
  const [all, setAll] = useState(false);
  const lines = live.log.value;
  const undone = undoneIn(lines);
  const canUndo = (line: Line) => playerMayUndo(live.you.value?.member, line, lines);
  if (lines.length === 0) return null;
  return (
    <section class="stack tight">
      <h2 class="eyebrow">Log</h2>
      <LogLines
        lines={all ? lines : lines.slice(-FEW_LINES)}
        action={(line) =>
          canUndo(line) &&
          !undone.has(line.id) && (
            <IconButton
              icon="undo"
              label={`Undo: ${line.text}`}
              onClick={() => live.act(undoOf(line.id, lines))}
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
