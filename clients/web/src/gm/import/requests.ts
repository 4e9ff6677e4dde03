/** An import as the requests that carry it, and the commands that take it back. */

import { type Ack, type Command, HitpoolError, type Import, type Row, randomId } from "@hitpool/sdk";
import { isLoose } from "./picks";

/** A long request would hold up the room's fight, and a large one the server's store. */
export const ROWS_PER_REQUEST = 200;
export const BYTES_PER_REQUEST = 500_000;
const ENTRIES_PER_COMMAND = 500;

type Request = Omit<Import, "type">;

export interface Arrived {
  /** The action that made the creatures, if any were made. */
  action?: string | undefined;
  creatures: readonly string[];
  /** The first of the new encounters. */
  encounter?: string | undefined;
  /** Those that are new to the bestiary. */
  entries: readonly string[];
  /** How many of the rows that were only for the bestiary it had before. */
  alreadyHad: number;
}

export function nothingArrived(): Arrived {
  return { creatures: [], entries: [], alreadyHad: 0 };
}

/**
 * All creatures go in the first request, so that one undo takes them back. The rows that are only for the
 * bestiary follow in parts. Each request's id follows from the import's, so a second try gets the first's answers.
 * `earlier` is what an earlier try is known to have added.
 */
export async function sendImport(
  post: (request: Request) => Promise<Ack>,
  whole: Request,
  earlier: Arrived,
  onPart: (soFar: Arrived, rowsDone: number) => void,
): Promise<Arrived> {
  const forBestiary = whole.into === "bestiary" ? whole.rows.filter(isLoose) : [];
  const made = whole.into === "bestiary" ? whole.rows.filter((row) => !isLoose(row)) : whole.rows;
  let arrived = { ...earlier, alreadyHad: 0 };
  const addEntries = ({ result }: Ack): void => {
    arrived = { ...arrived, entries: [...new Set([...arrived.entries, ...(result.entries ?? [])])] };
  };
  if (made.length > 0) {
    const ack = await post({ ...whole, rows: made }).catch(adviseFewerRows);
    const { creatures = [], encounter } = ack.result;
    arrived = { ...arrived, action: ack.action, creatures, encounter };
    addEntries(ack);
  }
  let done = 0;
  for (const rows of inParts(forBestiary)) {
    onPart(arrived, made.length + done);
    const part = { id: `${whole.id}-${done}`, into: whole.into, source: whole.source, rows };
    const ack = await post(part).catch((error: unknown) => {
      // The GM has changed the rows since an earlier try. A new id is safe, as the bestiary skips what it has.
      if (isReusedId(error)) return post({ ...part, id: randomId() });
      throw error;
    });
    addEntries(ack);
    arrived.alreadyHad += rows.length - (ack.result.entries?.length ?? 0);
    done += rows.length;
  }
  return arrived;
}

/** The server's refusal is worded for any command, so it doesn't say what to do in this dialog. */
function adviseFewerRows(error: unknown): never {
  if (!(error instanceof HitpoolError && error.code === "limit")) throw error;
  const message = `Nothing was imported. ${error.message} To import fewer rows, untick some.`;
  throw new HitpoolError(error.code, message, error.field);
}

/** The same rows always give the same parts. */
function inParts(rows: readonly Row[]): Row[][] {
  const encoder = new TextEncoder();
  const parts: Row[][] = [];
  let partBytes = 0;
  for (const row of rows) {
    const rowBytes = encoder.encode(JSON.stringify(row)).length;
    const last = parts.at(-1);
    if (last && last.length < ROWS_PER_REQUEST && partBytes + rowBytes <= BYTES_PER_REQUEST) {
      last.push(row);
      partBytes += rowBytes;
    } else {
      parts.push([row]);
      partBytes = rowBytes;
    }
  }
  return parts;
}

export function isReusedId(error: unknown): boolean {
  return error instanceof HitpoolError && error.code === "conflict" && error.field === "id";
}

/** `undo` leaves the bestiary as it is, so the new entries are deleted too. */
export function undoCommands({ action, entries }: Arrived): Command[] {
  const commands: Command[] = action ? [{ type: "undo", action }] : [];
  for (let done = 0; done < entries.length; done += ENTRIES_PER_COMMAND)
    commands.push({ type: "delete_entries", entries: entries.slice(done, done + ENTRIES_PER_COMMAND) });
  return commands;
}

/** Takes each command off `commands` as it is applied, so that after a failure another try goes on from there. */
export async function undoImport(
  act: (command: Command) => Promise<unknown>,
  commands: Command[],
): Promise<boolean> {
  for (const command of [...commands]) {
    if (!(await act(command))) return false;
    commands.shift();
  }
  return true;
}
