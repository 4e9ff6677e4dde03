/** Which action to name in an `undo` command. */

import type { Command, Line, Pending, State } from "@hitpool/sdk";
import { undoneIn } from "../ui/log";
import type { ToastAction } from "../ui/toasts";
import type { Live } from "./live";

/** After these, a player's older actions are no longer on offer: a stray tap would reach back into the past. */
const ENDS_A_SCENE = ["end_encounter", "rest"];

/**
 * These only mirror a tabletop. Undoing one would be put straight back, reveal a hidden enemy, or take back
 * what followed from the GM's hit in place of the hit. So Undo passes over them, and the log still offers it.
 */
const MIRRORS_A_TABLETOP = ["sync_combat", "sync_tokens"];

function isForUndoButton({ undoable, kind }: Line): boolean {
  return !!undoable && !MIRRORS_A_TABLETOP.includes(kind);
}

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

/** A toast's Undo button. The toast goes if the action is undone in another way. */
export function undoButton(live: Live, action: string): ToastAction {
  return {
    label: "Undo",
    run: () => live.act(undoOf(action, live.log.value)),
    isDone: () => undoneIn(live.log.value).has(action),
  };
}

/** A player may name only their own actions, so what the GM has redone is the GM's to undo. */
export function playerMayUndo(member: string | undefined, line: Line, lines: readonly Line[]): boolean {
  const named = latestRedo(line.id, lines) ?? line;
  return line.by === member && named.by === member && !!named.undoable;
}

/** The newest action that still stands. Undoing again and again therefore walks back through the log. */
export function lastUndoable(lines: readonly Line[]): Line | undefined {
  const undone = undoneIn(lines);
  return lines.filter((line) => isForUndoButton(line) && !line.undoes && !undone.has(line.id)).at(-1);
}

/**
 * What Undo takes back next: the newest waiting action, or else the newest in the log that no waiting undo
 * names. For a player that is their own newest, and nothing if that is not theirs to undo.
 */
export function nextToUndo({ waiting, log, you }: State): { pending?: Pending; line?: Line } {
  const takenBack = new Set(waiting.map(({ undoes }) => undoes));
  const pending = waiting.filter(({ id, command }) => command.type !== "undo" && !takenBack.has(id)).at(-1);
  if (pending) return { pending };

  const named = new Set(waiting.flatMap(({ command }) => (command.type === "undo" ? [command.action] : [])));
  const undone = undoneIn(log);
  const standing = log
    .filter((line) => !line.undoes && !undone.has(line.id))
    .filter((line) => named.size === 0 || !named.has(latestRedo(line.id, log)?.id ?? line.id));
  if (you?.role === "gm") return { line: standing.filter(isForUndoButton).at(-1) };
  const own = standing
    .filter(({ by, kind }) => (by === you?.member && kind !== "roll_dice") || ENDS_A_SCENE.includes(kind))
    .at(-1);
  return own && playerMayUndo(you?.member, own, log) ? { line: own } : {};
}
