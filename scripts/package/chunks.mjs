// A build leaves earlier builds' chunks in place, because a running gateway may yet load them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The chunks that the latest build cannot reach, as paths relative to `dist`. */
export function staleChunks(dist) {
  const stale = new Set(readdirSync(join(dist, "chunks")).filter((name) => name.endsWith(".js")));
  const reached = ["switchyard.js"];
  // The list grows while it is walked.
  for (const file of reached) {
    const code = readFileSync(join(dist, file), "utf8");
    // A chunk's name ends in a hash of its content, so it turns up only where the chunk is imported.
    for (const name of stale) {
      if (!code.includes(name)) continue;
      stale.delete(name);
      reached.push(`chunks/${name}`);
    }
  }
  return [...stale].map((name) => `chunks/${name}`);
}
