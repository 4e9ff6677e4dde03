/** Which action to name in an `undo` command. */

import type { Command, Line } from "@hitpool/sdk";
import { undoneIn } from "../ui/log";

/**
 * The server lets each action be named only once. So one that was undone and then redone is taken back by
 * naming that redo. The others in `redone` came back along with the first, and were not named.
 */
function latestRedo(action: string, lines: readonly Line[]): Line | undefined {
  return lines.filter(({ redone }) => redone?.[0] === action).at(-1);
}

/** If the action stands undone already, the server refuses this. It never redoes it. */
export function undoOf(action: string, lines: readonly Line[]): Command {
  return { type: "undo", action: latestRedo(action, lines)?.id ?? action };
}

/** A player may name only their own actions, so what the GM has redone is the GM's to undo. */
export function playerMayUndo(member: string | undefined, line: Line, lines: readonly Line[]): boolean {
  const named = latestRedo(line.id, lines) ?? line;
  return line.by === member && named.by === member && !!named.undoable;
}

/** The newest action that still stands. Undoing again and again therefore walks back through the log. */
export function lastUndoable(lines: readonly Line[]): Line | undefined {
  const undone = undoneIn(lines);
  return lines.filter((line) => line.undoable && !line.undoes && !undone.has(line.id)).at(-1);
}
