import { expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

test("a misspelt tool is reported wherever a policy names it", () => {
  const main = { tools: { subagents: { tools: { deny: ["group:sesions"] } } } };
  const tools = { deny: ["Read", "bash", "sessions_*", "github__merge", "wirte"] };

  expect(testHome({ tools, agents: { entries: { main } } }).load().diagnostics).toMatchObject([
    { severity: "warning", key: "tools.deny[4]", remedy: 'Did you mean "write"?' },
    { key: "agents.entries.main.tools.subagents.tools.deny[0]", remedy: 'Did you mean "group:sessions"?' },
  ]);
});
