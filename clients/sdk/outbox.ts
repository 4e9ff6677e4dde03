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

interface Entry extends Pending {
  /** Orders commands given in the same millisecond. */
  readonly serial: number;
}

export class Outbox {
  private readonly entries = new Map<string, Entry>();
  /**
   * The ids of commands that came from storage. The tab that gave them may still be open and sending them.
   */
  private readonly loadedFromStorage = new Set<string>();
  private serial = 0;

  constructor(
    private readonly prefix: string,
    private readonly storage?: Storage,
  ) {
    for (const entry of this.stored().slice(0, MAX_UNANSWERED)) {
      this.entries.set(entry.id, entry);
      this.loadedFromStorage.add(entry.id);
    }
  }

  list(): Pending[] {
    return [...this.entries.values()];
  }

  get(id: string): Pending | undefined {
    return this.entries.get(id);
  }

  /** @throws HitpoolError when the server could never answer the command, or too many wait already. */
  add(command: Command): Pending {
    if (this.entries.size >= MAX_UNANSWERED) {
      throw new HitpoolError("limit", "Too many actions are waiting. Try again once the connection is back.");
    }
    const id = randomId();
    const text = encode({ id, command });
    if (new TextEncoder().encode(text).length > MAX_FRAME_BYTES) {
      throw new HitpoolError("limit", "That is too much to send at once. Shorten it, or send it in parts.");
    }
    // The command is copied, because the caller may change its object later, and the server refuses an id
    // that is sent again with other content.
    const entry = { id, command: JSON.parse(JSON.stringify(command)), at: Date.now(), serial: this.serial++ };
    this.keep(entry);
    return entry;
  }

  /** Makes a command count as given just now. */
  renew(id: string): void {
    const entry = this.entries.get(id);
    if (entry) this.keep({ ...entry, at: Date.now(), serial: this.serial++ });
  }

  remove(id: string): void {
    this.entries.delete(id);
    this.loadedFromStorage.delete(id);
    this.storage?.removeItem(this.prefix + id);
  }

  /**
   * Drops the commands that another tab has had answered, and so has removed from storage. The server keeps
   * no record of a refusal, so sending a refused command again could apply it after all.
   */
  dropSettledElsewhere(): void {
    for (const id of this.loadedFromStorage) {
      if (this.storage?.getItem(this.prefix + id) === null) this.remove(id);
    }
  }

  private keep(entry: Entry): void {
    this.entries.set(entry.id, entry);
    try {
      this.storage?.setItem(this.prefix + entry.id, JSON.stringify(entry));
    } catch {
      // Full storage only means that this command won't survive a reload.
    }
  }

  private stored(): Entry[] {
    return Object.entries<string>(this.storage ?? {})
      .filter(([key]) => key.startsWith(this.prefix))
      .flatMap(([, text]) => decode(text))
      .sort((a, b) => a.at - b.at || a.serial - b.serial);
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

function decode(text: string): Entry[] {
  try {
    const entry = JSON.parse(text);
    return typeof entry.id === "string" && typeof entry.command.type === "string" ? [entry] : [];
  } catch {
    return [];
  }
}
