/**
 * The commands that the server has not answered, oldest first.
 *
 * Each has a storage key of its own, so two tabs never overwrite each other's. A tab that finds another's
 * command may send it too: the id is the same, so it counts once.
 */
import { HitpoolError } from "./errors";
import { randomId } from "./ids";
import type { Command, Pending } from "./types";

const MAX_UNANSWERED = 100;
const MAX_FRAME_BYTES = 64 * 1024;
const DROPPED_SUFFIX = ":dropped";
/** A tab that sleeps for longer than this holds its old commands, so it needs no mark to stop it. */
const DROPPED_MARK_KEPT_MS = 60 * 60_000;

export interface Entry extends Pending {
  /** Its place in the order. That is about the time it was given, but never changes and never goes back. */
  readonly place: number;
  /** Whether it may have reached the server. From then on, its command must not change. */
  readonly sent: boolean;
  /** Only on a turn move: the id of the log's newest turn move when this one was aimed, or "" for none. */
  readonly lastMoveSeen?: string;
}

export type Details = Partial<Pick<Entry, "id" | "label" | "undoes" | "lastMoveSeen">>;

/** It follows from the command's id, so that whichever tab gets the command's answer can find the undo. */
export function idOfUndo(id: string): string {
  return `${id}-undo`;
}

export class Outbox {
  private readonly entries = new Map<string, Entry>();
  /** The ids of commands that came from storage. The tab that gave them may still be open and sending them. */
  private readonly loadedFromStorage = new Set<string>();
  /** The ids of commands that the storage had no room for, or that there is no storage for. */
  private readonly onlyInMemory = new Set<string>();

  constructor(
    private readonly prefix: string,
    private readonly storage?: Storage,
  ) {
    const ids = Object.keys(storage ?? {})
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length));
    const stored = ids.flatMap((id) => this.read(id) ?? []).sort((a, b) => a.place - b.place);
    for (const entry of stored.slice(0, MAX_UNANSWERED)) this.adopt(entry);
    for (const mark of ids.filter((id) => id.endsWith(DROPPED_SUFFIX))) {
      const age = Date.now() - Number(storage?.getItem(prefix + mark));
      if (age > DROPPED_MARK_KEPT_MS) storage?.removeItem(prefix + mark);
    }
  }

  list(): Entry[] {
    return [...this.entries.values()];
  }

  get(id: string): Entry | undefined {
    return this.entries.get(id);
  }

  /** @throws HitpoolError when the server could never answer the command, or too many wait already. */
  add(command: Command, { id = randomId(), ...details }: Details = {}): Entry {
    if (this.entries.size >= MAX_UNANSWERED) {
      throw new HitpoolError("limit", "Too many actions are waiting. Try again once the connection is back.");
    }
    const text = encode({ id, command });
    if (new TextEncoder().encode(text).length > MAX_FRAME_BYTES) {
      throw new HitpoolError("limit", "That is too much to send at once. Shorten it, or send it in parts.");
    }
    // The command is copied, because the caller may change its object later, and the server refuses an id
    // that is sent again with other content.
    const copy = JSON.parse(JSON.stringify(command));
    const at = Date.now();
    const place = Math.max(at, (this.list().at(-1)?.place ?? 0) + 1);
    const entry = { ...details, id, command: copy, at, place, sent: false };
    this.keep(entry);
    return entry;
  }

  update(id: string, changes: Partial<Omit<Entry, "id" | "place">>): void {
    const entry = this.entries.get(id);
    if (entry) this.keep({ ...entry, ...changes });
  }

  /** Makes a command count as given just now. It keeps its place in the order. */
  renew(id: string): void {
    this.update(id, { at: Date.now() });
  }

  remove(id: string): void {
    this.entries.delete(id);
    this.loadedFromStorage.delete(id);
    this.onlyInMemory.delete(id);
    this.storage?.removeItem(this.prefix + id);
  }

  /** Removes a command that was refused or is not wanted, and stops the tab that gave it from sending it. */
  drop(id: string): void {
    const mayBeInAnotherTab = this.loadedFromStorage.has(id);
    this.remove(id);
    if (mayBeInAnotherTab) this.write(id + DROPPED_SUFFIX, Date.now());
  }

  /** Takes on what other tabs have done to these commands, and returns those that must no longer be sent. */
  syncWithOtherTabs(): Entry[] {
    const missing: Entry[] = [];
    for (const entry of this.entries.values()) {
      if (this.onlyInMemory.has(entry.id)) continue;
      const stored = this.read(entry.id);
      if (stored) this.entries.set(entry.id, stored);
      else missing.push(entry);
      const undo = this.read(idOfUndo(entry.id));
      if (undo && !this.entries.has(undo.id)) this.adopt(undo);
    }
    return missing.filter((entry) => !this.isSafeToSendAgain(entry));
  }

  /**
   * For a command that another tab has settled. If the server applied it, sending it again fetches its answer.
   * But the server keeps no record of a refusal, so a command that was refused could apply after all.
   */
  private isSafeToSendAgain({ id, sent, undoes, lastMoveSeen }: Entry): boolean {
    if (this.storage?.getItem(this.prefix + id + DROPPED_SUFFIX)) return false;
    const otherTabMayHaveChangedIt = !sent && (undoes !== undefined || lastMoveSeen !== undefined);
    if (otherTabMayHaveChangedIt) return false;
    const undoNeedsItsAnswer = this.read(idOfUndo(id))?.undoes === id;
    return undoNeedsItsAnswer || !this.loadedFromStorage.has(id);
  }

  private adopt(entry: Entry): void {
    this.entries.set(entry.id, entry);
    this.loadedFromStorage.add(entry.id);
  }

  private keep(entry: Entry): void {
    this.entries.set(entry.id, entry);
    if (this.write(entry.id, entry)) {
      this.onlyInMemory.delete(entry.id);
    } else {
      // This command won't survive a reload. An older copy must not either: it may say that it was never sent.
      this.onlyInMemory.add(entry.id);
      this.storage?.removeItem(this.prefix + entry.id);
    }
  }

  /** Says whether the value was stored. */
  private write(name: string, value: unknown): boolean {
    try {
      this.storage?.setItem(this.prefix + name, JSON.stringify(value));
      return this.storage !== undefined;
    } catch {
      return false;
    }
  }

  private read(id: string): Entry | undefined {
    const text = this.storage?.getItem(this.prefix + id);
    return text ? decode(text) : undefined;
  }
}

export function encode({ id, command }: Pick<Pending, "id" | "command">): string {
  return JSON.stringify({ ...command, id }, (_key, value: unknown) => {
    // The server cannot decode a frame with a lone surrogate, so its refusal might not name the command's id,
    // and the command would stay unanswered for ever.
    if (typeof value === "string" && /\p{Surrogate}/u.test(value)) {
      throw new HitpoolError("invalid", "The text has a broken character, perhaps half an emoji. Retype it.");
    }
    return value;
  });
}

function decode(text: string): Entry | undefined {
  try {
    const entry = JSON.parse(text);
    if (typeof entry.id !== "string" || typeof entry.command.type !== "string") return undefined;
    // An earlier release stored neither of these. Its `serial` orders commands of the same millisecond.
    return { place: entry.at + entry.serial / 1_000, sent: true, ...entry };
  } catch {
    return undefined;
  }
}
