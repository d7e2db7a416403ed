// The folder that a sandboxed command works in, as its audience may see and change it.
import { type Dirent, mkdirSync, readdirSync, readlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Audience } from "@switchyard/protocol";
import { privateFolder } from "../files/audience.ts";
import { AUDIENCE_ROOTS, Guarded } from "./guarded.ts";
import { isWithin, realPathOf } from "./paths.ts";
import { Stage } from "./stage.ts";

export interface WorkingRoot {
  /** A real path. */
  path: string;
  /** For a workspace, whose rules then hold. Any other folder is mounted whole. */
  audience?: Audience;
  /** Everything, or only these existing paths within it. The audience's rules still narrow either. */
  writable: "all" | readonly string[];
}

export interface Mounts {
  args: string[];
  finish?: () => string[];
}

export function bind(path: string, isWritable: boolean): string[] {
  return [isWritable ? "--bind-try" : "--ro-bind-try", path, path];
}

export function rootMounts({ path: root, audience, writable }: WorkingRoot): Mounts {
  const isWritable = writable === "all";
  const named = isWritable ? [] : writable.flatMap((name) => realPathWithin(root, name));
  if (!audience) return { args: [...bind(root, isWritable), ...named.flatMap((path) => bind(path, true))] };

  for (const name of [...AUDIENCE_ROOTS, privateFolder(audience)]) mkdirSync(join(root, name), { recursive: true });
  const guarded = new Guarded(root, audience);
  const own = realPathWithin(root, privateFolder(audience));
  const isOwn = (path: string): boolean => own.some((folder) => isWithin(folder, path));
  const granted = named.filter((path) => isOwn(path) || guarded.accessTo(path) === "change");
  const audienceRoots = AUDIENCE_ROOTS.flatMap((name) => realPathWithin(root, name));

  const top = audience.isOwner ? { args: bind(root, isWritable) } : sharedPart(root, guarded, isWritable);
  const args = [
    ...top.args,
    ...audienceRoots.flatMap((folder) => ["--tmpfs", folder]),
    ...own.flatMap((folder) => bind(folder, isWritable)),
    ...granted.flatMap((path) => bind(path, true)),
    ...[...audienceRoots, ...(audience.isOwner || isWritable ? [] : [root])].flatMap((path) => ["--remount-ro", path]),
  ];
  return { ...top, args };
}

/** What anybody but the owner gets of the workspace, entry by entry. */
function sharedPart(root: string, guarded: Guarded, isWritable: boolean): Mounts {
  const entries = readdirSync(root, { withFileTypes: true });
  const mountsOf = (entry: Dirent): string[] => entryMounts(root, entry, guarded, isWritable);
  if (!isWritable) return { args: ["--tmpfs", root, ...entries.flatMap(mountsOf)] };

  const stage = new Stage(root);
  const mayChange = (name: string): boolean => guarded.accessTo(join(root, name)) === "change";
  const args = ["--bind", stage.path, root];
  const mounted = new Set(AUDIENCE_ROOTS);
  for (const entry of entries) {
    if (!entry.isDirectory() && mayChange(entry.name) && stage.link(entry.name)) continue;
    const mounts = mountsOf(entry);
    if (mounts.length > 0) mounted.add(entry.name);
    args.push(...mounts);
  }
  return { args, finish: () => stage.carryOver(mounted, mayChange) };
}

function entryMounts(folder: string, entry: Dirent, guarded: Guarded, isWritable: boolean): string[] {
  const path = join(folder, entry.name);
  const access = guarded.accessTo(path);
  if (access === "hidden") return [];
  // A mount would follow the link on the host, wherever it leads.
  if (entry.isSymbolicLink()) return ["--symlink", readlinkSync(path), path];
  if (access !== "mixed" || !entry.isDirectory()) return bind(path, isWritable && access === "change");
  const entries = readdirSync(path, { withFileTypes: true });
  const inner = entries.flatMap((child) => entryMounts(path, child, guarded, isWritable));
  return ["--tmpfs", path, ...inner, "--remount-ro", path];
}

/** Empty when it is missing, or leads outside. */
function realPathWithin(root: string, name: string): string[] {
  const path = realPathOf(resolve(root, name));
  return path !== undefined && isWithin(root, path) ? [path] : [];
}
