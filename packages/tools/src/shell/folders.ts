// Where a command works, and where it looks for programs.
import { statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { ToolError } from "@switchyard/agent";
import { attempt } from "../files/disk.ts";
import { type FileScope, locateFor } from "../files/locate.ts";
import { isWithin, realPathOf } from "./paths.ts";
import { SYSTEM_PATH } from "./system-mounts.ts";

/** A real path. Throws a `ToolError` unless it is a folder of the workspace that the audience may see. */
export function workingFolder(scope: FileScope, workdir: string): string {
  const { realPath } = locateFor(scope, workdir, "read");
  if (attempt(`work in ${workdir}`, () => statSync(realPath)).isDirectory()) return realPath;
  throw new ToolError(`Cannot work in ${workdir}: it is a file. Name a folder.`);
}

/** A PATH without the entries through which a file of the workspace could pass for a listed program. */
export function pathWithout(workspace: string, searchPath = ""): string {
  const isSafe = (folder: string): boolean =>
    isAbsolute(folder) && !isWithin(workspace, realPathOf(folder) ?? resolve(folder));
  return searchPath.split(":").filter(isSafe).join(":") || SYSTEM_PATH;
}
