/** What the button on a line of the GM's log does. */

import type { Command, Line } from "@hitpool/sdk";
import { undoOf } from "../../live/undo";

/** Undoes a line that stands, or redoes one that doesn't. Undefined if the line allows neither. */
export function reversalOf(line: Line, undone: boolean, lines: readonly Line[]): Command | undefined {
  if (!undone) return line.undoable ? undoOf(line.id, lines) : undefined;
  // An undo that has been undone is a redo's doing, and the line of the first action has the button for that.
  if (line.undoes) return undefined;
  const undo = lines.filter((later) => later.undoes === line.id || later.undone?.includes(line.id)).at(-1);
  return undo && { type: "undo", action: undo.id };
}
