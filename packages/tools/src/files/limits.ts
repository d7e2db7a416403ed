// What a task's contract lets it change. Pure: names are relative to the task's working folder.
import { posix } from "node:path";
import { fold } from "./audience.ts";

/** What a task's contract adds to the rules of its audience. Paths are relative to `folder`. */
export interface TaskLimits {
  /** Within the workspace. Paths are resolved against it, and cannot leave it. */
  folder?: string;
  /** Absent: any path. */
  ownedPaths?: string[];
  forbiddenPaths?: string[];
  /** It may not change memory files. */
  keepsMemory?: boolean;
}

export function coversEverything(entry: string): boolean {
  return entry === "" || entry === ".";
}

/** Exact, since on most systems another spelling is another file. */
export function covers(entry: string, name: string): boolean {
  return coversEverything(entry) || `${name}/`.normalize().startsWith(posix.join(entry, "/").normalize());
}

/** For a ban, which must hold under every spelling that some system takes for the same file. */
export function coversAnySpelling(entry: string, name: string): boolean {
  return covers(fold(entry), fold(name));
}

export function ownershipInWords({ ownedPaths }: TaskLimits): string {
  if (!ownedPaths || ownedPaths.some(coversEverything)) return "Report the change that you would make instead.";
  if (ownedPaths.length === 0) return "This task is read-only: it owns no paths. Report the change instead.";
  return `This task owns only: ${ownedPaths.join(", ")}. Report any other change instead.`;
}

/** The same limits for paths that are relative to the workspace, as those of memory are. */
export function withoutFolder({ folder = "", ...limits }: TaskLimits = {}): TaskLimits {
  const rebased = (entry: string): string => posix.join(folder, entry);
  return {
    ...limits,
    ownedPaths: limits.ownedPaths?.map(rebased),
    forbiddenPaths: limits.forbiddenPaths?.map(rebased),
  };
}
