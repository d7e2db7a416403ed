// A build leaves earlier builds' chunks in place, because a running gateway or an open page may yet load them.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";

/** Files here carry a hash of their content in their name, and are loaded by that name. */
const HASHED_FOLDERS = ["chunks/", "console/assets/"];

/** The hashed files that the latest build cannot reach, as paths relative to `dist`. */
export function unusedFiles(dist) {
  const files = readdirSync(dist, { recursive: true }).filter(
    (file) => !/(^|\/)\.|\.(map|tmp)$/.test(file) && statSync(join(dist, file)).isFile(),
  );
  const unused = new Set(files.filter((file) => HASHED_FOLDERS.some((folder) => file.startsWith(folder))));
  const reached = files.filter((file) => !unused.has(file));
  // The list grows while it is walked.
  for (const file of reached) {
    const text = readFileSync(join(dist, file), "utf8");
    for (const candidate of unused) {
      // A compressed copy goes where its original goes.
      if (!text.includes(basename(candidate).replace(/\.(br|gz)$/, ""))) continue;
      unused.delete(candidate);
      reached.push(candidate);
    }
  }
  return [...unused];
}
