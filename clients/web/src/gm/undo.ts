/**
 * Which action to name in an `undo` command. The server undoes each action only once, so an action that was
 * undone and then redone is taken back by undoing that redo.
 */

import type { Command, Line } from "@hitpool/sdk";
import { undoneIn } from "../ui";

export function undoOf(line: Line, lines: readonly Line[]): Command {
  let action = line.id;
  for (const later of lines) {
    if (later.undoes === action) action = later.id;
  }
  return { type: "undo", action };
}

/** The newest action that still stands. Undoing again and again therefore walks back through the log. */
export function lastUndoable(lines: readonly Line[]): Line | undefined {
  const undone = undoneIn(lines);
  return lines.filter((line) => line.undoable && !line.undoes && !undone.has(line.id)).at(-1);
}
