/** A virtual tabletop in memory, which any number of syncing tabs may share. Its writes take time to land. */
import type { Mark, Reading, Tabletop, Write } from "@hitpool/sdk";

export interface MemoryToken {
  shows: Reading & { hp: number };
  fixedMax?: boolean;
  down?: boolean;
  mark?: Mark;
}

export class MemoryTabletop implements Tabletop {
  readonly id = "memory:world";
  readonly tokens = new Map<string, MemoryToken>();
  /** What each call of `write` was given, failed calls included. */
  readonly batches: (readonly Write[])[] = [];
  private readonly listeners = new Set<() => void>();
  private readonly interruptions: (() => unknown)[] = [];

  token(ref: string): MemoryToken {
    const token = this.tokens.get(ref);
    if (!token) throw new Error(`No token has the ref ${ref}.`);
    return token;
  }

  /** Changes a token's HP as a person would. Real tabletops may announce that twice, or not at all. */
  edit(ref: string, change: number, { announcements = 1 } = {}): void {
    this.token(ref).shows.hp += change;
    for (let made = 0; made < announcements; made++) this.announce();
  }

  /** Runs just before the next write lands. If it throws, that write fails. */
  beforeNextWrite(interruption: () => unknown): void {
    this.interruptions.push(interruption);
  }

  read(ref: string): MemoryToken | undefined {
    return structuredClone(this.tokens.get(ref));
  }

  async write(writes: readonly Write[]): Promise<void> {
    this.batches.push(writes);
    await new Promise((resolve) => setTimeout(resolve));
    await this.interruptions.shift()?.();
    for (const { ref, set, mark } of writes) {
      const { down, ...numbers } = set;
      const token = this.token(ref);
      Object.assign(token, { mark, down: down ?? token.down, shows: { ...token.shows, ...numbers } });
      this.announce();
    }
  }

  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }
}
