import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Repository } from "@switchyard/tools";
import { expect, onTestFinished, test } from "vitest";
import { baseOf, integrate } from "./integrate.ts";
import { faultsOfPlan } from "./plan.ts";
import { branchOf } from "./record.ts";
import { revert } from "./revert.ts";

const planned = (name: string, buildsOn: string[] = [], paths = [name]) => ({ name, task: "", paths, buildsOn });
const RUN = "0123456789abcdef";
const BRANCH = branchOf(RUN);

function setUp() {
  const workspace = realpathSync(mkdtempSync(join(tmpdir(), "batch-")));
  onTestFinished(() => rmSync(workspace, { recursive: true }));
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd: workspace,
      encoding: "utf8",
      env: { PATH: process.env.PATH },
    }).trim();
  function commitOn(branch: string, from: string, file: string, text = branch) {
    git("checkout", "-qB", branch, from);
    writeFileSync(join(workspace, file), text);
    git("add", "--all");
    git("commit", "-qm", file);
    git("checkout", "-q", "main");
  }
  git("init", "-qb", "main");
  git("commit", "-qm", "First", "--allow-empty");
  const audience = { kind: "person", id: "1", isOwner: true } as const;
  const signal = new AbortController().signal;
  const repository = new Repository({ workspace, audience, repository: "", bubblewrap: undefined, signal });
  type Units = Parameters<typeof baseOf>[2];
  async function done(name: string, builtOn: Units = [], file = name) {
    const base = await baseOf(repository, git("rev-parse", "main"), builtOn);
    commitOn(name, base, file);
    const item = planned(
      name,
      builtOn.map((other) => other.item.name),
    );
    return { item, output: { base, branch: name } };
  }
  const merge = (units: Units, key = "merge") =>
    integrate(repository, { run: RUN, key, onto: "refs/heads/main", check: 'a\nBatch-Unit: "x"', units });
  return { workspace, git, commitOn, repository, done, merge };
}

test("a merge and a revert that are repeated with their key change nothing, and say the same", async () => {
  const { workspace, git, commitOn, repository, done, merge } = setUp();
  const [a, b] = [await done("a"), await done("b")];
  const both = await done("both", [a, b]);
  expect(git("ls-tree", "--name-only", "both")).toBe("a\nb\nboth");
  const units = [a, b, both, await done("top", [both])];
  writeFileSync(join(workspace, `.git/refs/heads/${BRANCH}.lock`), "");
  const merged = await merge(units);
  commitOn("main", "main", "a", "moved on");
  expect(await merge(units)).toEqual(merged);
  expect(git("rev-parse", BRANCH)).toBe(merged.commit);
  await expect(merge(units, "another")).rejects.toThrow("exists already");

  const reversal = { run: BRANCH, unit: "a", key: "revert" };
  const reverted = await revert(repository, reversal);
  expect(reverted).toMatchObject({ report: `Reverted on ${BRANCH}: top, both, a.`, check: 'a\nBatch-Unit: "x"' });
  expect(await revert(repository, reversal)).toEqual(reverted);
  expect([git("rev-parse", BRANCH), git("ls-tree", "--name-only", BRANCH)]).toEqual([reverted.commit, "b"]);

  commitOn(BRANCH, BRANCH, "b", "later work");
  await expect(revert(repository, { run: RUN, unit: "b", key: "late" })).rejects.toThrow("later work in b,");
  expect(git("log", "-1", "--format=%s", BRANCH)).toBe("b");
});

test("what is not merged is named with the reason, and no merge driver settles a conflict", async () => {
  const { workspace, git, commitOn, repository, done, merge } = setUp();
  const failed = { item: planned("failed"), output: null, error: "2 tests\nfail" };
  const units = [failed, await done("stray", [], "other"), await done("clash")];
  commitOn("main", "main", ".gitattributes", "clash merge=mine\n");
  commitOn("main", "main", "clash");
  git("config", "merge.mine.driver", "touch ran");
  await expect(baseOf(repository, "main", [failed])).rejects.toThrow("it builds on failed, which failed.");
  await expect(merge(units)).rejects.toThrow("nothing to merge, so no branch was made.\n- failed: FAILED");
  expect((await merge([...units, await done("good")])).report.split("\n")).toEqual([
    `1 of 4 units are on the branch ${BRANCH}.`,
    "- failed: FAILED: 2 tests fail",
    "- stray: LEFT OUT: it changed other, which it does not own. Its work is on stray.",
    "- clash: CONFLICT in clash. Its work is on clash.",
    "- good: merged.",
  ]);
  expect(existsSync(join(workspace, "ran"))).toBe(false);
});

test.each([
  [[planned("a", [], ["src/a"]), planned("b", ["a"], ["./src/ab/"])], []],
  [[planned("a"), planned("a", [], ["b"])], ["Two units are named a."]],
  [[planned("a", ["b"]), planned("b", ["a"])], ["a builds on b, which is not listed before it."]],
  [[planned("a", [], ["Src/x"]), planned("b", [], ["./src/"])], [expect.stringContaining("a and b overlap at ./src/")]],
  [[planned("a", [], ["", ".", "/x", "../x", "x/*", ".git"])], Array(6).fill(expect.stringContaining("a owns"))],
])("the faults of plan %#", (units, faults) => {
  expect(faultsOfPlan(units)).toEqual(faults);
});
