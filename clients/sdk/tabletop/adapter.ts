/** What the sync engine needs from a virtual tabletop. An adapter reads and writes, and decides nothing. */
import type { Reading } from "../protocol";
import type { Creature } from "../types";

/**
 * A record of Hitpool's last write to a token, kept on that token so that any tab can tell the write from a
 * person's edit. An adapter stores it whole, and hands it back from `read`.
 */
export interface Mark {
  readonly id: string;
  /** All that the token should then show. */
  readonly wrote: Reading;
  /** The part of `wrote` that the write changed. */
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
  /** Only what must change. `down` says whether the token is to be shown as defeated. */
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
   * Calls the listener as soon as any token may have changed, so that the engine reads an edit before a write
   * replaces it. Extra calls are harmless, and so are calls for Hitpool's own writes. Returns a function that
   * stops listening.
   */
  onChange(listener: () => void): () => void;
}
