// A task's own checkout and branch. Each function can be cut off anywhere and called again.
//
// A reference to the commit that the work began from marks the checkout as whole. It is made last and removed first,
// so half a checkout is never taken for work. Every function throws a `ToolError` with the cause and the remedy.
import { rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { ToolError } from "@switchyard/agent";
import type { Audience } from "@switchyard/protocol";
import { makeIgnoredFolder } from "../files/disk.ts";
import { locate, locateFor, refusalAt } from "../files/locate.ts";
import { Git, type GitHost } from "./git.ts";
import { BRANCH_FOLDER, type Checkout, checkoutAt, isPlain, repositoryBinds } from "./layout.ts";

/** Far more than is shown, so that secrets can be masked before the cut that counts. */
const MAX_DIFF_CHARS = 256 * 1024;
const NAME = /^\w+([.-]+\w+)*$/;
const SUBMODULE_MODE = "160000 ";

export interface RepositorySpec extends GitHost {
  audience: Audience;
  /** Within the workspace; empty for the workspace itself. */
  repository: string;
}

export interface WorktreeSpec extends RepositorySpec {
  /** The commit that a new branch starts at. By default `HEAD`. */
  base?: string;
  /** Within the workspace, in a folder that holds only worktrees. Its last part names the branch. */
  folder: string;
}

/** Neither text is masked, and a long one is cut. */
export interface WorktreeChanges {
  branch: string;
  diffstat: string;
  diff: string;
}

interface Worktree {
  /** At work on the repository. */
  git: Git;
  checkout: Checkout;
  branch: string;
  tip: string;
  start: string;
}

/**
 * Makes the checkout unless it is there, and gives its branch. A branch that exists is taken up again.
 * Calls of this and of `removeWorktree` on one repository must not overlap: git does not lock its list of worktrees.
 */
export async function openWorktree(spec: WorktreeSpec): Promise<string> {
  const worktree = find(spec);
  const { git, checkout, branch, tip, start } = worktree;
  const head = await git.commitAt(spec.base || "HEAD");
  if (!head && spec.base) throw new ToolError(`${inWords(spec)} has no commit "${spec.base}" to start from.`);
  if (!head) throw new ToolError(`${inWords(spec)} has no commit yet. Commit something there first.`);
  const hasBranch = (await git.commitAt(tip)) !== undefined;
  if (hasBranch && isPlain(checkout.folder) && (await git.commitAt(start))) return branch;

  await discard(worktree);
  if (!hasBranch) await git.run("update-ref", "--no-deref", tip, head);
  await git.run("worktree", "add", "--quiet", "--no-checkout", checkout.folder, branch);
  await gitInside(spec, checkout).run("read-tree", "--reset", "-u", tip);
  await git.run("update-ref", "--no-deref", start, (await git.ask("merge-base", head, tip)) ?? tip);
  return branch;
}

/** Commits what is uncommitted. Gives all that the branch has changed, or nothing if that is nothing. */
export async function saveWorktree(spec: WorktreeSpec, message: string): Promise<WorktreeChanges | undefined> {
  const worktree = find(spec);
  const { git, checkout, branch, tip, start } = worktree;
  const [first, last] = [await git.commitAt(start), await git.commitAt(tip)];
  if (!first || !last) return undefined;
  if (isPlain(checkout.folder)) await commitAll(spec, worktree, last, message);
  if ((await git.commitAt(tip)) === first) return undefined;

  const compare = async (format: string): Promise<string> => {
    const options = ["-r", "--find-renames", "--no-ext-diff", "--no-textconv", format];
    return (await git.startOf(MAX_DIFF_CHARS, "diff-tree", ...options, first, tip)).trimEnd();
  };
  return { branch, diffstat: await compare("--stat=120"), diff: await compare("--patch") };
}

/** Removes the checkout with whatever was not saved, and the branch if it has no commit of its own. */
export async function removeWorktree(spec: WorktreeSpec): Promise<void> {
  const worktree = find(spec);
  const { git, tip, start } = worktree;
  const last = await git.commitAt(tip);
  const first = (await git.commitAt(start)) ?? (await git.commitAt("HEAD"));
  if (last && last === first) await git.run("update-ref", "--no-deref", "-d", tip, last);
  await discard(worktree);
}

/** Only one that the audience may change. */
export function findRepository(spec: RepositorySpec): Checkout {
  const scope = { workspace: spec.workspace, audience: spec.audience };
  const top = locateFor(scope, spec.repository, "change").realPath;
  const repository = checkoutAt(scope, top);
  if (!repository) {
    throw new ToolError(
      `${inWords(spec)} is not the top of a git repository. Name one with repo, or run git init there and commit.`,
    );
  }

  const { commonDir } = repository;
  if (refusalAt(locate(spec.workspace, commonDir), spec.audience, "change")) {
    throw new ToolError(
      "The workspace's repository can hold other people's files, so only the owner may use it. Name a repository in a folder of it.",
    );
  }
  return repository;
}

function find(spec: WorktreeSpec): Worktree {
  const scope = { workspace: spec.workspace, audience: spec.audience };
  const name = basename(spec.folder);
  if (!NAME.test(name)) throw new ToolError(`"${name}" cannot name a branch. Use letters, digits, _ and -.`);
  const repository = findRepository(spec);
  const { commonDir, folder: top } = repository;
  const parent = locateFor(scope, dirname(spec.folder), "change").realPath;
  makeIgnoredFolder(parent);
  const binds = [commonDir, parent].map((path) => ({ path, isWritable: true }));
  const branch = `${BRANCH_FOLDER}/${name}`;
  return {
    git: new Git(spec, repository, binds.concat(top === dirname(commonDir) ? [] : { path: top, isWritable: false })),
    checkout: { folder: join(parent, name), gitDir: join(commonDir, "worktrees", name), commonDir },
    branch,
    tip: `refs/heads/${branch}`,
    start: `refs/${BRANCH_FOLDER}-start/${name}`,
  };
}

/** With no more rights than the task's own commands, since it works on what they wrote. */
function gitInside(host: GitHost, checkout: Checkout): Git {
  return new Git(host, checkout, [...repositoryBinds(checkout, true), { path: checkout.folder, isWritable: true }]);
}

/** Onto the task's branch, wherever the task has pointed HEAD. */
async function commitAll(host: GitHost, worktree: Worktree, parent: string, message: string): Promise<void> {
  const { checkout, tip } = worktree;
  await unlock(worktree);
  const git = gitInside(host, checkout);
  // git would look into a submodule under that one's own settings.
  const submodules = (await git.run("ls-files", "--stage", "-z"))
    .split("\0")
    .filter((line) => line.startsWith(SUBMODULE_MODE))
    .map((line) => `:(exclude,literal)${line.slice(line.indexOf("\t") + 1)}`);
  await git.run("add", "--all", "--", ...submodules);
  const tree = await git.run("write-tree");
  if (tree === (await git.run("rev-parse", `${parent}^{tree}`))) return;
  const commit = await git.run("commit-tree", "--no-gpg-sign", "-p", parent, "-m", message, tree);
  await git.run("update-ref", "--no-deref", tip, commit, parent);
}

async function discard(worktree: Worktree): Promise<void> {
  const { git, checkout, start } = worktree;
  await unlock(worktree);
  if (await git.commitAt(start)) await git.run("update-ref", "--no-deref", "-d", start);
  await removeAll([checkout.folder, checkout.gitDir]);
}

/** A git that was killed leaves its locks. These guard only what is this worktree's own. */
function unlock({ checkout: { gitDir, commonDir }, tip, start }: Worktree): Promise<void> {
  const locked = [join(gitDir, "index"), join(gitDir, "HEAD"), join(commonDir, tip), join(commonDir, start)];
  return removeAll(locked.map((path) => `${path}.lock`));
}

async function removeAll(paths: string[]): Promise<void> {
  for (const path of paths) if (isPlain(dirname(path))) await rm(path, { recursive: true, force: true });
}

export function inWords({ repository }: RepositorySpec): string {
  return repository === "" || repository === "." ? "The workspace" : `The folder ${repository}`;
}
