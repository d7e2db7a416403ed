import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, realpathSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { guest, owner, TestWorkspace } from "../files/workspace.fixture.ts";
import { probeSandbox } from "../shell/sandbox.ts";
import { linkedCheckout } from "./layout.ts";
import { openWorktree, removeWorktree, saveWorktree } from "./worktree.ts";

const support = await probeSandbox();
const FOLDER = "people/telegram-1/worktrees/job";

function repositoryIn(workspace: TestWorkspace, bubblewrap?: string) {
  const env = { PATH: process.env.PATH };
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], { cwd: workspace.root, env })
      .toString()
      .trim();
  workspace.put("a.txt", "one\n");
  git("init", "--quiet", "--initial-branch=main");
  git("add", "--all");
  git("commit", "--quiet", "-m", "Begin");
  const { signal } = workspace.context();
  const root = realpathSync(workspace.root);
  return { git, spec: { workspace: root, audience: owner, repository: "", folder: FOLDER, bubblewrap, signal } };
}

describe.each([undefined, ...("program" in support ? [support.program] : [])])("with the sandbox %s", (bubblewrap) => {
  test("nothing that the repository names is started, and only the task's branch moves", async () => {
    using workspace = new TestWorkspace({ ".gitattributes": "* filter=a=b diff=own\n" });
    const { git, spec } = repositoryIn(workspace, bubblewrap);
    const [trace, program] = [workspace.path(".git/objects/ran"), workspace.path(".git/hooks/reference-transaction")];
    for (const hook of ["reference-transaction", "post-checkout", "post-index-change"]) {
      workspace.put(`.git/hooks/${hook}`, `#!/bin/sh\ntouch ${trace}\n`);
      chmodSync(workspace.path(`.git/hooks/${hook}`), 0o755);
    }
    const keys = ["core.fsmonitor", "filter.a=b.clean", "filter.a=b.smudge", "diff.own.textconv", "gpg.program"];
    for (const key of keys) git("config", key, program);
    for (const key of ["filter.a=b.required", "commit.gpgsign"]) git("config", key, "true");

    await openWorktree(spec);
    workspace.put(`${FOLDER}/a.txt`, "two\n");
    // git reads a file again, through its filter, whenever that is no older than the index.
    const tomorrow = new Date(Date.now() + 86_400_000);
    utimesSync(workspace.path(`${FOLDER}/a.txt`), tomorrow, tomorrow);
    workspace.put(".git/worktrees/job/HEAD", "ref: refs/heads/main\n");
    expect((await saveWorktree(spec, "Work"))?.diff).toContain("-one\n+two");
    await removeWorktree(spec);
    expect(existsSync(trace)).toBe(false);
    expect([git("show", "main:a.txt"), git("show", "switchyard/job:a.txt")]).toEqual(["one", "two"]);
  });
});

test("each step can be repeated after it was cut off, and a branch is taken up again", async () => {
  using workspace = new TestWorkspace();
  const { git, spec } = repositoryIn(workspace);
  workspace.put(`${FOLDER}/half`, "");
  workspace.put(".git/worktrees/job/locked", "initializing");
  workspace.put(".git/refs/heads/switchyard/job.lock", "");
  expect(await saveWorktree(spec, "Work")).toBeUndefined();
  await openWorktree(spec);
  workspace.put(`${FOLDER}/b.txt`, "kept\n");
  workspace.put(".git/worktrees/job/index.lock", "");
  await openWorktree(spec);
  expect(git("status", "--short")).toBe("");
  const changes = await saveWorktree(spec, "Work");
  expect(changes?.diffstat).toMatch(/^ b.txt \| 1 \+\n 1 file changed/);

  await removeWorktree(spec);
  await removeWorktree(spec);
  await openWorktree(spec);
  expect(await saveWorktree(spec, "More")).toEqual(changes);
  expect(git("log", "--format=%s", "switchyard/job")).toBe("Work\nBegin");
});

test("a guest gets no checkout of the owner's files, and a copied pointer leads nowhere", async () => {
  using workspace = new TestWorkspace({ "MEMORY.md": "private" });
  const { spec } = repositoryIn(workspace);
  const forGuest = { ...spec, audience: guest, folder: "people/telegram-2/worktrees/job" };
  await expect(openWorktree(forGuest)).rejects.toThrow("other people's files");
  await openWorktree(spec);
  workspace.put("copy/.git", workspace.get(`${FOLDER}/.git`));
  const found = [FOLDER, "copy"].map((name) => linkedCheckout(spec, realpathSync(workspace.path(name)))?.commonDir);
  expect(found).toEqual([`${spec.workspace}/.git`, undefined]);
});
