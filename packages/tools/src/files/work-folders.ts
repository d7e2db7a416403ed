// Folders that the gateway makes for a run to work in, under the rules of the file tools. Each throws a `ToolError`.
import { mkdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { attempt, explained, makeIgnoredFolder, replaceAnySize } from "./disk.ts";
import { type FileScope, locateFor } from "./locate.ts";

/** The folder need not exist. Gives its real path. */
export function requireUsableFolder(scope: FileScope, folder: string): string {
  return locateFor(scope, folder || ".", "change").realPath;
}

export function makeFolder(scope: FileScope, folder: string): void {
  const realPath = requireUsableFolder(scope, folder);
  attempt(`make the folder ${folder}`, () => mkdirSync(realPath, { recursive: true }));
}

/** Its folder stays out of the commits of any repository around it. */
export function placeInput(scope: FileScope, path: string, bytes: Uint8Array): void {
  const { realPath } = locateFor(scope, path, "change");
  attempt(`save ${path}`, () => {
    makeIgnoredFolder(requireUsableFolder(scope, dirname(path)));
    replaceAnySize(realPath, bytes);
  });
}

/** A link in its place is removed, and not followed. */
export async function removeFolder(scope: FileScope, folder: string): Promise<void> {
  const path = join(requireUsableFolder(scope, dirname(folder)), basename(folder));
  await rm(path, { recursive: true, force: true }).catch((error: unknown) => {
    throw explained(`remove ${folder}`, error);
  });
}
