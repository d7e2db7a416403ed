import { readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { launch } from "./cli.fixture.ts";

test("edits made at once all reach the running gateway, and an agent is shared and removed", async () => {
  await using yard = await startYard({ script: () => ({ text: "Hello." }) });
  const run = (...args: string[]) => launch(yard, ...args).ended;
  const json = async (...args: string[]) => JSON.parse((await run(...args, "--json")).stdout);
  const exported = join(yard.home, "ops.agent.yaml");

  await Promise.all([
    json("agents", "add", "ops", "--name", "007"),
    json("agents", "add", "docs"),
    json("config", "set", "session.identityLinks.j.doe", "telegram:1001"),
  ]);
  await eventually("three agents", async () => (await json("status")).agents.length === 3);
  const [binding, link, refused] = await Promise.all([
    json("bindings", "add", "ops", "--channel", "admin", "--peer", "group:-1001"),
    json("config", "get", "session.identityLinks"),
    json("config", "set", "agents.ops.model", "nowhere/x"),
    json("agents", "export", "ops", "--output", exported),
  ]);
  expect([binding.changed, link.value, refused.changed]).toEqual([true, { "j.doe": ["telegram:1001"] }, false]);

  expect((await run("agents", "remove", "ops")).stderr).toContain("bindings[0]");
  const [removal, copy] = await Promise.all([
    json("agents", "remove", "ops", "--with-references"),
    json("agents", "add", "copy", "--from", exported),
  ]);
  expect(removal.removed).toEqual(["bindings[0]"]);
  const instructions = (workspace: string) => readFileSync(join(workspace, "AGENTS.md"), "utf8");
  expect(instructions(copy.workspace)).toBe(instructions(removal.kept[0]));
  expect(await json("agents", "list")).toMatchObject([
    { isDefault: true },
    { id: "docs" },
    { id: "copy", name: "007" },
  ]);
});
