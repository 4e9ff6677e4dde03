/** The GM's log, with undo or redo on each line, and older pages on request. It is one stop for Tab. */

import type { Line } from "@hitpool/sdk";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, Chip, classes, Dialog, IconButton, LogLines, toastError } from "../../ui";
import { closeDialog, openDialog, sidePanel, wide } from "../navigation";
import { useRoom } from "../room";
import { reversalOf } from "./log-undo";
import { useSteadyLine } from "./steady-line";

/** A snapshot carries this many lines, so a shorter log is the whole log. */
const SNAPSHOT_LINES = 50;

const focusWanted = signal(false);

/** Opens the log, and focuses its newest line. */
export function focusLog(): void {
  focusWanted.value = true;
  if (wide.value) {
    sidePanel.value = "Log";
    return;
  }
  openDialog(
    <Dialog title="Log" onClose={closeDialog}>
      <LogPanel />
    </Dialog>,
  );
}

/** Handles the log's own keys, and keeps them from the page's shortcuts. */
function pressKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  const key = event.key.toLowerCase();
  const moves: Record<string, number> = {
    arrowup: at - 1,
    arrowdown: at + 1,
    home: 0,
    end: buttons.length - 1,
  };
  const move = moves[key];
  if (move !== undefined) buttons[move]?.focus();
  else if (key !== "enter" && key !== "u") return;
  // A held key must not undo and redo by turns.
  else if (!event.repeat) buttons[at]?.click();
  event.preventDefault();
  event.stopPropagation();
}

/** The lines to show, oldest first, and a way to get more of them unless these are all. */
function useLines(): { lines: Line[]; fetchOlder: (() => Promise<void>) | undefined } {
  const { live } = useRoom();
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
  return { lines, fetchOlder: recent.length >= SNAPSHOT_LINES && !older.ended ? fetchOlder : undefined };
}

export function LogPanel(): JSX.Element {
  const { act } = useRoom();
  const { lines, fetchOlder } = useLines();
  const scroller = useRef<HTMLDivElement>(null);
  const [focused, setFocused] = useState<string>();
  const tabStop = lines.find(({ id }) => id === focused) ?? lines.at(-1);
  useSteadyLine(scroller);
  useLayoutEffect(() => {
    if (!focusWanted.value) return;
    focusWanted.value = false;
    // This waits for a dialog around the log to open, since nothing in a closed one can be focused.
    queueMicrotask(() => scroller.current?.querySelector("button")?.focus());
  }, [focusWanted.value]);

  const lineButton = (line: Line, undone: boolean): JSX.Element => {
    const command = reversalOf(line, undone, lines);
    const verb = undone ? "Redo" : "Undo";
    // A line that can't be undone has an idle button, so that the arrow keys stop on it too.
    return (
      <div class="log-actions">
        {line.repeats && !undone && <Chip tone="accent">Twice?</Chip>}
        <IconButton
          icon="undo"
          class={classes(undone && "log-redo", !command && "log-idle")}
          label={command ? `${verb}: ${line.text}` : line.text}
          {...(!command && { "aria-disabled": true })}
          tabIndex={line === tabStop ? 0 : -1}
          // A click leaves the focus where it was, so that U goes on undoing the last action, not this line.
          onMouseDown={(event) => event.preventDefault()}
          onFocus={() => setFocused(line.id)}
          onBlur={() => setFocused(undefined)}
          onClick={() => command && act(command)}
        />
      </div>
    );
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come up from the buttons inside
    <div ref={scroller} class="log-scroller" onKeyDown={pressKey}>
      <div class="stack">
        {lines.length === 0 ? (
          <p class="muted">Every change is listed here, and can be undone here.</p>
        ) : (
          <LogLines lines={lines} action={lineButton} />
        )}
        {fetchOlder && (
          <Button tabIndex={-1} onClick={fetchOlder}>
            Show older lines
          </Button>
        )}
      </div>
    </div>
  );
}
