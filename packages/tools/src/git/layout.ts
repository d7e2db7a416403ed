// Where git keeps a checkout's data. Agents can write all of it, so no pointer or link in it is taken on trust.
import { lstatSync, mkdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { SandboxSettings } from "@switchyard/protocol";
import { readStart } from "../files/disk.ts";
import { type FileScope, locate, refusalAt } from "../files/locate.ts";
import { isWithin, realPathOf } from "../shell/paths.ts";

export const BRANCH_FOLDER = "switchyard";
export const GIT_AUTHOR: Readonly<Record<string, string>> = {
  GIT_AUTHOR_NAME: "Switchyard",
  GIT_AUTHOR_EMAIL: "switchyard@localhost",
  GIT_COMMITTER_NAME: "Switchyard",
  GIT_COMMITTER_EMAIL: "switchyard@localhost",
};
const MAX_POINTER_BYTES = 4096;

/** All are real paths. */
export interface Checkout {
  folder: string;
  /** Its own HEAD and index. */
  gitDir: string;
  /** The repository's `.git`, with its objects, branches, hooks and settings. */
  commonDir: string;
}

/** The checkout whose top is this folder, be it a repository's main one or a worktree. */
export function checkoutAt(scope: FileScope, folder: string): Checkout | undefined {
  const gitDir = join(folder, ".git");
  const isMain = isPlain(gitDir) && lstatSync(gitDir).isDirectory();
  return isMain ? { folder, gitDir, commonDir: gitDir } : linkedCheckout(scope, folder);
}

/** Only a worktree that its repository names in turn, and whose repository the audience may change. */
export function linkedCheckout({ workspace, audience }: FileScope, folder: string): Checkout | undefined {
  const gitDir = pointerIn(join(folder, ".git"));
  if (!gitDir || isWithin(folder, gitDir) || !isWithin(locate(workspace, "").realPath, gitDir)) return undefined;
  const commonDir = dirname(dirname(gitDir));
  const isMutual =
    basename(commonDir) === ".git" && isPlain(gitDir) && pointerIn(join(gitDir, "gitdir")) === join(folder, ".git");
  if (!isMutual || refusalAt(locate(workspace, commonDir), audience, "change")) return undefined;
  return { folder, gitDir, commonDir };
}

/** Enough to commit in a worktree. Hooks, settings, packed objects and people's branches stay read-only. */
export function repositoryBinds({ gitDir, commonDir }: Checkout, mayCommit: boolean): SandboxSettings["binds"] {
  const inCommon = (name: string): string => join(commonDir, name);
  if (!mayCommit) return [{ path: commonDir, isWritable: false }];
  const branches = [`refs/heads/${BRANCH_FOLDER}`, `logs/refs/heads/${BRANCH_FOLDER}`].map(inCommon);
  // git removes these when it packs its references.
  for (const path of branches)
    if (isPlain(dirname(path)) && !lstatSync(path, { throwIfNoEntry: false })) mkdirSync(path);
  const writable = [gitDir, inCommon("objects"), ...branches];
  const pointers = [join(gitDir, "gitdir"), join(gitDir, "commondir")];
  const readOnly = [commonDir, inCommon("objects/pack"), inCommon("objects/info"), ...pointers];
  return [...writable, ...readOnly].filter(isPlain).map((path) => ({ path, isWritable: writable.includes(path) }));
}

/** It exists, and no link is on the way to it. */
export function isPlain(path: string): boolean {
  return realPathOf(path) === path;
}

function pointerIn(file: string): string | undefined {
  if (!isPlain(file) || !lstatSync(file).isFile()) return undefined;
  const line = readStart(file, MAX_POINTER_BYTES).toString().trim();
  return resolve(dirname(file), line.replace(/^gitdir: /, ""));
}
