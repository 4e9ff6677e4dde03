/** What the sync engine needs from a virtual tabletop. An adapter reads and writes, and decides nothing. */
import type { Reading } from "../protocol";
import type { Creature } from "../types";

/** Hitpool's last write to a token. An adapter stores it whole, and hands it back. */
export interface Mark {
  readonly id: string;
  /** All that the token should then show. */
  readonly wrote: Reading;
  /** The part of that which was new. */
  readonly set: Reading;
}

export interface Token {
  /** Leave out what the game system doesn't have. */
  readonly shows: Omit<Reading, "down">;
  /** The game system computes the maximum, so it is never written. */
  readonly fixedMax?: boolean;
  readonly mark?: Mark;
}

export interface Write {
  readonly ref: string;
  /** Only what must change. `down` marks the token defeated, or clears that. */
  readonly set: Reading;
  /** Must be stored on the token in the same update as the numbers, so that neither lands alone. */
  readonly mark: Mark;
}

export interface Tabletop {
  /** The product and the game in it, such as `foundry:my-world`. */
  readonly id: string;
  /** Whether players' screens need the links, to draw bars. */
  readonly shared?: boolean;
  /** The token as it is now. Nothing, if it is out of reach or this creature's HP must not be put there. */
  read(ref: string, creature: Creature): Token | undefined;
  /** One batch. If it rejects, or a token reads back without its mark, it is tried again. */
  write(writes: readonly Write[]): Promise<void>;
  /**
   * Calls the listener as soon as any token may have changed, before a later change can hide it. Extra
   * calls are harmless, and so are our own writes. Returns a function that stops listening.
   */
  onChange(listener: () => void): () => void;
}
