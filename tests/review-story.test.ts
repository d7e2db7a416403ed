import { eventually, gate, type SeenRequest, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { call, never } from "./scripts.ts";
import { commit, git, goalOf, hasSandbox, sh } from "./tasks.fixture.ts";

const CHANGE = "for (const id of ids) db.run('SELECT * FROM users WHERE id = ' + id);\n";
const UNTESTED = "low: src/users.js has no test";
const FINDINGS: Record<string, string[]> = {
  security: ["high: src/users.js builds SQL from its input", UNTESTED],
  tests: [UNTESTED],
  performance: ["medium: src/users.js makes one query for each id"],
};
const ASPECTS = Object.keys(FINDINGS);

test.skipIf(!hasSandbox)("three reviewers give one review through a kill -9, and change nothing", async () => {
  const allAtWork = gate();
  const atWork = new Set<string>();
  let hasCrashed = false;

  const review = async (aspect: string, { toolResults }: SeenRequest) => {
    if (atWork.add(aspect).size === ASPECTS.length) allAtWork.open();
    await allAtWork.opened;
    const fixes = [call("write", { path: "src/users.js", content: "" }), sh("echo > src/users.js; git checkout main")];
    const step = [sh("git diff main...HEAD"), ...(aspect === "security" ? fixes : [])][toolResults.length];
    if (step) return step;
    if (aspect === "performance" && !hasCrashed) return never;
    return toolResults[0]!.includes(`+${CHANGE}`) ? FINDINGS[aspect]!.join("\n") : "I saw no diff.";
  };
  const merge = ({ lastToolResult }: SeenRequest) => {
    if (!lastToolResult) return call("delegate_task", { role: "reviewer", tasks: ASPECTS.map((goal) => ({ goal })) });
    const results: { summary: string }[] = JSON.parse(lastToolResult).results;
    return [...new Set(results.flatMap(({ summary }) => summary.split("\n")))].join("\n");
  };
  await using yard = await startYard({
    config: (config) => Object.assign(config, { commands: { ownerAllowFrom: ["telegram:1"] } }),
    script: (request) => (goalOf(request) ? review(goalOf(request)!, request) : merge(request)),
  });
  const repo = yard.workspace();
  commit(repo, { "src/users.js": "export {};\n" });
  git(repo, "checkout", "--quiet", "-b", "feature");
  commit(repo, { "src/users.js": CHANGE });
  const state = () => [git(repo, "status", "--branch", "--short", "--ignored"), git(repo, "show-ref")];
  const before = state();
  const requestsOf = (aspect: string) => yard.model.requests.filter((request) => goalOf(request) === aspect);

  yard.user(1).says("Review the feature branch in parallel.");
  await eventually("two reviews", async () => (await yard.call("runs.list", { status: "succeeded" })).length === 2);
  await eventually("the third to have read the diff", () => requestsOf("performance").length === 2);
  await yard.crash();
  hasCrashed = true;
  await yard.start();
  await yard.idle();

  expect(yard.user(1).received()).toEqual([[...FINDINGS.security!, ...FINDINGS.performance!].join("\n")]);
  expect(ASPECTS.map((aspect) => requestsOf(aspect).length)).toEqual([4, 2, 3]);
  const [, byTool, byShell] = requestsOf("security").at(-1)!.toolResults;
  expect(byTool).toMatch(/does not allow write|read-only/);
  expect(byShell).toMatch(/src\/users.js: Read-only file system[^]*index.lock': Read-only file system/);
  expect(state()).toEqual(before);
});
