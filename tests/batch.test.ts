import { join } from "node:path";
import { type ConfigEdit, eventually, startYard, type Yard } from "@switchyard/testkit";
import { expect, test, vi } from "vitest";
import {
  CHECK,
  expectMigrated,
  expectReverted,
  makeRepository,
  migration,
  ownerOf,
  workMeanwhile,
} from "./batch.fixture.ts";
import { withAgents } from "./home.fixture.ts";
import { commit, git, hasSandbox } from "./tasks.fixture.ts";

// A batch starts some hundreds of git processes, which a loaded machine is slow at.
const PATIENCE_MS = 300_000;
vi.setConfig({ testTimeout: PATIENCE_MS });

const ownedYard: ConfigEdit = (config, made) => {
  withAgents({ release: {} })(config, made);
  config.commands = { ownerAllowFrom: ["telegram:1"] };
};

/** Gives the first message after the line that matches. */
function say(yard: Yard, line: string, reply = /^The workflow \S+ \(\w+\) (is done|failed)/) {
  const user = yard.user(1);
  const before = user.received().length;
  user.says(line);
  const find = () => user.received().find((text, index) => index >= before && reply.test(text));
  return eventually(`a reply to ${line}`, find, PATIENCE_MS);
}

test.skipIf(!hasSandbox)("a migration: one unit retries, one conflicts, and a revert takes a dependant", async () => {
  await using yard = await startYard({ script: migration, config: ownedYard });
  const repo = makeRepository(yard);
  const owners = () =>
    yard.model.requests
      .filter(({ toolResults }) => toolResults.length === 0)
      .flatMap((request) => ownerOf(request) ?? []);

  const request = await say(yard, "/batch Move to newClient merger=release", /Start this batch|failed|not started/);
  expect(request).toContain("release merges it");
  expect(request).toContain("api owns api/, and builds on core");
  expect((await yard.call("approvals.list", {}))[0]!.text).toContain(CHECK);
  expect(owners()).toEqual([]);
  expect(yard.model.requests[0]!.tools).toContain("read");
  for (const tool of ["write", "exec", "batch"]) expect(yard.model.requests[0]!.tools).not.toContain(tool);

  workMeanwhile(repo);
  const report = await say(yard, "/approve 1");
  const branch = expectMigrated(repo, report, "release");
  expect(owners().sort()).toEqual(["api", "core", "docs", "jobs", "jobs", "site"]);

  expect(await say(yard, `/batch revert ${branch} docs`)).toContain("Its units are: core, api, jobs.");
  git(repo, "worktree", "add", "--quiet", join(repo, ".git/looking"), branch);
  expect(await say(yard, `/batch revert ${branch} core`)).toContain("is checked out, so it was left as it is");
  git(repo, "worktree", "remove", join(repo, ".git/looking"));

  const [, id] = /\((\w+)\)/.exec(report)!;
  const reverted = await say(yard, `/batch revert ${id} core`);
  expect(reverted).toContain(`Reverted on ${branch}: api, core.\n\nThe check passes on what remains.`);
  expect(await say(yard, `/batch revert ${branch} api`)).toContain("api has already been reverted");
  expectReverted(repo, branch, "release");
});

test("it says what is wrong before a model is asked", async () => {
  await using yard = await startYard({ script: migration, config: ownedYard });
  expect(await say(yard, "/batch", /./)).toContain("/batch revert <run or branch> <unit>");
  expect(await say(yard, "/batch revert nosuchrun core", /./)).toContain('There is no run "nosuchrun"');
  expect(await say(yard, "/batch revert the old logging")).toContain("There is no git repository in the workspace");
  expect(await say(yard, "/batch Tidy repo=gone")).toContain("The folder gone is not the top of a git repository");
  for (const name of ["one", "two"]) commit(join(yard.workspace(), name), { file: "" });
  expect(await say(yard, "/batch Tidy")).toContain("Name one: repo=one, repo=two");
  expect(await say(yard, "/batch Tidy repo=one merger=nobody")).toContain('no agent "nobody" to be the merger');
  expect(yard.model.requests).toEqual([]);
});
