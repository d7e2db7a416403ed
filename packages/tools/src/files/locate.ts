// The one way from a path that a model wrote to a file. It follows every link, then applies the rules.
import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { ToolError } from "@switchyard/agent";
import type { Audience } from "@switchyard/protocol";
import * as z from "zod";
import { type Intent, isShared, OWNER_ENTRIES, refusal } from "./audience.ts";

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

export interface FileContext {
  /** Absolute. */
  workspace: string;
  audience: Audience;
  limits?: TaskLimits;
  signal: AbortSignal;
  /** A longer result is clipped, so a tool that can page stays below it. */
  maxResultChars: number;
}

export type FileScope = Pick<FileContext, "workspace" | "audience">;

export interface Location {
  /** Absolute and free of links. The file need not exist. */
  realPath: string;
  /** The paths within the workspace that lead here. An audience needs the right to each. */
  names: string[];
}

const MAX_LINKS = 40;

export const pathSchema = z.string().min(1).max(1024).describe("Relative to the workspace");

/** Throws a `ToolError` unless the path is in the workspace and the audience may use it. */
export function locateFor({ workspace, audience }: FileScope, path: string, intent: Intent): Location {
  const location = locate(workspace, path);
  const reason = refusalAt(location, audience, intent);
  if (reason) throw new ToolError(`Cannot ${intent} ${path}: ${reason}`);
  return location;
}

export function refusalAt({ names }: Location, audience: Audience, intent: Intent): string | undefined {
  return names.map((name) => refusal(name, audience, intent)).find((reason) => reason !== undefined);
}

/** Throws a `ToolError` unless the path is in the workspace. */
export function locate(workspace: string, path: string): Location {
  if (path.includes("\0")) throw new ToolError("The path has a NUL character. Leave it out.");
  const root = followLinks(workspace) ?? workspace;
  const asked = resolve(root, path);
  const realPath = followLinks(asked);
  if (!realPath) throw new ToolError(`${path} is a link that leads in a circle. Use another path.`);

  const realName = nameWithin(root, realPath);
  const meansHome = path === "~" || path.startsWith("~/");
  if (realName === undefined || meansHome) {
    throw new ToolError(`${path} leads outside the workspace. Use a path inside it, such as notes/plan.md.`);
  }
  const askedName = nameWithin(root, asked) ?? nameWithin(workspace, asked) ?? realName;
  const linkedNames = isShared(realName) ? ownerNamesOf(root, realPath) : [];
  return { realPath, names: [askedName, realName, ...linkedNames] };
}

/** The real paths that the owner's entries lead to, where those are links. */
export function ownerLinkTargets(workspace: string): string[] {
  return OWNER_ENTRIES.map((entry) => join(workspace, entry))
    .filter(linkTarget)
    .flatMap((link) => followLinks(link) ?? []);
}

/** When AGENTS.md is a link to CLAUDE.md, the rules of the first must hold for the second. */
function ownerNamesOf(root: string, realPath: string): string[] {
  return OWNER_ENTRIES.flatMap((entry) => {
    const link = join(root, entry);
    const target = linkTarget(link) && followLinks(link);
    if (!target || !nameWithin(root, target)) return [];
    const rest = nameWithin(target, realPath);
    if (rest === undefined) return [];
    return rest === "" ? [entry] : [`${entry}/${rest}`];
  });
}

/** With forward slashes; empty for the folder itself, and undefined outside it. */
function nameWithin(folder: string, path: string): string | undefined {
  const name = relative(folder, path);
  const segments = name.split(sep);
  return segments[0] === ".." || isAbsolute(name) ? undefined : segments.join("/");
}

/** Like `realpath`, but also for what does not exist yet, dangling links included. Undefined for a loop. */
function followLinks(start: string): string | undefined {
  let linksLeft = MAX_LINKS;
  const follow = (path: string): string | undefined => {
    try {
      return realpathSync.native(path);
    } catch {
      // The cause shows again when the file is opened, which happens only inside the workspace.
      const parent = follow(dirname(path));
      if (parent === undefined) return undefined;
      const entry = join(parent, basename(path));
      const target = linkTarget(entry);
      if (target === undefined) return entry;
      linksLeft -= 1;
      return linksLeft < 0 ? undefined : follow(resolve(parent, target));
    }
  };
  return follow(start);
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}
