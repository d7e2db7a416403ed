import { startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { put } from "./home.fixture.ts";
import { asked, said, useTool } from "./scripts.ts";

const skill = (head: string, body: string) => `---\n${head}\n---\n${body}\n`;

test("new skills are listed on the next turn, read on demand, and started by /skill", async () => {
  await using yard = await startYard({ script: () => "Done." });
  const ada = yard.user(1);
  ada.says("hello");
  const before = await asked(yard);
  await yard.idle();
  expect(before.tools).not.toContain("skill");
  expect(before.system).not.toContain("Skills");

  put(yard.workspace(), "skills/tea/SKILL.md", skill("description: Brew tea", "Boil the water."));
  put(yard.workspace(), "skills/broken/SKILL.md", "No front matter");
  put(yard.home, "skills/lore/SKILL.md", skill("description: Old tales\nuser-invocable: false", "Once upon a time."));
  put(yard.home, "skills/ship/SKILL.md", skill("description: Release\ndisable-model-invocation: true", "Tag it."));
  expect(await useTool(yard, 1, "read", { path: "skills/tea/SKILL.md" })).toContain("Boil the water.");
  await yard.idle();
  expect(await useTool(yard, 1, "skill", { name: "lore" })).toContain("Once upon a time.");
  await yard.idle();
  const { system } = yard.model.requests.at(-1)!;
  expect(system).toContain("- tea (skills/tea/SKILL.md): Brew tea\n- lore: Old tales");
  expect(system).not.toMatch(/Boil|Release/);
  expect((await yard.call("status", {})).notices.filter(({ subject }) => subject === "skills")).toMatchObject([
    { severity: "warning", message: expect.stringMatching(/broken\/SKILL.md is left out: .*Begin it with/) },
  ]);

  ada.says("/skill");
  await ada.sees(/tea: Brew tea\nship: Release$/);
  ada.says("/skill lore");
  await ada.sees(/no skill named "lore"/);
  ada.says("/skill Ship version 2\nfor Friday");
  const request = await asked(yard, (seen) => said(seen).includes("Tag it."));
  expect(said(request)).toMatch(/version 2\nfor Friday$/);
});
