import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const file = (status: string, ...tests: string[]) => ({
  name: "a.test.ts",
  status,
  assertionResults: tests.map((outcome) => ({ status: outcome, fullName: "a test" })),
});

test.each([
  ["all is well", [file("passed", "passed", "passed")], [], "2 passed, 0 failed", 0],
  ["a test fails", [file("failed", "passed", "failed")], ["test"], "1 passed, 1 failed", 1],
  ["tests are skipped or to do", [file("passed", "passed", "skipped", "todo")], [], "1 passed, 2 failed", 1],
  ["a file does not load", [file("passed", "passed"), file("failed")], ["test"], "1 passed, 1 failed", 1],
  ["an error escapes every test", [file("passed", "passed")], ["test"], "1 passed, 1 failed", 1],
  ["another step fails", [file("passed", "passed")], ["lint"], "1 passed, 1 failed", 1],
  ["the set-up fails", undefined, ["build"], "0 passed, 1 failed", 1],
  ["no test runs", [], [], "0 passed, 1 failed", 1],
])("the last line when %s", (_when, testResults, failedSteps, lastLine, status) => {
  const folder = mkdtempSync(join(tmpdir(), "switchyard-ci-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const report = join(folder, "report.json");
  if (testResults) writeFileSync(report, JSON.stringify({ testResults }));

  const script = join(import.meta.dirname, "ci-summary.mjs");
  const result = spawnSync(process.execPath, [script, report, ...failedSteps], { encoding: "utf8" });

  expect(result.stdout.trimEnd().split("\n").at(-1)).toBe(lastLine);
  expect(result.status).toBe(status);
});
