// A workspace as the operator sees it: every audience's files, but nothing outside it.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { attempt, readWhole, replaceWhole } from "./disk.ts";
import { locate } from "./locate.ts";

export interface WorkspaceEntry {
  name: string;
  path: string;
  isFolder: boolean;
  size: number;
  changedAt: number;
}

/** Folders first. Like the rest of this file, it throws a ToolError with the cause. */
export function listWorkspace(workspace: string, path: string): WorkspaceEntry[] {
  const { realPath } = locate(workspace, path);
  const entries = attempt(`list ${path || "the workspace"}`, () => readdirSync(realPath, { withFileTypes: true })).map(
    (entry) => {
      // A link is not followed, since it may lead outside.
      const stats = entry.isSymbolicLink()
        ? undefined
        : statSync(join(realPath, entry.name), { throwIfNoEntry: false });
      const { name } = entry;
      return {
        name,
        path: posix.join(path, name),
        isFolder: entry.isDirectory(),
        size: stats?.size ?? 0,
        changedAt: stats?.mtimeMs ?? 0,
      };
    },
  );
  return entries.sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || (a.name < b.name ? -1 : 1));
}

/** Nothing when the file does not exist. */
export function readWorkspaceFile(workspace: string, path: string): Buffer | undefined {
  const { realPath } = locate(workspace, path);
  return existsSync(realPath) ? attempt(`read ${path}`, () => readWhole(realPath)) : undefined;
}

export function writeWorkspaceFile(workspace: string, path: string, bytes: Buffer): void {
  const { realPath } = locate(workspace, path);
  attempt(`save ${path}`, () => replaceWhole(realPath, bytes));
}

export function fileVersion(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex").slice(0, 16);
}
