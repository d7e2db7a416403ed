// From a task's limits to what its sandboxed commands get of the workspace.
import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { memoryEntries, standingInstructions } from "../files/audience.ts";
import { covers, coversEverything, type TaskLimits, withoutFolder } from "../files/limits.ts";
import { baseOf, type FileScope, locate } from "../files/locate.ts";
import { linkedCheckout, repositoryBinds } from "../git/layout.ts";
import type { Confinement } from "./sandbox.ts";

/** Whether a command on the host could break the task's contract. */
export function isBoundByContract(terms: TaskLimits & { isOffline?: boolean }): boolean {
  const { ownedPaths = [""], forbiddenPaths = [], isOffline = false } = terms;
  return isOffline || forbiddenPaths.length > 0 || !ownedPaths.some(coversEverything);
}

/** `binds` has what git needs of the repository, when the working folder is a worktree. */
export function taskConfinement(scope: FileScope, isWritable: boolean): Pick<Confinement, "root" | "binds"> {
  const { audience, limits } = scope;
  const [path, base] = [locate(scope.workspace, "").realPath, baseOf(scope)];
  const folderName = relative(path, base);
  const { ownedPaths = [folderName], forbiddenPaths = [] } = withoutFolder({ ...limits, folder: folderName });
  const writable = isWritable ? ownedPaths : [];

  const isAtRisk = (entry: string): boolean => writable.some((owned) => covers(owned, entry) || covers(entry, owned));
  const memory = limits?.keepsMemory ? memoryEntries(audience) : [];
  for (const entry of memory.filter(isAtRisk)) reserve(join(path, entry));

  const checkout = folderName ? linkedCheckout(scope, base) : undefined;
  const exists = (entry: string): boolean => lstatSync(join(path, entry), { throwIfNoEntry: false }) !== undefined;
  const instructions = limits?.keepsMemory ? standingInstructions(limits).filter(exists) : [];
  const forbidden = [...forbiddenPaths, ...memory, ...instructions, ...(checkout ? [join(folderName, ".git")] : [])];
  return {
    root: { path, audience, folder: folderName ? base : undefined, writable, forbidden },
    binds: checkout ? repositoryBinds(checkout, writable.length > 0) : [],
  };
}

/** A mount needs something to cover. Otherwise every child's new files would show only when its command ends. */
function reserve(memoryEntry: string): void {
  if (lstatSync(memoryEntry, { throwIfNoEntry: false })) return;
  const isFile = memoryEntry.endsWith(".md");
  mkdirSync(isFile ? dirname(memoryEntry) : memoryEntry, { recursive: true });
  if (isFile) writeFileSync(memoryEntry, "", { flag: "a" });
}
