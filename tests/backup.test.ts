import { mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { eventually, scratchFolder, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { put } from "./home.fixture.ts";
import { answer } from "./scripts.ts";

test("a backup of a busy gateway is refused by a home in use, and brings back the conversation as it was", async () => {
  using folder = scratchFolder();
  await using yard = await startYard({ script: answer, store: "sqlite" });
  const [ada, file] = [yard.user(1), folder.file("backup.tar.gz")];
  ada.says("before");
  await ada.sees("re: before");
  put(yard.workspace(), "MEMORY.md", "then");
  let isBackingUp = true;
  const backup = yard.cli("backup", file).finally(() => (isBackingUp = false));
  await eventually("the backup, while the store is written", async () => {
    await yard.call("gateway.resume", {});
    return !isBackingUp;
  });
  expect(await backup).toMatchObject({ code: 0, stderr: expect.not.stringContaining("Warning") });
  ada.says("after");
  await yard.idle();
  put(yard.workspace(), "MEMORY.md", "now");

  expect(await yard.cli("restore", "--verify", file)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("sound"),
  });
  expect(await yard.cli("restore", "--replace", file)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("in use"),
  });
  // A crash leaves a write-ahead log with the later turn in it.
  await yard.crash();
  const { movedAside } = JSON.parse((await yard.cli("restore", "--replace", "--json", file)).stdout);

  expect(readFileSync(join(movedAside, "agents/main/workspace/MEMORY.md"), "utf8")).toBe("now");
  expect(readFileSync(join(yard.workspace(), "MEMORY.md"), "utf8")).toBe("then");
  // As a kill before the last rename leaves it.
  const plan = { scratch: ".switchyard-partial-cut", aside: null, leaving: [] };
  put(yard.home, "restore-in-progress.json", JSON.stringify(plan));
  mkdirSync(join(yard.home, plan.scratch));
  renameSync(join(yard.home, "switchyard.db"), join(yard.home, plan.scratch, "switchyard.db"));
  expect((await yard.cli("doctor", "--offline")).stdout).toContain("A restore has not finished");
  const refusal = { code: 1, stderr: expect.stringContaining("A restore has not finished") };
  expect(await yard.cli("init", "--yes")).toMatchObject(refusal);
  expect(await yard.cli("import", "openclaw", "--force", folder.path)).toMatchObject(refusal);
  await yard.start();
  expect(yard.log()).toContain("A restore had been cut off, and was now finished");
  ada.says("again");
  await ada.sees("re: again");
  expect(yard.model.requests.at(-1)?.text).toMatch(/before\nre: before\n.*\nagain$/);
});
