import { createHash } from "node:crypto";

/** Numbers from 0 up to 1. The same seed gives the same series. */
export function seeded(seed: string): () => number {
  let drawn = 0;
  return () => createHash("sha256").update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}
