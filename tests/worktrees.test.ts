import { readdirSync } from "node:fs";
import { join } from "node:path";
import { eventually, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { put } from "./home.fixture.ts";
import { asked, call, never } from "./scripts.ts";
import { childrenDo, commit, delegate, git, goalOf, hasSandbox, sh } from "./tasks.fixture.ts";

const write = (path: string, content: string) => call("write", { path, content });
const branchesOf = (repo: string) => git(repo, "branch", "--format=%(refname:short)").split("\n").sort();
const closed = (yard: Yard) =>
  eventually(
    "the checkouts to go",
    () => readdirSync(join(yard.workspace(), "people/telegram-1/worktrees")).join() === ".gitignore",
    60_000,
  );

test.skipIf(!hasSandbox)("children work on branches of their own, through a kill -9", async () => {
  let isHanging = true;
  await using yard = await startYard({
    script: childrenDo({
      commits: [
        sh("echo two > a.txt && git commit -qam 'By the child' && git status --short && git log -1 --format=%s"),
        sh("cd $(git rev-parse --git-common-dir); touch hooks/x config refs/heads/main; ls .."),
      ],
      writes: [write("b.txt", `key ${"sk-not-for-parents"}\n`), () => (isHanging ? never : "written")],
      looks: [call("read", { path: "a.txt" }), call("read", { path: "../../../../repo/a.txt" })],
    }),
    config: (config) => (config.models.providers.stub.apiKey = "sk-not-for-parents"),
  });
  const repo = join(yard.workspace(), "repo");
  commit(repo, { "a.txt": "one\n" });

  const tasks = ["commits", "writes", "looks"].map((goal) => ({ goal }));
  const done = delegate(yard, { isolation: "worktree", repo: "repo", tasks });
  const hasEnded = async () => (await yard.call("runs.list", { status: "succeeded" })).length === 2;
  await eventually("two children to end", hasEnded, 60_000);
  await asked(yard, (request) => goalOf(request) === "writes" && request.toolResults.length === 1);
  await yard.crash();
  isHanging = false;
  await yard.start();

  const [commits, writes, looks] = await done;
  expect(commits!.summary).toMatch(/^By the child\n.*code 0.\]\n(touch: .*Read-only file system\n){3}\[The/);
  expect(commits).toMatchObject({
    diffstat: expect.stringContaining("a.txt"),
    diff: expect.stringContaining("+two"),
  });
  expect(writes!.diff).toContain("+key [redacted]");
  expect(looks!.summary).toMatch(/^one\n.*outside this task's working folder/);
  expect(looks).not.toHaveProperty("branch");
  await closed(yard);
  expect(branchesOf(repo)).toEqual(["main", commits!.branch, writes!.branch].sort());
  expect(git(repo, "log", "--format=%s", commits!.branch!)).toBe("By the child\nAdd files");
  expect(git(repo, "ls-tree", "--name-only", writes!.branch!)).toBe("a.txt\nb.txt");
  expect([git(repo, "status", "--short"), git(repo, "show", "main:a.txt")]).toEqual(["", "one"]);
  expect(git(repo, "worktree", "list").split("\n")).toHaveLength(1);
});

test("a task without a commit to start from fails, and a cancelled one keeps its work", async () => {
  await using yard = await startYard({
    config: (config) => Object.assign(config.agents.defaults, { sandbox: { mode: "off" } }),
    script: childrenDo({ hangs: [write("half.txt", "half"), () => never] }),
  });
  put(yard.workspace(), "empty/file", "");
  git(join(yard.workspace(), "empty"), "init", "--quiet");
  const failures = await delegate(yard, {
    isolation: "worktree",
    tasks: [{ goal: "a" }, { goal: "b", repo: "empty" }],
  });
  expect(failures).toMatchObject([
    { status: "failed", error: expect.stringContaining("run git init") },
    { status: "failed", error: expect.stringContaining("has no commit yet") },
  ]);

  const repo = join(yard.workspace(), "repo");
  commit(repo, { "a.txt": "one\n" });
  const done = delegate(yard, { goal: "hangs", isolation: "worktree", repo: "repo" });
  await eventually(
    "the write",
    () => yard.model.requests.some((request) => goalOf(request) && request.lastToolResult),
    60_000,
  );
  const [child] = await yard.call("runs.list", { status: "running" });
  await yard.call("runs.cancel", { id: child!.id });
  const [cancelled] = await done;
  await closed(yard);
  expect(cancelled!.status).toBe("cancelled");
  expect(git(repo, "show", `${cancelled!.branch}:half.txt`)).toBe("half");
});
