// Merges and reverts made of objects and references alone. No checkout or index is read or written.
import { readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ToolError } from "@switchyard/agent";
import { type FileScope, locate, refusalAt } from "../files/locate.ts";
import { Git } from "./git.ts";
import { checkoutAt, isPlain } from "./layout.ts";
import { findRepository, inWords, type RepositorySpec } from "./worktree.ts";

/** The first with `merge-tree --write-tree`. */
const LEAST_VERSION = "2.38";

/** The new commit, or else the paths that conflict. */
export type Merge = { commit: string } | { conflicts: string[] };

export interface Commit {
  id: string;
  firstParent: string;
  message: string;
}

/** The workspace, as an empty name, and those of its top folders that are repositories which the audience may change. */
export function repositoriesIn(scope: FileScope): string[] {
  return ["", ...readdirSync(scope.workspace).sort()].filter((name) => {
    const folder = join(scope.workspace, name);
    if (!isPlain(folder) || !checkoutAt(scope, folder)) return false;
    return !refusalAt(locate(scope.workspace, join(name, ".git")), scope.audience, "change");
  });
}

/** Every method throws a `ToolError` with the cause. */
export class Repository {
  readonly #spec: RepositorySpec;
  readonly #git: Git;
  readonly #commonDir: string;

  constructor(spec: RepositorySpec) {
    const checkout = findRepository(spec);
    const { folder, commonDir } = checkout;
    const top = folder === dirname(commonDir) ? [] : [{ path: folder, isWritable: false }];
    this.#spec = spec;
    this.#commonDir = commonDir;
    this.#git = new Git(spec, checkout, [{ path: commonDir, isWritable: true }, ...top]);
  }

  async requireMerging(): Promise<void> {
    const version = (await this.#git.run("version")).replace("git version ", "");
    if (version.localeCompare(LEAST_VERSION, "en", { numeric: true }) >= 0) return;
    throw new ToolError(`git ${version} cannot merge without a checkout. Install ${LEAST_VERSION} or later.`);
  }

  /** `reference` is the commit itself where no branch is checked out. */
  async head(): Promise<{ commit: string; reference: string }> {
    const commit = await this.commitAt("HEAD");
    if (!commit) throw new ToolError(`${inWords(this.#spec)} has no commit yet. Commit something there first.`);
    return { commit, reference: (await this.#git.ask("symbolic-ref", "--quiet", "HEAD")) ?? commit };
  }

  commitAt(reference: string): Promise<string | undefined> {
    return this.#git.commitAt(reference);
  }

  async changedPaths(from: string, to: string): Promise<string[]> {
    const names = await this.#git.run("diff-tree", "-r", "-z", "--name-only", "--end-of-options", from, to);
    return names.split("\0").filter(Boolean);
  }

  /** Along first parents, the newest first, those whose message has the text. */
  async commitsSaying(text: string, tip: string): Promise<Commit[]> {
    const options = ["--first-parent", "--fixed-strings", `--grep=${text}`, "--no-commit-header"];
    const listed = await this.#git.run("rev-list", ...options, "--format=%x00%H %P%n%B", "--end-of-options", tip, "--");
    return listed
      .split("\0")
      .slice(1)
      .map((entry) => {
        const [id = "", firstParent = ""] = entry.split(/\s/, 2);
        return { id, firstParent, message: entry.slice(entry.indexOf("\n") + 1) };
      });
  }

  merge(onto: string, other: string, message: string): Promise<Merge> {
    return this.#combine(onto, other, [onto, other], message);
  }

  /** Takes back what a commit brought to its first parent. */
  async revert(onto: string, { id, firstParent }: Commit, message: string): Promise<Merge> {
    const undone = await this.#commit(`${firstParent}^{tree}`, [id], message);
    return this.#combine(onto, undone, [onto], message);
  }

  /** Only if the branch is still at `from`, which is empty for a new one, and nobody has it checked out. */
  async moveBranch(branch: string, from: string, to: string): Promise<void> {
    const reference = `refs/heads/${branch}`;
    const checkouts = await this.#git.run("worktree", "list", "--porcelain", "-z");
    if (checkouts.split("\0").includes(`branch ${reference}`))
      throw new ToolError(`The branch ${branch} is checked out, so it was left as it is. Switch to another first.`);
    // A git that was killed leaves its lock.
    const lock = join(this.#commonDir, `${reference}.lock`);
    if (isPlain(lock)) await rm(lock, { force: true });
    await this.#git.run("update-ref", "--no-deref", reference, to, from);
  }

  async #combine(onto: string, other: string, parents: string[], message: string): Promise<Merge> {
    const options = ["--write-tree", "-z", "--name-only", "--messages", "--end-of-options"];
    const said = (await this.#git.ask("merge-tree", ...options, onto, other)) ?? "";
    const [tree = "", ...rest] = said.split("\0");
    const conflicts = rest.slice(0, rest.indexOf(""));
    // Some conflicts, such as a folder that was renamed two ways, belong to no file.
    if (conflicts.length > 0 || rest.some((field) => field.startsWith("CONFLICT ("))) return { conflicts };
    return { commit: await this.#commit(tree, parents, message) };
  }

  #commit(tree: string, parents: string[], message: string): Promise<string> {
    const options = parents.flatMap((parent) => ["-p", parent]);
    return this.#git.run("commit-tree", "--no-gpg-sign", ...options, "-m", message, tree);
  }
}
