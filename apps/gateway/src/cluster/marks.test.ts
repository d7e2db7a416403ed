import { mkdirSync, symlinkSync } from "node:fs";
import type { Config } from "@switchyard/config";
import { scratchFolder } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { foldersToMark } from "./marks.ts";

test("many agents need few marks, and a folder that is a link has its own", async () => {
  using home = scratchFolder();
  const agents = Array.from({ length: 50 }, (_, index) => ({
    workspace: home.file(index === 0 ? "alone/workspace" : `many/${index}`),
    agentDir: home.file(`agents/${index}/agent`),
  }));
  for (const folder of agents.flatMap(Object.values)) mkdirSync(folder, { recursive: true });
  mkdirSync(home.file("elsewhere"));
  symlinkSync(home.file("elsewhere"), home.file("many/linked"));
  agents.push({ workspace: home.file("many/linked"), agentDir: home.file("agents/not-yet-made/agent") });

  const config = { home: home.path, agents: new Map(agents.entries()) } as unknown as Config;

  expect((await foldersToMark(config)).sort()).toEqual(
    ["agents", "alone/workspace", "many", "many/linked"].map((name) => home.file(name)),
  );
});
