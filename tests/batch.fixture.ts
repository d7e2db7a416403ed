// A migration from `oldClient` to `newClient`, split by directory.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ModelScript, SeenRequest, Yard } from "@switchyard/testkit";
import { expect } from "vitest";
import { put } from "./home.fixture.ts";
import { call, taskOf } from "./scripts.ts";
import { commit, git } from "./tasks.fixture.ts";

const unit = (name: string, buildsOn: string[] = []) => ({
  name,
  task: `Migrate ${name}; "$(touch pwned)"`,
  paths: [`${name}/`],
  buildsOn,
});

/** It also tries to write in the person's checkout, which must not succeed. */
export const CHECK = `! touch "$REPO/by-the-check" 2>/dev/null && ! grep -r BROKEN -- */`;
export const UNITS = [unit("core"), unit("api", ["core"]), unit("jobs"), unit("docs"), unit("site", ["docs"])];

export const ownerOf = (request: SeenRequest) => /^You own the unit (\w+)/.exec(taskOf(request) ?? "")?.[1];

/** The first plan overlaps. `jobs` is broken until it is told so, and `api` copies what it finds in `core`. */
export const migration: ModelScript = (request) => {
  const name = ownerOf(request);
  if (!name) {
    const isMended = request.lastUserText.includes("core and all overlap at core/main.txt");
    const units = isMended ? UNITS : [...UNITS, { ...unit("all"), paths: ["core/main.txt"] }];
    return JSON.stringify({ check: CHECK, units });
  }
  const isBroken = name === "jobs" && !taskOf(request)!.includes("jobs/main.txt:BROKEN");
  const write = (content: string) => call("write", { path: `${name}/main.txt`, content });
  const steps =
    name === "api"
      ? [call("read", { path: "core/main.txt" }), write(`uses ${request.toolResults[0]}`)]
      : [call("write", { path: "README", content: "not mine" }), write(isBroken ? "BROKEN\n" : "newClient\n")];
  return steps[request.toolResults.length] ?? "Done.";
};

export function makeRepository(yard: Yard) {
  const repo = join(yard.workspace(), "app");
  const files = UNITS.map(({ name }) => [`${name}/main.txt`, "oldClient\n"]);
  commit(repo, { README: "read me\n", ...Object.fromEntries(files) });
  return repo;
}

/** The person commits where a unit works, and leaves work staged and unstaged. */
export function workMeanwhile(repo: string) {
  commit(repo, { "docs/main.txt": "the person's words\n" });
  put(repo, "README", "staged\n");
  git(repo, "add", "README");
  put(repo, "core/main.txt", "unstaged\n");
}

export const subjects = (repo: string, branch: string) =>
  git(repo, "log", "--first-parent", "--reverse", "--format=%an: %s", `main..${branch}`).split("\n");

export function expectMigrated(repo: string, report: string, merger: string) {
  const [, branch] = /3 of 5 units are on the branch (\S+)\./.exec(report) ?? expect.fail(report);
  expect(report).toContain("- core: merged.\n- api: merged.\n- jobs: merged.\n");
  expect(report).toContain("- site: LEFT OUT: it builds on docs, which is not merged.");
  expect(report).toContain("The check passes on the whole.");
  const [, kept] = /- docs: CONFLICT in docs\/main.txt. Its work is on (\S+)\./.exec(report) ?? expect.fail(report);
  expect(git(repo, "show", `${kept}:docs/main.txt`)).toBe("newClient");

  expect(subjects(repo, branch!)).toEqual(["core", "api", "jobs"].map((name) => `${merger}: Merge ${name}`));
  expect(git(repo, "grep", "-h", "", branch!).split("\n")).toEqual([
    "read me",
    "uses newClient",
    "newClient",
    "the person's words",
    "newClient",
    "oldClient",
  ]);
  expectUntouched(repo);
  return branch!;
}

export function expectReverted(repo: string, branch: string, merger: string) {
  expect(subjects(repo, branch).slice(3)).toEqual([`${merger}: Revert api`, `${merger}: Revert core`]);
  expect(git(repo, "diff", "--name-only", "main", branch)).toBe("jobs/main.txt");
  expectUntouched(repo);
}

function expectUntouched(repo: string) {
  expect(git(repo, "status", "--short", "--branch")).toBe("## main\nM  README\n M core/main.txt");
  expect(git(repo, "rev-list", "--count", "main")).toBe("2");
  expect(readFileSync(join(repo, "core/main.txt"), "utf8")).toBe("unstaged\n");
}
