/** Numbers from 0 up to 1, as `Math.random` gives, but the same on every run for the same seed. */
import { createHash } from "node:crypto";

export function seededRandom(seed: number): () => number {
  let drawn = 0;
  return () => createHash("sha256").update(`${seed}:${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}
