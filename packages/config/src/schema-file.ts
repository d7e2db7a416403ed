// Keeps the home's JSON Schema in step with the program.
import { lstatSync, statSync } from "node:fs";
import { replacePrivateFile } from "./files.ts";
import { renderJsonSchema } from "./schema/json-schema.ts";

/**
 * Rewrites the file if it is older than the installed program, so an ordinary start pays for two `stat` calls and no
 * rendering. A file that the operator removed, or replaced with a link, is left so.
 */
export function refreshSchemaFile(file: string): void {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  // An archive can bring any modification time along, but not a change time.
  const installedAt = statSync(new URL(import.meta.url)).ctimeMs;
  if (stats?.isFile() && stats.mtimeMs < installedAt) replacePrivateFile(file, renderJsonSchema());
}
