/** The GM's log, with undo on each line, and older pages on request. */

import type { Line } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { undoOf } from "../../live/undo";
import { Button, Chip, IconButton, LogLines, toastError } from "../../ui";
import { useRoom } from "../room";

/** A snapshot carries this many lines, so a shorter log is the whole log. */
const SNAPSHOT_LINES = 50;

export function LogPanel(): JSX.Element {
  const { live, act } = useRoom();
  const recent = live.log.value;
  const [fetched, setFetched] = useState<{ before?: string; lines: Line[]; ended?: boolean }>({ lines: [] });
  // Older pages are kept only while they end where the recent lines start. After a reconnect those may start
  // later, and showing both would hide a gap.
  const older = fetched.before === recent[0]?.id ? fetched : { lines: [], ended: false };
  const lines = [...older.lines, ...recent];
  const fetchOlder = (): Promise<void> =>
    live.api
      .log(live.room, lines[0]?.id)
      .then(
        ({ log }) =>
          setFetched({ before: recent[0]?.id, lines: [...log, ...older.lines], ended: log.length === 0 }),
        toastError,
      );

  if (lines.length === 0) return <p class="muted">Every change is listed here, and can be undone here.</p>;
  return (
    <>
      <LogLines
        lines={lines}
        action={(line, undone) =>
          !undone && (
            <div class="log-actions">
              {line.repeats && <Chip tone="accent">Twice?</Chip>}
              {line.undoable && (
                <IconButton
                  icon="undo"
                  label={`Undo: ${line.text}`}
                  onClick={() => act(undoOf(line.id, lines))}
                />
              )}
            </div>
          )
        }
      />
      {recent.length >= SNAPSHOT_LINES && !older.ended && (
        <Button onClick={fetchOlder}>Show older lines</Button>
      )}
    </>
  );
}
